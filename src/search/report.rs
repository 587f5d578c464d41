//! What a search has found, as plain data.

use std::time::Duration;

use super::forecast::Forecast;
use super::score::Score;
use crate::game::Move;

/// The state of a search, during it or at its end.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The best move and the play expected after it. It is empty only when there is no legal move.
    pub line: Vec<Move>,
    /// The worth of the position to the side to move.
    pub score: Score,
    /// The chance of a win and the expected margin, unless the board is one that the networks do not serve.
    pub forecast: Option<Forecast>,
    /// The position is separated and proved lost, so the opponent has only to fill its territory. It is time to resign.
    pub is_hopeless: bool,
    /// The plies of the deepest finished iteration.
    pub depth: u32,
    /// The positions evaluated or visited, by all threads.
    pub nodes: u64,
    /// The time since the search began.
    pub elapsed: Duration,
    pub(super) runners_up: Vec<Variation>,
}

/// A move, the play expected after it, and its worth to the side that makes it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variation {
    /// The move, and the play expected after it.
    pub line: Vec<Move>,
    /// The value of the move.
    pub score: Score,
    /// As [`Report::forecast`].
    pub forecast: Option<Forecast>,
}

impl Report {
    /// The move to play, unless there is no legal one.
    pub fn best(&self) -> Option<Move> {
        self.line.first().copied()
    }

    pub(crate) fn main_variation(&self) -> Variation {
        Variation { line: self.line.clone(), score: self.score, forecast: self.forecast }
    }

    /// As many lines as were asked for and found, best first. When the solver chooses the move, there is only one.
    pub fn variations(&self) -> impl Iterator<Item = Variation> {
        std::iter::once(self.main_variation()).chain(self.runners_up.iter().cloned())
    }
}
