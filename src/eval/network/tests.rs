use std::collections::BTreeMap;

use bytemuck::TransparentWrapper;
use proptest::prelude::*;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;

use super::*;
use crate::eval::{self, BATCH, Evaluator, Weights};
use crate::game::{Board, Move, Narrow, Position, Square, SquareSet, Step, arbitrary};
use crate::sys::Simd;

const FORMAT_1: &[u8] = include_bytes!("../../../tests/fixtures/format-1.weights");

fn sealed(json: &str) -> Vec<u8> {
    format!("otrera-weights 1 {:08x}\r\n{json}\r\n", crc32fast::hash(json.as_bytes())).into_bytes()
}

/// A position from random play with a move left, and some of its moves.
fn played(size: usize, plies: usize, seed: u64) -> (Position, Vec<Move>) {
    let (mut position, random) = (Position::start(size, size).unwrap(), &mut Pcg64::new(seed.into(), 0));
    for _ in 0..plies {
        let next = position.play(*position.legal_moves().choose(random).unwrap()).unwrap();
        position = if next.can_move() { next } else { position };
    }
    (position, position.legal_moves().sample(random, BATCH).copied().collect())
}

#[test]
fn a_file_of_format_1_gives_the_outputs_that_its_numbers_say() {
    // After the move, the mover is nearer to 3 squares and the replier to 1. The mover's four amazon places then give
    // 2 + 1, 1, 1 and 1, and the trunk's units are 2 * 3 - 1 + 3 * 6 and 0.
    let (position, mv): (Position, _) = ("Q4*1q w".parse().unwrap(), "a1-b1/a1".parse().unwrap());
    let networks = Networks::read(FORMAT_1).unwrap();
    let evaluator = Evaluator { simd: Simd::active(), networks: Some(&networks) };
    assert_eq!(evaluator.outputs(&position.board(), mv), Some([(23 * 100 + 7) >> 1, (23 * -3) >> 1, 23 * 10 / 2]));
}

