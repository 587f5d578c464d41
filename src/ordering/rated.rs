//! A move with a value, packed so that sorting is cheap and never depends on the order of the input.

use crate::eval::{BATCH, Evaluator};
use crate::game::{Board, Move, SquareSet};

/// Compares by value, then by the move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rated(i64);

impl Rated {
    /// Below every move.
    pub const WORST: Rated = Rated(i64::MIN);

    #[inline(always)]
    pub fn new(mv: Move, value: i32) -> Rated {
        Rated(i64::from(value) << 32 | i64::from(mv.code()))
    }

    #[inline(always)]
    pub fn mv(self) -> Move {
        Move::from_code(self.0 as u32)
    }

    #[inline(always)]
    pub fn value(self) -> i32 {
        (self.0 >> 32) as i32
    }
}

/// The moves with their evaluations, in the order given.
pub fn rate_all<'a, S: SquareSet>(evaluator: impl Into<Evaluator<'a>>, board: &Board<S>, moves: &[Move]) -> Vec<Rated> {
    let mut rated = Vec::with_capacity(moves.len());
    rate_into(evaluator.into(), board, moves, &mut rated);
    rated
}

#[inline(always)]
pub(super) fn rate_into<S: SquareSet>(evaluator: Evaluator, board: &Board<S>, moves: &[Move], rated: &mut Vec<Rated>) {
    for batch in moves.chunks(BATCH) {
        rated.extend(batch.iter().zip(&evaluator.rate(board, batch)).map(|(&mv, &value)| Rated::new(mv, value)));
    }
}

/// Keeps the best `count` entries, best first.
pub fn keep_best(list: &mut Vec<Rated>, count: usize) {
    let descending = |a: &Rated, b: &Rated| b.cmp(a);
    if list.len() > count {
        list.select_nth_unstable_by(count, descending);
        list.truncate(count);
    }
    list.sort_unstable_by(descending);
}
