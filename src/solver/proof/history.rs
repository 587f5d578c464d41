//! How often each move has lately done its job, anywhere in the proof.

use crate::eval::MOVE_VALUE;
use crate::game::{Coded, Move};

/// A late position has few enough moves that whole ones can be told apart, in a small table without keys.
const SLOT_BITS: u32 = 14;

/// What a move that always succeeds gains on its evaluation.
const FULL_BONUS: i16 = 5 * MOVE_VALUE as i16;

/// Each result moves the bonus this fraction of the way to its end.
const INERTIA: i16 = 16;

pub struct MoveHistory(Box<[i16; 1 << SLOT_BITS]>);

impl MoveHistory {
    pub fn new() -> MoveHistory {
        MoveHistory(bytemuck::zeroed_box())
    }

    pub fn bonus(&self, mv: Move) -> i32 {
        i32::from(self.0[slot(mv)])
    }

    pub fn note(&mut self, mv: Move, succeeded: bool) {
        let bonus = &mut self.0[slot(mv)];
        *bonus += (if succeeded { FULL_BONUS } else { 0 } - *bonus).div_euclid(INERTIA);
    }
}

fn slot(mv: Move) -> usize {
    (mv.code().wrapping_mul(0x9e37_79b9) >> (u32::BITS - SLOT_BITS)) as usize
}
