//! What a search has found, as plain data.

use std::time::Duration;

use super::forecast::Forecast;
use super::score::Score;
use crate::game::Move;
use crate::solver::MarginBounds;

/// The state of a search, during it or at its end.
///
/// ```
/// use otrera::engine::{Engine, Limits, Options};
/// use otrera::game::Position;
///
/// let mut engine = Engine::new(Options::default())?;
/// let limits = Limits::depth(2);
/// let report = engine.search(&Position::default(), limits);
/// assert_eq!((report.depth, report.line.len()), (2, 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The best move and the play expected after it. It is empty only when there is no legal move.
    pub line: Vec<Move>,
    /// The worth of the position to the side to move.
    pub score: Score,
    /// The chance of a win and the expected margin, unless the board is one that the networks do not serve.
    pub forecast: Option<Forecast>,
    /// The position is proved lost, and the opponent has only to fill its territory. It is time to resign.
    pub is_hopeless: bool,
    /// The plies of the deepest finished iteration.
    pub depth: u32,
    /// The positions evaluated or visited, by all threads.
    pub nodes: u64,
    /// The time since the search began.
    pub elapsed: Duration,
    /// What is proved of the position, which another move might do better in than the best that was found.
    pub(crate) bounds: MarginBounds,
    pub(super) runners_up: Vec<Variation>,
}

/// A move, the play expected after it, and its worth to the side that makes it.
///
/// ```
/// # use otrera::engine::{Engine, Limits, Options};
/// # use otrera::game::Position;
/// # let mut engine = Engine::new(Options::default())?;
/// # let limits = Limits::depth(2);
/// let report = engine.search_lines(&Position::default(), limits, 3);
/// let scores: Vec<_> = report.variations().map(|variation| variation.score).collect();
/// assert!(scores.len() == 3 && scores[0] >= scores[2]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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

    /// The main variation as a line of text, for logs and for GTP.
    pub(crate) fn summary(&self) -> String {
        self.describe(&self.main_variation(), None)
    }

    pub(crate) fn describe(&self, variation: &Variation, rank: Option<usize>) -> String {
        let proof = match variation.score.proved_win() {
            Some(true) => " proved win",
            Some(false) => " proved loss",
            None => "",
        };
        let forecast = variation
            .forecast
            .map(|forecast| format!(" chance {:.3} margin {:+.1}", forecast.win_probability(), forecast.margin()));
        let forecast = forecast.unwrap_or_default();
        let line: String = variation.line.iter().map(|mv| format!(" {mv}")).collect();
        let rank = rank.map(|rank| format!(" multipv {rank}")).unwrap_or_default();
        let (depth, score, nodes, millis) = (self.depth, variation.score, self.nodes, self.elapsed.as_millis());
        format!("info depth {depth}{rank} score {score}{proof}{forecast} nodes {nodes} time {millis} pv{line}")
    }

    /// As many lines as were asked for and found, best first. There is only an empty one when there is no legal
    /// move.
    pub fn variations(&self) -> impl Iterator<Item = Variation> {
        std::iter::once(self.main_variation()).chain(self.runners_up.iter().cloned())
    }
}
