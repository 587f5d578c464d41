//! Correction history: how far searches have found each move's evaluation to be wrong.
//!
//! A tactic that the network misses is usually there in the similar positions of the same search too.

use crate::eval::{LIMIT, MOVE_VALUE};
use crate::game::{Coded, Move};

/// The table has no keys. One search learns about few enough moves that they seldom share a slot.
const SLOT_BITS: u32 = 13;

/// The largest correction, and the largest error that is learned from.
const MOST: i32 = 3 * MOVE_VALUE;

/// One side's corrections.
pub struct Corrections(Box<[i16; 1 << SLOT_BITS]>);

impl Corrections {
    pub fn new() -> Corrections {
        Corrections(bytemuck::zeroed_box())
    }

    #[inline(always)]
    pub fn corrected(&self, mv: Move, evaluation: i32) -> i32 {
        (evaluation + i32::from(self.0[slot(mv)])).clamp(1 - LIMIT, LIMIT - 1)
    }

    /// Takes `percent` of the `error` that a search has found in the move's corrected evaluation.
    pub fn learn(&mut self, mv: Move, error: i32, percent: i32) {
        let correction = &mut self.0[slot(mv)];
        *correction = (i32::from(*correction) + error.clamp(-MOST, MOST) * percent / 100).clamp(-MOST, MOST) as i16;
    }
}

#[inline(always)]
fn slot(mv: Move) -> usize {
    (mv.code().wrapping_mul(0x9e37_79b1) >> (u32::BITS - SLOT_BITS)) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_correction_nears_the_searched_value_within_its_limit() {
        let [near, far, other] = ["d1-d7/g7", "g1-g7/d7", "a4-b4/a4"].map(|text| text.parse().unwrap());
        let mut corrections = Corrections::new();
        for (mv, searched) in [(near, -80), (far, 5000)].repeat(50) {
            corrections.learn(mv, searched - corrections.corrected(mv, 20), 50);
        }
        assert_eq!([near, far, other].map(|mv| corrections.corrected(mv, 20)), [-79, 20 + MOST, 20]);
    }
}
