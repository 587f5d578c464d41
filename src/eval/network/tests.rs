use proptest::prelude::*;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;

use super::*;
use crate::cpu::Simd;
use crate::eval::{self, BATCH, Evaluator, Weights};
use crate::game::{Board, Move, Narrow, Position, Square, SquareSet, arbitrary};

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
    // After the move, the mover is nearer to 3 squares and the replier to 1. The units are then 2 * 3 - 1 and 0.
    let (position, mv): (Position, _) = ("Q4*1q w".parse().unwrap(), "a1-b1/a1".parse().unwrap());
    let networks = Networks::read(FORMAT_1).unwrap();
    let evaluator = Evaluator { simd: Simd::active(), networks: Some(&networks) };
    assert_eq!(evaluator.outputs(&position.board(), mv), Some([(5 * 100 + 7) >> 1, (5 * -3) >> 1, 5 * 10 / 2]));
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
        (sealed(&json.replace("[-1,2]", "[2]")), "layer 1 must have"),
        (sealed(&json.replace("\"shift\":1", "\"shift\":32")), "shift"),
        (sealed(&json.replace("\"win\"", "\"won\"")), "\"win\" is missing"),
    ] {
        let error = Networks::read(&bytes).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

/// Some of the mover's inputs, worked out square by square.
fn plain_inputs(board: &Board<Narrow>) -> Vec<(String, u32)> {
    let queen = |set: Narrow| set.iter().fold(Narrow::EMPTY, |all, from| all | board.empty.reach(from));
    let further = |set: Narrow| set | queen(set);
    let (own, rival) = (queen(board.own), queen(board.enemy));
    let area = |amazon: Square| (Narrow::of(amazon).grow() & board.empty).grow() & board.empty;
    let mut amazons: Vec<_> =
        board.own.iter().map(|at| ((board.empty.reach(at) & further(further(rival))).len(), area(at).len())).collect();
    amazons.sort_unstable();
    let sorted = amazons.iter().zip(1..).flat_map(|(&(mobility, area), place)| {
        [(format!("mover.amazon{place}.mobility"), mobility), (format!("mover.amazon{place}.area"), area)]
    });
    let whole = [
        ("ahead", own - further(rival)),
        ("private2", further(own) - further(further(rival))),
        ("under_fire1", board.own.grow() & rival),
        ("touching", board.own & board.enemy.grow()),
        ("empty", board.empty),
    ];
    whole.into_iter().map(|(name, set)| (format!("mover.{name}"), set.len())).chain(sorted).collect()
}

#[test]
fn shapes_are_counted() {
    // . . * . . .      After the step to a1, White has three squares of a block,
    // . Q . * * *      and a corridor that ends in a dead end.
    let board = "2*3/1Q1*** w".parse::<Position>().unwrap().narrow_board().unwrap();
    let inputs = eval::inputs(Simd::active(), &board, &["b1-a1/a1".parse().unwrap()]);
    let named: Vec<_> = Inputs::names().into_iter().zip(inputs.of_position(0)).collect();
    let input = |name: &str| named.iter().find(|(known, _)| known == name).unwrap().1;
    assert_eq!(["mover.cramped1", "mover.cramped2", "mover.roomy", "moved.liberties"].map(input), [1, 3, 3, 3]);
}

proptest! {
    #![proptest_config(arbitrary::seeded(200))]

    #[test]
    fn every_path_and_batch_size_gives_the_same_scores(size in 4..=10usize, plies in 0..70usize, seed: u64) {
        let ((position, moves), weights) = (played(size, plies, seed), Weights::default());
        let board = position.narrow_board().unwrap();
        let scores = |simd, moves: &[Move]| {
            let evaluator = weights.evaluator(simd, &position);
            let both = evaluator.rate(&board, moves).into_iter().zip(evaluator.rate_steps(&board, moves));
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
        let inputs = eval::inputs(Simd::active(), &board, &moves[..1]);
        let named: Vec<_> = Inputs::names().into_iter().zip(inputs.of_position(0).map(u32::from)).collect();
        for input in plain_inputs(&board.play(moves[0]).pass()) {
            prop_assert!(named.contains(&input), "{:?}", input);
        }
    }
}
