//! Correction history: how far searches have found each move's evaluation to be wrong.
//!
//! A tactic that the network misses is usually there in similar positions too: those of other threads, and those of the
//! next search.

use std::sync::atomic::AtomicI16;
use std::sync::atomic::Ordering::Relaxed;

use crate::eval::{LIMIT, MOVE_VALUE};
use crate::game::{Coded, Move};

/// The table has no keys. It learns about few enough moves that they seldom share a slot.
const SLOTS: usize = 1 << 14;

/// The largest correction, and the largest error that is learned from.
const MOST: i32 = 3 * MOVE_VALUE;

/// The sides share it, since their moves begin on different squares. A race between threads loses one lesson at most.
pub struct Corrections(Box<[AtomicI16; SLOTS]>);

impl Corrections {
    pub fn new() -> Corrections {
        Corrections(bytemuck::zeroed_box())
    }

    #[inline(always)]
    pub fn corrected(&self, mv: Move, evaluation: i32) -> i32 {
        (evaluation + self.of(mv)).clamp(1 - LIMIT, LIMIT - 1)
    }

    #[inline(always)]
    pub fn uncorrected(&self, mv: Move, corrected: i32) -> i32 {
        corrected - self.of(mv)
    }

    /// Takes `percent` of the `error` that a search has found in the move's corrected evaluation.
    pub fn learn(&self, mv: Move, error: i32, percent: i32) {
        let correction = self.of(mv) + error.clamp(-MOST, MOST) * percent / 100;
        self.0[mv.slot(SLOTS)].store(correction.clamp(-MOST, MOST) as i16, Relaxed);
    }

    /// Keeps `percent` of every correction.
    pub fn fade(&self, percent: i32) {
        for correction in self.0.iter() {
            correction.store((i32::from(correction.load(Relaxed)) * percent / 100) as i16, Relaxed);
        }
    }

    #[inline(always)]
    fn of(&self, mv: Move) -> i32 {
        self.0[mv.slot(SLOTS)].load(Relaxed).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_correction_nears_the_searched_value_within_its_limit_and_fades() {
        let [near, far, other] = ["d1-d7/g7", "g1-g7/d7", "a4-b4/a4"].map(|text| text.parse().unwrap());
        let corrections = Corrections::new();
        for (mv, searched) in [(near, -80), (far, 5000)].repeat(50) {
            corrections.learn(mv, searched - corrections.corrected(mv, 20), 50);
        }
        assert_eq!([near, far, other].map(|mv| corrections.corrected(mv, 20)), [-79, 20 + MOST, 20]);
        corrections.fade(50);
        assert_eq!([near, far, other].map(|mv| corrections.corrected(mv, 0)), [-49, MOST / 2, 0]);
    }
}
