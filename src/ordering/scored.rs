//! A move and its value in one integer, so that sorting is cheap and never depends on the order of the input.

use std::marker::PhantomData;

use crate::eval::{BATCH, Evaluator};
use crate::game::{Board, Coded, Move, SquareSet};

/// A move or a step with its value. It compares by value, and then by its code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Scored<T>(i64, PhantomData<T>);

pub type ScoredMove = Scored<Move>;

impl<T: Coded> Scored<T> {
    /// Lower than any other.
    pub const WORST: Scored<T> = Scored(i64::MIN, PhantomData);

    pub fn new(item: T, value: i32) -> Scored<T> {
        Scored(i64::from(value) << 32 | i64::from(item.code()), PhantomData)
    }

    pub fn to_bits(self) -> u64 {
        self.0 as u64
    }

    pub fn from_bits(bits: u64) -> Scored<T> {
        Scored(bits as i64, PhantomData)
    }

    pub fn item(self) -> T {
        T::from_code(self.0 as u32)
    }

    pub fn value(self) -> i32 {
        (self.0 >> 32) as i32
    }
}

/// The moves with their evaluations, in the order given.
pub fn evaluate_all<S: SquareSet>(evaluator: Evaluator, board: &Board<S>, moves: &[Move]) -> Vec<ScoredMove> {
    let mut scored = Vec::with_capacity(moves.len());
    evaluate_into(evaluator, board, moves, &mut scored);
    scored
}

#[inline(always)]
pub fn evaluate_into<S: SquareSet>(evaluator: Evaluator, board: &Board<S>, moves: &[Move], list: &mut Vec<ScoredMove>) {
    for batch in moves.chunks(BATCH) {
        list.extend(
            batch.iter().zip(&evaluator.evaluate(board, batch)).map(|(&mv, &value)| ScoredMove::new(mv, value)),
        );
    }
}

/// Keeps the best `count` entries, best first.
pub fn keep_best<T>(list: &mut Vec<Scored<T>>, count: usize) {
    let descending = |a: &Scored<T>, b: &Scored<T>| b.0.cmp(&a.0);
    if list.len() > count {
        list.select_nth_unstable_by(count, descending);
        list.truncate(count);
    }
    list.sort_unstable_by(descending);
}
