//! Comparing each move of a game with the best that could have been played.

use std::ops::ControlFlow;

use super::assessment::{AssessedLine, Assessment};
use crate::engine::{self, Engine, Limits, Report, SearchRequest};
use crate::game::{Colour, Move, Position};
use crate::record::Record;

/// The least chance, or else the least margin, that a move must lose to get each mark.
const MISTAKE: (f64, f64) = (0.10, 3.0);
const BLUNDER: (f64, f64) = (0.25, 8.0);

pub struct Review {
    pub moves: Vec<MoveReview>,
    /// The winner, and the plies after which every position of the game is proved won for it.
    pub proved: Option<(Colour, usize)>,
}

/// One move. Both lines are from the mover's view, and are the same if nothing better was found.
pub struct MoveReview {
    /// From 1.
    pub ply: usize,
    pub colour: Colour,
    pub mv: Move,
    pub played: AssessedLine,
    pub best: AssessedLine,
}

impl MoveReview {
    pub fn chance_lost(&self) -> Option<f64> {
        Some((self.best.assessment.chance? - self.played.assessment.chance?).max(0.0))
    }

    pub fn margin_lost(&self) -> f64 {
        (self.best.assessment.margin - self.played.assessment.margin).max(0.0)
    }

    /// `??` for a blunder, `?` for a mistake, and else nothing.
    pub fn mark(&self) -> &'static str {
        let loses = |(chance, margin)| self.chance_lost() >= Some(chance) || self.margin_lost() >= margin;
        [(BLUNDER, "??"), (MISTAKE, "?")].into_iter().find(|&(least, _)| loses(least)).map_or("", |(_, mark)| mark)
    }

    /// It threw away a large chance, or was a mistake that changed the favourite.
    pub fn is_turning_point(&self) -> bool {
        let changes_favourite = self.best.assessment.is_favourable() && !self.played.assessment.is_favourable();
        self.chance_lost() >= Some(BLUNDER.0) || (changes_favourite && !self.mark().is_empty())
    }

    pub fn for_white(&self, line: &AssessedLine) -> Assessment {
        if self.colour == Colour::White { line.assessment } else { line.assessment.for_opponent() }
    }

    /// As in `12. d1-d7/g7??`.
    pub fn title(&self) -> String {
        format!("{}. {}{}", self.ply, self.mv, self.mark())
    }
}

impl Review {
    /// `limits` hold for each search. It works back from the end, so that what is proved late helps earlier.
    /// If `on_move` breaks, the earlier moves get no review.
    pub fn of(
        record: &Record,
        engine: &mut Engine,
        limits: Limits,
        mut on_move: impl FnMut(&MoveReview) -> ControlFlow<()>,
    ) -> Review {
        engine.new_game();
        let mut game = record.game_until(usize::MAX);
        let mut reviewer = Reviewer { engine, limits };
        let mut later = *game.position();
        let (mut later_line, _) = reviewer.best_line(&later, true);
        let mut proved = winner(&later, &later_line).map(|winner| (winner, game.history().len()));
        let mut moves = Vec::new();
        while let Some(&(colour, mv)) = game.history().last() {
            let ply = game.history().len();
            game.undo();
            let position = game.position().with_turn(colour);
            // A record may give one side two moves running.
            let follows = (later.turn() != colour).then_some(&later_line);
            let (played, best) =
                reviewer.compare(&position, mv, follows.filter(|line| line.assessment.proved_win.is_some()));
            if proved == winner(&position, &best).map(|winner| (winner, ply)) {
                proved = proved.map(|(winner, _)| (winner, ply - 1));
            }
            (later, later_line) = (position, best.clone());
            moves.push(MoveReview { ply, colour, mv, played, best });
            if moves.last().is_some_and(|reviewed| on_move(reviewed).is_break()) {
                break;
            }
        }
        moves.reverse();
        Review { moves, proved }
    }

    pub fn turning_points(&self) -> impl Iterator<Item = &MoveReview> {
        self.moves.iter().filter(|reviewed| reviewed.is_turning_point())
    }

    /// One line about the proof.
    pub fn proof(&self) -> String {
        match self.proved {
            Some((winner, 0)) => format!("Proved won for {winner} from the start"),
            Some((winner, plies)) => format!("Proved won for {winner} after move {plies}"),
            None => "The result is not proved".to_owned(),
        }
    }
}

fn winner(position: &Position, line: &AssessedLine) -> Option<Colour> {
    line.assessment.proved_win.map(|is_win| if is_win { position.turn() } else { !position.turn() })
}

struct Reviewer<'a> {
    engine: &'a mut Engine,
    limits: Limits,
}

impl Reviewer<'_> {
    /// With the search's report, unless counting was enough. Near a proof, the solver gets a full budget of its own.
    fn best_line(&mut self, position: &Position, is_near_proof: bool) -> (AssessedLine, Option<Report>) {
        if let Some(count) = engine::count(position)
            && let Some(is_win) = count.winner.map(|winner| winner == position.turn())
        {
            let margin = f64::from(count.margin) * if is_win { 1.0 } else { -1.0 };
            let moves = count.filling(position.turn()).into_iter().take(1).collect();
            return (AssessedLine { moves, assessment: Assessment::proved(is_win, margin) }, None);
        }
        let report = self.engine.search(position, self.limits);
        let mut line = AssessedLine::from(report.main_variation());
        // A depth does not limit `solve`.
        let is_limited = self.limits.movetime.is_some() || self.limits.nodes.is_some();
        if is_near_proof && is_limited && line.assessment.proved_win.is_none() {
            let solution = self.engine.solve(position, self.limits, |_| ControlFlow::Continue(()));
            if let Some(winner) = solution.winner {
                line.assessment = Assessment::proved(winner == position.turn(), line.assessment.margin);
                line.moves = solution.best.map_or(line.moves, |mv| vec![mv]);
            }
        }
        (line, Some(report))
    }

    /// The lines of `mv` and of the best move. `proof` is the opponent's line after `mv`, if that is proved.
    fn compare(&mut self, position: &Position, mv: Move, proof: Option<&AssessedLine>) -> (AssessedLine, AssessedLine) {
        let (best, report) = self.best_line(position, proof.is_some());
        let (played, is_as_good) = match proof {
            Some(proof) => {
                let mut assessment = proof.assessment.for_opponent();
                // A count is of the moves that are left, and this one has been spent.
                assessment.margin += if report.is_none() { 1.0 } else { 0.0 };
                let rank = |assessment: Assessment| (assessment.chance.unwrap_or(0.5), assessment.margin);
                let is_as_good = best.moves.first() == Some(&mv) || rank(assessment) >= rank(best.assessment);
                (AssessedLine { moves: [&[mv], &proof.moves[..]].concat(), assessment }, is_as_good)
            }
            None if best.moves.first() == Some(&mv) => (best.clone(), true),
            None => {
                // Values from different depths differ even when the moves are equal.
                let depth = report.as_ref().map(|report| report.depth).filter(|&depth| depth > 0);
                let limits = Limits { depth: depth.or(self.limits.depth), ..self.limits };
                let own = self.engine.search_with(position, limits, SearchRequest::among(vec![mv]));
                let mut played = AssessedLine::from(own.main_variation());
                if best.assessment.proved_win == Some(false) {
                    played.assessment = Assessment::proved(false, played.assessment.margin);
                }
                (played, best.assessment.proved_win.is_none() && report.is_some_and(|report| own.score >= report.score))
            }
        };
        (played.clone(), if is_as_good { played } else { best })
    }
}