#[test]
fn a_file_that_is_damaged_foreign_or_too_new_is_refused() {
    let text = str::from_utf8(FORMAT_1).unwrap();
    let json = text.split_once('\n').unwrap().1.trim();
    assert!(Networks::read(&sealed(json)).is_ok());
    for (bytes, cause) in [
        (text.replace("100", "101").into_bytes(), "checksum"),
        (FORMAT_1[..FORMAT_1.len() / 2].to_vec(), "checksum"),
        (b"\x89PNG".to_vec(), "not a weights file"),
        (text.replace("weights 1", "weights 2").into_bytes(), "its format is 2"),
        (sealed(&json.replace("mover.", "nobody.")), "no input \"nobody.queen_territory\""),
        (sealed(&json.replace("[-1,2,3]", "[2]")), "layer 1 must have"),
        (sealed(&json.replace("[4,2,0]", "[2]")), "an amazon's layer must have"),
        (sealed(&json.replace("\"shift\":1", "\"shift\":32")), "shift"),
        (sealed(&json.replace("\"win\"", "\"won\"")), "\"win\" is missing"),
    ] {
        let error = Networks::read(&bytes).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

/// The mover's counts for the board, and for each amazon, by name.
fn counted(board: &Board<Narrow>, mv: Move) -> (Named, Vec<Named>) {
    let counts: Vec<u32> = eval::inputs(Simd::active(), board, &[mv]).of_position(0).map(u32::from).collect();
    let (names, amazon_names) = (Inputs::board_names(), Inputs::amazon_names());
    let amazons = counts[names.len()..].chunks(amazon_names.len()).skip(4);
    let amazons = amazons.map(|counts| amazon_names.iter().cloned().zip(counts.iter().copied()).collect()).collect();
    let own = names.iter().zip(&counts).filter_map(|(name, &count)| Some((name.strip_prefix("mover.")?.into(), count)));
    (own.collect(), amazons)
}

type Named = BTreeMap<String, u32>;

/// Some of the same, worked out square by square for the side to move.
fn plainly_counted(board: &Board<Narrow>, landing: Square) -> (Named, Vec<Named>) {
    let queen = |set: Narrow| set.iter().fold(Narrow::EMPTY, |all, from| all | board.empty.reach(from));
    let further = |set: Narrow| set | queen(set);
    let king = |set: Narrow| set.grow() & board.empty;
    let (own, rival) = (queen(board.own), queen(board.enemy));
    let amazon = |at: Square| {
        let (itself, reach) = (Narrow::of(at), board.empty.reach(at));
        let (friends, area) = (board.own - itself, king(king(itself)));
        let gaps = board.enemy.iter().map(|foe| (foe.file().abs_diff(at.file()), foe.rank().abs_diff(at.rank())));
        let distance = gaps.map(|(across, along)| across + along + across.max(along)).min().unwrap();
        named([
            ("mobility", (reach & further(further(rival))).len()),
            ("yard", (area - further(rival)).len()),
            ("shared_area", (area & king(king(friends))).len()),
            ("foes", (king(area).grow() & board.enemy).len()),
            ("sole_range", (further(reach) - further(queen(friends))).len()),
            ("foe_distance", distance as u32),
            ("moved", u32::from(at == landing)),
        ])
    };
    let whole = named([
        ("ahead", (own - further(rival)).len()),
        ("under_fire", (king(king(board.own)) & rival).len()),
        ("parity", (0..100).fold(king(board.own | board.enemy), |set, _| king(set)).len() % 2),
        ("empty", board.empty.len()),
    ]);
    (whole, board.own.iter().map(amazon).collect())
}

fn named<const N: usize>(counts: [(&str, u32); N]) -> Named {
    counts.into_iter().map(|(name, count)| (name.to_owned(), count)).collect()
}

#[test]
fn shapes_are_counted() {
    // * . * . . .      After the move, White has a corridor of five squares that ends in a dead end.
    // Q * . * * *
    let board = "*1*3/1Q1*** w".parse::<Position>().unwrap().narrow_board().unwrap();
    let (whole, amazons) = counted(&board, "b1-a1/b1".parse().unwrap());
    assert_eq!(
        [whole["cramped1"], whole["cramped2"], amazons[0]["cramped_area"], amazons[0]["roomy_range"]],
        [1, 5, 2, 0]
    );
}

proptest! {
    #![proptest_config(arbitrary::seeded(200))]

    #[test]
    fn every_path_and_batch_size_gives_the_same_scores(size in 4..=10usize, plies in 0..70usize, seed: u64) {
        let ((position, moves), weights) = (played(size, plies, seed), Weights::default());
        let board = position.narrow_board().unwrap();
        let scores = |simd, moves: &[Move]| {
            let evaluator = weights.evaluator(simd, &position);
            let steps = evaluator.evaluate_steps(&board, Step::wrap_slice(moves));
            let both = evaluator.evaluate(&board, moves).into_iter().zip(steps);
            both.take(moves.len()).collect::<Vec<_>>()
        };
        let singly: Vec<_> = moves.iter().flat_map(|&mv| scores(Simd::active(), &[mv])).collect();
        for simd in Simd::supported() {
            prop_assert_eq!(&scores(simd, &moves), &singly, "{}", simd);
        }
    }

    #[test]
    fn the_inputs_agree_with_plain_sets(size in 4..=10usize, plies in 0..70usize, seed: u64) {
        let (position, moves) = played(size, plies, seed);
        let board = position.narrow_board().unwrap();
        let (whole, amazons) = counted(&board, moves[0]);
        let (plain, plain_amazons) = plainly_counted(&board.play(moves[0]).pass(), moves[0].to());
        let agrees = |all: &Named, some: &Named| some.iter().all(|(name, count)| all[name] == *count);
        prop_assert!(agrees(&whole, &plain), "{:?} against {:?}", whole, plain);
        for plain in plain_amazons {
            prop_assert!(amazons.iter().any(|amazon| agrees(amazon, &plain)), "{:?} against {:?}", amazons, plain);
        }
    }
}
