//! Reviewing a game with hindsight.
//!
//! The positions are taken from the last to the first. A move that was played is worth what the position after it was
//! found to be worth, and a position is worth the better of that move and the best alternative to it.

use std::ops::ControlFlow;

use super::assessment::{AssessedLine, Assessment};
use super::review::{Cost, Mark, MoveReview, Review};
use crate::engine::{self, Engine, Limits, MarginBounds, SearchRequest};
use crate::game::{Colour, Move, Position};
use crate::record::Record;
use crate::sys::Simd;

/// For each search, where a review has to be quick: a whole game then takes a few seconds.
pub const QUICK_REVIEW_NODES: u64 = 150_000;

/// The move that was played has the rest of the game to show it up. So an alternative that would make it a mistake is
/// played on for so many plies before it is believed, and so many alternatives are tried in that way.
const TRIAL_PLIES: usize = 4;
const TRIALS: usize = 3;

/// A line that is carried back is cut to this.
const MAX_LINE_PLIES: usize = 8;

pub struct Reviewer<'a> {
    pub engine: &'a mut Engine,
    /// For each search.
    pub limits: Limits,
}

/// What is known of a position.
#[derive(Clone)]
struct Finding {
    best: AssessedLine,
    /// The most that any move's margin can be. One may be better than the best that was found.
    most: i32,
    /// Whether the networks give a chance to what is not proved.
    has_estimates: bool,
}

impl Finding {
    fn bounds(&self) -> MarginBounds {
        MarginBounds { least: self.best.assessment.bounds.least, most: self.most }
    }

    fn winner(&self, mover: Colour) -> Option<Colour> {
        self.bounds().proved_win().map(|is_win| if is_win { mover } else { !mover })
    }

    /// The line of the move that led to the position.
    fn reached_by(&self, before: &Position, mv: Move) -> AssessedLine {
        let moves = std::iter::once(mv).chain(self.best.moves.iter().copied()).take(MAX_LINE_PLIES).collect();
        let chance = self.best.assessment.chance.filter(|_| self.has_estimates);
        let assessment = Assessment { chance, bounds: self.bounds(), ..self.best.assessment };
        AssessedLine { moves, assessment: assessment.before_move(engine::is_separated(before)) }
    }
}

impl Engine {
    /// Judges each move of a game, with `limits` for each search. A move takes two searches or more.
    ///
    /// The moves are taken from the last to the first, and each is shown to `on_move`, again if a later proof changes
    /// it. If that breaks, the earlier moves are left out. The engine begins a new game.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    ///
    /// use otrera::engine::{Engine, Limits, Mark, Options};
    ///
    /// // White shuts itself in.
    /// let record = otrera::record::Source::of_text("[FEN \"Q6q w\"] a1-b1/c1").first_game()?.record;
    /// let review = Engine::new(Options::default())?.review(&record, Limits::nodes(10_000), |_| ControlFlow::Continue(()));
    /// assert_eq!(review.moves[0].cost().mark, Mark::Blunder);
    /// assert_eq!(review.moves[0].best.proved_win(), Some(true));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn review(
        &mut self,
        record: &Record,
        limits: Limits,
        on_move: impl FnMut(&MoveReview) -> ControlFlow<()>,
    ) -> Review {
        Reviewer { engine: self, limits }.review(record, on_move)
    }
}

