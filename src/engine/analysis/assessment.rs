//! How a game stands, in the terms that people use.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::engine::{MOVE_VALUE, MarginBounds, Variation};
use crate::game::Move;

/// Only a proof is certain.
const DOUBT: f64 = 0.001;

/// From one side's view.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Assessment {
    /// Of a win. An unproved position has none if the networks do not serve its board.
    pub chance: Option<f64>,
    /// The moves by which that side is expected to win.
    pub margin: f64,
    pub bounds: MarginBounds,
    /// Of the position, or of the one in which the move is made.
    pub is_separated: bool,
}

/// How far a margin can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum MarginKind {
    Exact,
    /// The winner is proved to win by so much or more.
    Bound,
    Estimate,
}

/// Moves, and where they lead for the side that makes the first. One can be made from a [`Variation`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AssessedLine {
    /// The first move, and the play expected after it.
    pub moves: Vec<Move>,
    pub(crate) assessment: Assessment,
}

impl Assessment {
    pub fn estimated(chance: Option<f64>, margin: f64) -> Assessment {
        Assessment { chance, margin, bounds: MarginBounds::UNKNOWN, is_separated: false }
    }

    /// From the counts of a game that is over.
    pub fn counted(bounds: MarginBounds) -> Assessment {
        Assessment { is_separated: true, ..Assessment::estimated(None, 0.0) }.within(bounds)
    }

    /// With more that has been proved, which overrules the estimates.
    pub fn within(self, bounds: MarginBounds) -> Assessment {
        let bounds = self.bounds.and(bounds);
        let chance = bounds.proved_win().map(f64::from).or(self.chance.map(|chance| chance.clamp(DOUBT, 1.0 - DOUBT)));
        // Adding zero takes the sign off a zero.
        Assessment { chance, margin: bounds.shown(self.is_separated).confine(self.margin) + 0.0, bounds, ..self }
    }

    /// From a position to the move that led to it, for the side that made that. `was_separated` is of the position before.
    pub fn before_move(self, was_separated: bool) -> Assessment {
        // The count of a separated position is one narrower on the loser's turn.
        let margin = match self.proved_win() {
            Some(true) => f64::from(was_separated) - self.margin,
            Some(false) => f64::from(self.is_separated) - self.margin,
            None => -self.margin,
        };
        let estimate = Assessment::estimated(self.chance.map(|chance| 1.0 - chance), margin);
        Assessment { is_separated: was_separated, ..estimate }.within(self.bounds.across_move())
    }

    pub fn shown_bounds(self) -> MarginBounds {
        self.bounds.shown(self.is_separated)
    }

    pub fn proved_win(self) -> Option<bool> {
        self.bounds.proved_win()
    }

    pub fn margin_kind(self) -> MarginKind {
        match self.shown_bounds().sure() {
            _ if self.bounds.is_exact() => MarginKind::Exact,
            Some(sure) if f64::from(sure) == self.margin => MarginKind::Bound,
            _ => MarginKind::Estimate,
        }
    }

    pub fn is_favourable(self) -> bool {
        self.chance.map_or(self.margin > 0.0, |chance| chance > 0.5)
    }

    pub fn is_better_than(self, other: Assessment) -> bool {
        let rank = |assessment: Assessment| (assessment.chance.unwrap_or(0.5), assessment.margin);
        rank(self) > rank(other)
    }

    /// As the side itself sees it, or else as its opponent does at the same moment.
    pub fn seen_by(self, is_own: bool) -> Outlook {
        let (chance, proved_win) = (self.chance, self.proved_win());
        let own = Outlook { chance, margin: self.margin, proved_win, kind: self.margin_kind() };
        let (chance, proved_win) = (chance.map(|chance| 1.0 - chance), proved_win.map(|is_win| !is_win));
        if is_own { own } else { Outlook { chance, margin: 0.0 - self.margin, proved_win, ..own } }
    }
}

/// An assessment as it is shown, from either side's view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outlook {
    pub chance: Option<f64>,
    pub margin: f64,
    proved_win: Option<bool>,
    kind: MarginKind,
}

impl fmt::Display for Outlook {
    /// `63% about +1.2`, or `won exactly +3.0`. Only a proof is shown as certain. With `#` it fills two columns.
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let chance = match (self.proved_win, self.chance) {
            (Some(is_win), _) => if is_win { "won" } else { "lost" }.to_owned(),
            (None, Some(chance)) => format!("{:.0}%", (100.0 * chance).clamp(1.0, 99.0)),
            (None, None) => String::new(),
        };
        let kind = match self.kind {
            MarginKind::Exact => "exactly",
            MarginKind::Bound if self.proved_win == Some(true) => "at least",
            MarginKind::Bound => "at most",
            MarginKind::Estimate => "about",
        };
        let margin = (10.0 * self.margin).round() / 10.0 + 0.0;
        match formatter.alternate() {
            true => write!(formatter, "{chance:>4} {kind:>8} {margin:>+5.1}"),
            false => formatter.write_str(format!("{chance} {kind} {margin:+.1}").trim_start()),
        }
    }
}

impl fmt::Display for Assessment {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.seen_by(true).fmt(formatter)
    }
}

impl From<Variation> for AssessedLine {
    fn from(Variation { line, score, forecast }: Variation) -> AssessedLine {
        let assessment = match forecast {
            Some(forecast) => {
                let estimate = Assessment::estimated(Some(forecast.win_probability()), forecast.margin());
                Assessment { is_separated: forecast.is_separated(), ..estimate }.within(forecast.bounds())
            }
            None => Assessment::estimated(None, f64::from(score.value()) / f64::from(MOVE_VALUE)),
        };
        AssessedLine { moves: line, assessment }
    }
}

impl AssessedLine {
    /// From 0 to 1. An unproved line has none if the networks do not serve its board.
    pub fn win_probability(&self) -> Option<f64> {
        self.assessment.chance
    }

    /// The moves by which the side is expected to win; negative for a loss.
    pub fn margin(&self) -> f64 {
        self.assessment.margin
    }

    /// Whether the side wins, if that is proved.
    pub fn proved_win(&self) -> Option<bool> {
        self.assessment.proved_win()
    }

    pub(crate) fn first(&self) -> Option<Move> {
        self.moves.first().copied()
    }

    pub(crate) fn spelt(&self) -> String {
        self.moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
    }
}
