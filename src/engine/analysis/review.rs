//! What a review says of a game: what each move cost, and which of them mattered.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::assessment::{AssessedLine, Assessment, Outlook};
use crate::game::{Colour, Move};

/// The least chance, or else the least margin, that a move must lose to get each mark.
const MISTAKE: (f64, f64) = (0.10, 3.0);
const BLUNDER: (f64, f64) = (0.35, 8.0);
/// A move that loses both of these is a blunder too.
const BLUNDER_BY_BOTH: (f64, f64) = (0.20, 2.5);

/// The chance that makes any move a turning point.
const TURNING_POINT: f64 = 0.25;

/// A side with no more than this chance has as good as lost; or with this margin, if there is no chance to go by.
const LOST: (f64, f64) = (0.10, -8.0);

/// A smaller loss of chance is within the noise of a search.
const NOTICEABLE: f64 = 0.05;

/// So many of each side's moves are named as its costliest.
const COSTLIEST: usize = 3;

/// A game, judged move by move. [`Engine::review`](crate::engine::Engine::review) has an example.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Review {
    /// In the order in which they were played.
    pub moves: Vec<MoveReview>,
    /// The winner, and the plies after which every position of the game is proved won for it.
    pub proved: Option<(Colour, usize)>,
}

/// One move. Both lines are from the mover's view, and are the same if nothing better was found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MoveReview {
    /// From 1.
    pub ply: usize,
    /// Who made it.
    pub colour: Colour,
    /// The move.
    pub mv: Move,
    /// Where it leads.
    pub played: AssessedLine,
    /// Where the best move that was found leads.
    pub best: AssessedLine,
}

/// How bad a move is. `docs/analysis.md` gives the rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, derive_more::Display)]
#[non_exhaustive]
pub enum Mark {
    /// It cost little or nothing.
    #[display("")]
    None,
    /// It is displayed as `?`.
    #[display("?")]
    Mistake,
    /// It is displayed as `??`.
    #[display("??")]
    Blunder,
}

/// What is given up by taking one line in place of a better one.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
#[non_exhaustive]
pub struct Cost {
    /// What that earns.
    pub mark: Mark,
    /// Of a win, from 0 to 1, if both lines have one.
    pub chance: Option<f64>,
    /// In moves.
    pub margin: f64,
}

impl Cost {
    pub(crate) fn of(better: Assessment, worse: Assessment) -> Cost {
        let chance = better.chance.zip(worse.chance).map(|(better, worse)| (better - worse).max(0.0));
        let margin = (better.margin - worse.margin).max(0.0);
        let is_lost = |side: Assessment| side.chance.map_or(side.margin <= LOST.1, |chance| chance <= LOST.0);
        let margin_matters = !is_lost(better) && !is_lost(worse.before_move(worse.is_separated));
        let loses = |least: (f64, f64)| chance >= Some(least.0) || margin_matters && margin >= least.1;
        let loses_both = chance >= Some(BLUNDER_BY_BOTH.0) && margin >= BLUNDER_BY_BOTH.1;
        let mark = match (loses(BLUNDER) || loses_both, loses(MISTAKE)) {
            (true, _) => Mark::Blunder,
            (_, true) => Mark::Mistake,
            _ => Mark::None,
        };
        Cost { mark, chance, margin }
    }

    pub(crate) fn is_noticeable(self) -> bool {
        self.mark != Mark::None || self.chance >= Some(NOTICEABLE)
    }
}

impl fmt::Display for Cost {
    /// In chance, unless it is the margin that earned the mark.
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.chance.filter(|&chance| chance >= MISTAKE.0 || self.mark == Mark::None) {
            Some(chance) => write!(formatter, "{:.0}%", 100.0 * chance),
            None => write!(formatter, "{:.1} moves", self.margin),
        }
    }
}

impl MoveReview {
    /// What the move gave up.
    pub fn cost(&self) -> Cost {
        Cost::of(self.best.assessment, self.played.assessment)
    }

    /// It threw away a large chance, or was a mistake that changed the favourite.
    pub(crate) fn is_turning_point(&self) -> bool {
        let changes_favourite = self.best.assessment.is_favourable() && !self.played.assessment.is_favourable();
        self.cost().chance >= Some(TURNING_POINT) || (changes_favourite && self.cost().mark != Mark::None)
    }

    pub(crate) fn for_white(&self, line: &AssessedLine) -> Outlook {
        line.assessment.seen_by(self.colour == Colour::White)
    }

    /// As in `12. d1-d7/g7??`.
    pub(crate) fn title(&self) -> String {
        format!("{}. {}{}", self.ply, self.mv, self.cost().mark)
    }

    /// As in `15. e8-f9/e10? lost 19%; better was g7-h8/i8`.
    pub fn account(&self) -> String {
        format!("{} lost {}; better was {}", self.title(), self.cost(), self.best.first().unwrap_or(self.mv))
    }
}

impl Review {
    pub(crate) fn of_side(&self, colour: Colour) -> impl Iterator<Item = &MoveReview> {
        self.moves.iter().filter(move |reviewed| reviewed.colour == colour)
    }

    /// Worst first.
    pub(crate) fn costliest(&self, colour: Colour) -> Vec<&MoveReview> {
        let mut moves: Vec<&MoveReview> = self.of_side(colour).filter(|mv| mv.cost().is_noticeable()).collect();
        moves.sort_by(|first, second| second.cost().partial_cmp(&first.cost()).expect("a cost is a number"));
        moves.truncate(COSTLIEST);
        moves
    }

    pub(crate) fn turning_points(&self) -> impl Iterator<Item = &MoveReview> {
        self.moves.iter().filter(|reviewed| reviewed.is_turning_point())
    }

    /// One line about the proof.
    pub(crate) fn proof(&self) -> String {
        match self.proved {
            Some((winner, 0)) => format!("Proved won for {winner} from the start"),
            Some((winner, plies)) => format!("Proved won for {winner} after move {plies}"),
            None => "The result is not proved".to_owned(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::MarginBounds;

    #[test]
    fn margin_alone_earns_a_mark_only_while_the_game_is_in_doubt() {
        let estimate = Assessment::estimated;
        let exact = |margin| Assessment::counted(MarginBounds::exactly(margin));
        for (better, worse, mark) in [
            (exact(-1), exact(-20), Mark::None),
            (exact(20), exact(1), Mark::None),
            (exact(1), exact(0), Mark::Blunder),
            (estimate(Some(0.06), -4.0), estimate(Some(0.01), -15.0), Mark::None),
            (estimate(Some(0.2), -2.0), estimate(Some(0.01), -15.0), Mark::Blunder),
            (estimate(Some(0.55), 0.5), estimate(Some(0.43), -0.5), Mark::Mistake),
            (estimate(Some(0.27), -1.0), estimate(Some(0.01), -4.5), Mark::Blunder),
            (estimate(Some(0.7), 1.0), estimate(Some(0.44), -0.3), Mark::Mistake),
            (estimate(None, 1.0), estimate(None, -3.0), Mark::Mistake),
            (estimate(None, -9.0), estimate(None, -19.0), Mark::None),
        ] {
            assert_eq!(Cost::of(better, worse).mark, mark, "{better} to {worse}");
        }
    }
}
