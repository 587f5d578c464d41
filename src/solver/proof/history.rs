//! How often each move has lately done its job, anywhere in the proof.

use crate::eval::MOVE_VALUE;
use crate::game::{Coded, Move};

/// A late position has few enough moves that whole ones can be told apart, in a small table without keys.
const SLOTS: usize = 1 << 14;

/// What a move that always succeeds gains on its evaluation.
const FULL_BONUS: i16 = 5 * MOVE_VALUE as i16;

/// Each result moves the bonus this fraction of the way to its end.
const INERTIA: i16 = 16;

pub struct MoveHistory(Box<[i16; SLOTS]>);

impl MoveHistory {
    pub fn new() -> MoveHistory {
        MoveHistory(bytemuck::zeroed_box())
    }

    pub fn bonus(&self, mv: Move) -> i32 {
        i32::from(self.0[mv.slot(SLOTS)])
    }

    pub fn note(&mut self, mv: Move, succeeded: bool) {
        let bonus = &mut self.0[mv.slot(SLOTS)];
        *bonus += (if succeeded { FULL_BONUS } else { 0 } - *bonus).div_euclid(INERTIA);
    }
}