impl Reviewer<'_> {
    /// If `on_move` breaks, the earlier moves get no review. A move is shown to it again if a proof changes its review.
    pub fn review(&mut self, record: &Record, mut on_move: impl FnMut(&MoveReview) -> ControlFlow<()>) -> Review {
        self.engine.new_game();
        let (plays, end) = (record.positions_and_moves(), record.last_position());
        let last = self.examine(&end, true);
        // From the last move back, each with the position before it.
        let mut done: Vec<(MoveReview, Finding)> = Vec::new();
        let mut redone = plays.len();
        while let Some(index) = plays.len().checked_sub(done.len() + 1) {
            let (position, mv) = plays[index];
            let (after, later) = done.last().map_or((end, &last), |(_, later)| (plays[index + 1].0, later));
            // A record may give one side two moves running.
            let is_reply = after.turn() != position.turn();
            let later = if is_reply { later.clone() } else { self.examine(&after.with_turn(!after.turn()), false) };
            let was_proved = later.bounds().proved_win().is_some();
            let first = self.examine(&position, was_proved);
            let (played, found) = self.compare(&position, later.reached_by(&position, mv), first, TRIAL_PLIES);
            // This proof covers the next position too, and is in the table now.
            let is_new_proof = is_reply && !was_proved && played.assessment.proved_win().is_some();
            if is_new_proof && index < redone && done.pop().is_some() {
                redone = index;
                continue;
            }
            let reviewed = MoveReview { ply: index + 1, colour: position.turn(), mv, played, best: found.best.clone() };
            let flow = on_move(&reviewed);
            done.push((reviewed, found));
            if flow.is_break() {
                break;
            }
        }
        let proved = last.winner(end.turn()).map(|winner| {
            let agree = done.iter().take_while(|(reviewed, found)| found.winner(reviewed.colour) == Some(winner));
            (winner, plays.len() - agree.count())
        });
        Review { moves: done.into_iter().rev().map(|(reviewed, _)| reviewed).collect(), proved }
    }

    /// Sets a line that has had hindsight against what a search found `first`. It returns that line, with anything more
    /// that is proved of it, and what is now known of the position.
    fn compare(
        &mut self,
        position: &Position,
        mut played: AssessedLine,
        first: Finding,
        trial_plies: usize,
    ) -> (AssessedLine, Finding) {
        let Finding { best: mut rival, most, .. } = first;
        let known = if rival.first() == played.first() { rival.assessment.bounds } else { MarginBounds::at_most(most) };
        played.assessment = played.assessment.within(known);
        let (mut best, mut tried) = (played.clone(), Vec::from_iter(played.first()));
        for trials_left in (0..TRIALS).rev() {
            let expected = rival.assessment;
            if rival.first() != played.first() {
                if Cost::of(expected, played.assessment).mark != Mark::None {
                    rival = self.played_on(position, rival, trial_plies);
                }
                rival.assessment = rival.assessment.within(MarginBounds::at_most(most));
                tried.extend(rival.first());
                if rival.assessment.is_better_than(best.assessment) {
                    best = rival;
                }
            }
            // If the search's choice has turned out worse than it thought, its next choice may be better.
            if !Cost::of(expected, best.assessment).is_noticeable() || trials_left == 0 {
                break;
            }
            let others: Vec<Move> = position.legal_moves().into_iter().filter(|mv| !tried.contains(mv)).collect();
            if others.is_empty() {
                break;
            }
            rival =
                self.engine.search_with(position, self.limits, SearchRequest::among(others)).main_variation().into();
        }
        (played, Finding { best, ..first })
    }

    /// A line as it looks once its first move, and the engine's own choices after that, have been played.
    fn played_on(&mut self, position: &Position, line: AssessedLine, plies: usize) -> AssessedLine {
        let next = line.first().and_then(|mv| Some((mv, position.play(mv).ok()?)));
        let Some((mv, next)) = next.filter(|_| plies > 0 && line.assessment.proved_win().is_none()) else {
            return line;
        };
        let mut found = self.examine(&next, false);
        if plies > 1 && found.bounds().proved_win().is_none() {
            let reply = self.played_on(&next, found.best.clone(), plies - 1);
            found = self.compare(&next, reply, found, 0).1;
        }
        found.reached_by(position, mv)
    }

    /// Near a proof, the solver gets a full budget of its own.
    fn examine(&mut self, position: &Position, is_near_proof: bool) -> Finding {
        let has_estimates = self.engine.options().weights.evaluator(Simd::active(), position).has_value_network();
        if let Some(count) = (!position.can_move()).then(|| engine::count(position)).flatten() {
            let bounds = count.margin_bounds(position.turn());
            let best = AssessedLine { moves: Vec::new(), assessment: Assessment::counted(bounds) };
            return Finding { best, most: bounds.most, has_estimates };
        }
        let report = self.engine.search_lines(position, self.limits, 1);
        let mut found = Finding { best: report.main_variation().into(), most: report.bounds.most, has_estimates };
        // A depth does not limit `solve`.
        let is_limited = self.limits.movetime.is_some() || self.limits.nodes.is_some();
        if is_near_proof && is_limited && found.bounds().proved_win().is_none() {
            let solution = self.engine.solve(position, self.limits, |_| ControlFlow::Continue(()));
            let (bounds, best) = (solution.margin_bounds(position.turn()), &mut found.best);
            // The low bound belongs to the solver's own move.
            let filling = solution.filling(position.turn()).first().copied().filter(|_| solution.separated);
            if let Some(mv) =
                solution.best.or(filling).filter(|&mv| solution.winner.is_some() && best.first() != Some(mv))
            {
                (best.moves, best.assessment.bounds) = (vec![mv], MarginBounds::UNKNOWN);
            }
            if solution.winner.is_some() {
                (best.assessment, found.most) = (best.assessment.within(bounds), found.most.min(bounds.most));
            }
        }
        found
    }
}
