use bytemuck::TransparentWrapper;
use proptest::prelude::*;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;

use super::*;
use crate::eval::{BATCH, Evaluator, Weights};
use crate::game::{Move, Position, Step, arbitrary, on_board};
use crate::sys::Simd;

const FORMAT_1: &[u8] = include_bytes!("../../../tests/fixtures/format-1.weights");

const FORMAT_2: &[u8] = include_bytes!("../../../tests/fixtures/format-2.weights");

fn sealed(version: u32, json: &str) -> Vec<u8> {
    format!("otrera-weights {version} {:08x}\r\n{json}\r\n", crc32fast::hash(json.as_bytes())).into_bytes()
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
    let value = networks.serving(&Position::default()).map(|pair| &pair.value);
    let evaluator = Evaluator { value, ..Evaluator::from(Simd::active()) };
    assert_eq!(evaluator.outputs(&position.board(), mv), Some([(23 * 100 + 7) >> 1, (23 * -3) >> 1, 23 * 10 / 2]));
    assert!(networks.serving(&position).is_none());
}

#[test]
fn a_file_of_format_2_gives_the_outputs_that_its_numbers_say() {
    // The territories of 1 and 3 become the bytes 2 and 6, and the one amazon's reach stays 3.
    // The replier's four places give 0. The mover's give 10 * 3 + 6 - 2 + 1 and three times 5, which is halved to 25.
    // The first layer's units are 2 * 25 + 6 - 2 and 0.
    let (position, mv): (Position, _) = ("Q4*1q w".parse().unwrap(), "a1-b1/a1".parse().unwrap());
    let weights = Weights::from_bytes(FORMAT_2).unwrap();
    for simd in Simd::supported() {
        let outputs = weights.evaluator(simd, &position).outputs(&position.narrow_board().unwrap(), mv);
        assert_eq!(outputs, Some([(54 * 100 + 7) >> 1, (54 * -3) >> 1, 54 * 10 / 2]));
    }
}

#[test]
fn a_position_gets_the_first_networks_that_serve_it() {
    let networks = Networks::read(FORMAT_2).unwrap();
    let has_step = |position: Position| networks.serving(&position).map(|pair| pair.step.is_some());
    let starts = [10, 8, 15, 16].map(|side| Position::start(side, side).unwrap());
    assert_eq!(starts.map(has_step), [Some(true), Some(false), Some(false), None]);
}

#[test]
fn a_file_that_is_damaged_foreign_or_too_new_is_refused() {
    let text = str::from_utf8(FORMAT_1).unwrap();
    let json = text.split_once('\n').unwrap().1.trim();
    let later =
        |old, new| sealed(2, &str::from_utf8(FORMAT_2).unwrap().split_once('\n').unwrap().1.trim().replace(old, new));
    assert!(Networks::read(&sealed(1, json)).is_ok());
    for (bytes, cause) in [
        (text.replace("100", "101").into_bytes(), "checksum"),
        (FORMAT_1[..FORMAT_1.len() / 2].to_vec(), "checksum"),
        (b"\x89PNG".to_vec(), "not a weights file"),
        (text.replace("weights 1", "weights 3").into_bytes(), "its format is 3"),
        (sealed(1, &json.replace("mover.", "nobody.")), "no input \"nobody.queen_territory\""),
        (sealed(1, &json.replace("[-1,2,3]", "[2]")), "layer 1 must have"),
        (sealed(1, &json.replace("[4,2,0]", "[2]")), "an amazon's layer must have"),
        (sealed(1, &json.replace("\"shift\":1", "\"shift\":32")), "shift"),
        (sealed(1, &json.replace("\"win\"", "\"won\"")), "\"win\" is missing"),
        (later("territory", "land"), "no input \"land\""),
        (later("[10,-1,1]", "[10]"), "an amazon's layer must have"),
        (later("[10,-1,1]", "[128,-1,1]"), "expected i8"),
        (later("[[1,32768]]", "[]"), "a unit for each scale"),
        (later("[-1,1,9,2]", "[1]"), "the first layer must have"),
    ] {
        let error = Networks::read(&bytes).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

proptest! {
    #![proptest_config(arbitrary::seeded(100))]

    #[test]
    fn every_path_and_batch_size_gives_the_same_scores(size in 4..=17usize, plies in 0..70usize, seed: u64) {
        let ((position, moves), weights) = (played(size, plies, seed), Weights::default());

        let scores = |simd, moves: &[Move]| {
            let evaluator = weights.evaluator(simd, &position);
            let (values, steps) = on_board!(position, |board| (evaluator.evaluate(&board, moves), evaluator.evaluate_steps(&board, Step::wrap_slice(moves))));
let both = values.into_iter().zip(steps);
            both.take(moves.len()).collect::<Vec<_>>()
        };
        let singly: Vec<_> = moves.iter().flat_map(|&mv| scores(Simd::active(), &[mv])).collect();
        for simd in Simd::supported() {
            prop_assert_eq!(&scores(simd, &moves), &singly, "{}", simd);
        }
    }
}
