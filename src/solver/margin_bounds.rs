//! What is proved of a margin.
//!
//! A margin here is the side to move's moves less its opponent's, when both play for it. So that side wins if it is
//! positive, and a move that leaves the opponent a margin of `m` has a margin of `1 - m`.

use serde::{Deserialize, Serialize};

/// Beyond any margin, since a board has at most 625 squares.
const FAR: i32 = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MarginBounds {
    pub least: i32,
    pub most: i32,
}

impl MarginBounds {
    pub const UNKNOWN: MarginBounds = MarginBounds { least: 1 - FAR, most: FAR };

    pub fn at_least(least: i32) -> MarginBounds {
        MarginBounds { least, ..MarginBounds::UNKNOWN }
    }

    pub fn at_most(most: i32) -> MarginBounds {
        MarginBounds { most, ..MarginBounds::UNKNOWN }
    }

    pub fn exactly(margin: i32) -> MarginBounds {
        MarginBounds { least: margin, most: margin }
    }

    /// All that follows from knowing the winner.
    pub fn of_result(is_win: Option<bool>) -> MarginBounds {
        match is_win {
            Some(true) => MarginBounds::at_least(1),
            Some(false) => MarginBounds::at_most(0),
            None => MarginBounds::UNKNOWN,
        }
    }

    pub fn proved_win(self) -> Option<bool> {
        (self.least > 0 || self.most <= 0).then_some(self.least > 0)
    }

    pub fn is_exact(self) -> bool {
        self.least == self.most
    }

    /// The least and the most, where either is known.
    pub fn known(self) -> [Option<i32>; 2] {
        [self.least, self.most].map(|bound| (bound.abs() < FAR - 1).then_some(bound))
    }

    pub fn and(self, other: MarginBounds) -> MarginBounds {
        let both = MarginBounds { least: self.least.max(other.least), most: self.most.min(other.most) };
        debug_assert!(both.least <= both.most, "{self:?} contradicts {other:?}");
        both
    }

    /// From those of a position to those of the move that led to it, or the other way.
    pub fn across_move(self) -> MarginBounds {
        MarginBounds { least: 1 - self.most, most: 1 - self.least }
    }

    /// A margin is one wider on the winner's turn than on the loser's. People are shown the count of a separated
    /// position, as in a result, and before that the margin on the winner's turn, which stays the same from move to move.
    pub fn shown(self, is_separated: bool) -> MarginBounds {
        let [least, most] = [self.least, self.most].map(|bound| bound - i32::from(!is_separated && bound <= 0));
        MarginBounds { least, most }
    }

    /// By how much the winner is sure to win, with the sign of the margin.
    pub fn sure(self) -> Option<i32> {
        self.proved_win().map(|is_win| if is_win { self.least } else { self.most })
    }

    /// An estimate, brought within the bounds. One that says no more than the proof gives way to it.
    pub fn confine(self, estimate: f64) -> f64 {
        let margin = estimate.min(self.most.into()).max(self.least.into());
        self.sure().map(f64::from).filter(|sure| (margin - sure).abs() < 0.5).unwrap_or(margin)
    }
}
