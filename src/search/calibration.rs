//! From the value that a search found to a chance and a margin. `scripts/calibrate.py` fits the table.

use crate::eval::MOVE_VALUE;
use crate::game::{Position, SquareSet};

/// For some phases: the phase, and the percent of a value that is its logit and its margin.
const SLOPES: [[i32; 3]; 4] = [[30, 85, 42], [50, 73, 58], [70, 63, 112], [90, 78, 191]];

/// A value beyond this says no more about who wins, so the rest of it is all margin.
const CLEAR_VALUE: i32 = 6 * MOVE_VALUE;

/// A probability of 99.9%.
pub const MAX_LOGIT: i32 = 690;

#[derive(Clone, Copy)]
pub struct Calibration {
    logit_percent: i32,
    margin_percent: i32,
}

impl Calibration {
    /// The phase is the number of empty squares, or on a board larger than 10x10 their share in percent.
    pub fn of(position: &Position) -> Calibration {
        let squares = position.area().max(100) as i32;
        let phase = (100 * position.board().empty.len() as i32 / squares).clamp(SLOPES[0][0], SLOPES[3][0]);
        let upper = SLOPES.partition_point(|row| row[0] < phase).max(1);
        let (low, high) = (SLOPES[upper - 1], SLOPES[upper]);
        let between =
            |column: usize| low[column] + (high[column] - low[column]) * (phase - low[0]) / (high[0] - low[0]);
        // On a larger board a lead is less safe, and grows further. Self-play on 12x12 and 16x16 gave these two rules.
        Calibration { logit_percent: between(1) * 100 / squares, margin_percent: between(2) * squares.isqrt() / 10 }
    }

    /// In hundredths, as the value is.
    pub fn logit(self, value: i32) -> i32 {
        (value * self.logit_percent / 100).clamp(-MAX_LOGIT, MAX_LOGIT)
    }

    pub fn margin(self, value: i32) -> i32 {
        let near = value.clamp(-CLEAR_VALUE, CLEAR_VALUE);
        (near * self.margin_percent + (value - near) * self.margin_percent.max(100)) / 100
    }
}
