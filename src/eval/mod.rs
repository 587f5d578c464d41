//! Static evaluation of sibling positions, sixteen at a time.
//!
//! A batch is laid out rank by rank, one position per lane ([`batch`]). [`features`] counts who reaches what first,
//! written once over [`lanes::Lanes`]; [`classic`] weighs the counts; [`kernel`] picks the instruction set.

mod batch;
mod classic;
mod features;
mod kernel;
mod lanes;
mod plane;
mod territory;

use crate::cpu::Simd;
use crate::game::{Board, Move, SquareSet};
pub use territory::Territory;

/// How many positions are evaluated together. The search leaves a node between batches, so this is the same on every
/// path, however many lanes the machine has.
pub const BATCH: usize = 16;

/// The worth of one move in hand: evaluations are expected margins, in hundredths of a move.
pub const MOVE_VALUE: i32 = 100;

/// No evaluation is this far from zero.
pub const LIMIT: i32 = 1000 * MOVE_VALUE;

/// The value to the mover of each of up to [`BATCH`] moves. The entries beyond `moves` mean nothing.
///
/// A move whose arrow is on its landing square stands for the step alone.
#[inline]
pub fn rate<S: SquareSet>(simd: Simd, board: &Board<S>, moves: &[Move]) -> [i32; BATCH] {
    kernel::rate(simd, board, moves)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::game::{Narrow, Position, arbitrary};

    fn rate_all<S: SquareSet>(simd: Simd, board: &Board<S>, moves: &[Move], batch: usize) -> Vec<i32> {
        moves.chunks(batch).flat_map(|chunk| rate(simd, board, chunk).into_iter().take(chunk.len())).collect()
    }

    proptest! {
        #![proptest_config(arbitrary::seeded(200))]

        #[test]
        fn every_path_set_and_batch_size_gives_the_same_scores(
            position in arbitrary::position(10),
            batch in 1..=BATCH,
        ) {
            let moves: Vec<Move> = position.legal_moves().into_iter().step_by(7).collect();
            let expected = rate_all(Simd::active(), &position.board(), &moves, BATCH);
            for simd in Simd::supported() {
                let scores = rate_all(simd, &position.board().convert::<Narrow>(), &moves, batch);
                prop_assert_eq!(&scores, &expected, "{}", simd);
            }
        }
    }

    #[test]
    fn shutting_the_opponent_in_is_best() {
        let board = "q1*3/**1Q2/6 w".parse::<Position>().unwrap().narrow_board().unwrap();
        let moves = ["d2-c2/b3", "d2-f2/f1"].map(|text| text.parse().unwrap());
        let [shut, idle, ..] = rate(Simd::active(), &board, &moves);
        assert!(shut > idle && shut > 5 * MOVE_VALUE, "{shut} against {idle}");
    }
}
