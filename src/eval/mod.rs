//! Static evaluation of sibling positions, sixteen at a time.
//!
//! A batch is laid out rank by rank, one position per lane ([`batch`]). Sets of squares are spread and counted
//! once for every instruction set, over [`lanes::Lanes`]. A [`network`] weighs its [`inputs`], or the linear
//! [`classic`] its [`features`]; [`kernel`] picks the instruction set.

// An iterator that the compiler declined to inline would lose the kernel's instruction set, so loops use indices.
#![allow(clippy::needless_range_loop)]

/// Defines a method for each line. All are inlined, since only the kernel is compiled with the instruction set.
macro_rules! lane_methods {
    ($($name:ident($($parameters:tt)*) -> $output:ty = $body:expr;)*) => {$(
        #[inline(always)]
        fn $name($($parameters)*) -> $output {
            $body
        }
    )*};
}

mod batch;
mod classic;
mod features;
mod inputs;
mod kernel;
mod lanes;
mod network;
mod plane;
mod policy;
mod scratch;
mod territory;
mod vector;
mod weights;

use bytemuck::TransparentWrapper;

pub use self::inputs::Inputs;
use self::kernel::{Classic, Measure};
use self::network::Network;
pub use self::network::WeightsError;
pub use self::policy::{FEATURES as POLICY_FEATURES, Policy, Survey, for_each_arrow};
pub use self::territory::TerritoryMap;
pub use self::weights::Weights;
use crate::game::{Board, MAX_SIDE, Move, SquareSet, Step};
use crate::sys::Simd;

/// How many positions are evaluated together. The search leaves a node between batches, so this is the same on every
/// path, however many lanes the machine has.
pub const BATCH: usize = 16;

/// The worth of one move in hand: evaluations are expected margins, in hundredths of a move.
pub const MOVE_VALUE: i32 = 100;

/// No evaluation is this far from zero.
pub const LIMIT: i32 = 1000 * MOVE_VALUE;

/// An instruction set, and the networks if the position has any.
#[derive(Clone, Copy)]
pub struct Evaluator<'a> {
    pub simd: Simd,
    /// The board's longer side, or more.
    side: usize,
    value: Option<&'a Network>,
    step: Option<&'a Network>,
    pub policy: Option<&'a Policy>,
}

impl From<Simd> for Evaluator<'_> {
    /// The linear evaluation.
    fn from(simd: Simd) -> Self {
        Evaluator { simd, side: MAX_SIDE, value: None, step: None, policy: None }
    }
}

impl Evaluator<'_> {
    /// The value to the mover of each of up to [`BATCH`] moves. The entries beyond `moves` mean nothing.
    #[inline]
    pub fn evaluate<S: SquareSet>(self, board: &Board<S>, moves: &[Move]) -> [i32; BATCH] {
        self.evaluate_by(self.value, board, moves)
    }

    /// The expected value of the best move that begins with each of up to [`BATCH`] steps.
    #[inline]
    pub fn evaluate_steps<S: SquareSet>(self, board: &Board<S>, steps: &[Step]) -> [i32; BATCH] {
        let steps = Step::peel_slice(steps);
        self.evaluate_by(self.step.or(self.value), board, steps)
    }

    /// The value of a board to the side to move.
    pub fn evaluate_board<S: SquareSet>(self, board: &Board<S>) -> i32 {
        // A network is told which amazon moved last, which a board does not record. So take the mean over all of them.
        let passes: Vec<Move> = board.enemy.iter().take(BATCH).map(Move::null).collect();
        if passes.is_empty() {
            return board.reachable().len() as i32 * MOVE_VALUE;
        }
        -self.evaluate(&board.pass(), &passes)[..passes.len()].iter().sum::<i32>() / passes.len() as i32
    }

    pub fn has_value_network(self) -> bool {
        self.value.is_some()
    }

    /// Whether there is a step network, whose scores can be compared with the values of whole moves.
    #[inline]
    pub fn has_step_network(self) -> bool {
        self.step.is_some()
    }

    /// The value, the logit of a win and the margin, for one move.
    pub fn outputs<S: SquareSet>(self, board: &Board<S>, mv: Move) -> Option<[i32; 3]> {
        Some(kernel::run(self.simd, Measure::from(self.value?), self.side, board, &[mv]).map(|output| output[0]))
    }

    /// What a network with these inputs would be shown after each of up to [`BATCH`] moves.
    pub fn measure<S: SquareSet>(self, inputs: &Inputs, board: &Board<S>, moves: &[Move]) -> Vec<Vec<u16>> {
        let mut rows = Vec::new();
        kernel::run(self.simd, Measure { inputs, network: None, copy: Some(&mut rows) }, self.side, board, moves);
        rows
    }

    #[inline(always)]
    fn evaluate_by<S: SquareSet>(self, network: Option<&Network>, board: &Board<S>, moves: &[Move]) -> [i32; BATCH] {
        match network {
            Some(network) => {
                let [mut values, ..] = kernel::run(self.simd, Measure::from(network), self.side, board, moves);
                for value in &mut values {
                    *value = (*value).clamp(1 - LIMIT, LIMIT - 1);
                }
                values
            }
            None => kernel::run(self.simd, Classic, self.side, board, moves),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::game::{Narrow, Position, arbitrary};

    fn evaluate_all<S: SquareSet>(simd: Simd, board: &Board<S>, moves: &[Move], batch: usize) -> Vec<i32> {
        moves
            .chunks(batch)
            .flat_map(|chunk| Evaluator::from(simd).evaluate(board, chunk).into_iter().take(chunk.len()))
            .collect()
    }

    proptest! {
        #![proptest_config(arbitrary::seeded(200))]

        #[test]
        fn every_path_set_and_batch_size_gives_the_same_scores(
            position in arbitrary::position(10),
            batch in 1..=BATCH,
        ) {
            let moves: Vec<Move> = position.legal_moves().into_iter().step_by(7).collect();
            let expected = evaluate_all(Simd::active(), &position.board(), &moves, BATCH);
            for simd in Simd::supported() {
                let scores = evaluate_all(simd, &position.board().convert::<Narrow>(), &moves, batch);
                prop_assert_eq!(&scores, &expected, "{}", simd);
            }
        }
    }

    #[test]
    fn shutting_the_opponent_in_is_best() {
        let board = "q1*3/**1Q2/6 w".parse::<Position>().unwrap().narrow_board().unwrap();
        let moves = ["d2-c2/b3", "d2-f2/f1"].map(|text| text.parse().unwrap());
        let [shut, idle, ..] = Evaluator::from(Simd::active()).evaluate(&board, &moves);
        assert!(shut > idle && shut > 5 * MOVE_VALUE, "{shut} against {idle}");
    }
}
