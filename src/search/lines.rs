//! The lines of a report, from what the search and the solver have each found.

use std::cmp::Reverse;

use super::calibration::Calibration;
use super::endgame::Verdict;
use super::forecast::Forecast;
use super::params::{Depth, PLY};
use super::report::Variation;
use super::score::Score;
use super::task::Task;
use crate::eval::{Evaluator, MOVE_VALUE};
use crate::game::{Board, Move, SquareSet, on_board};
use crate::solver::{MarginBounds, MoveMargins};
use crate::sys::Simd;

/// A root move, and the depth at which it was best.
#[derive(Clone, Copy)]
pub struct RootMove {
    pub mv: Move,
    pub score: Score,
    pub depth: Depth,
}

pub struct Lines<'a> {
    task: &'a Task,
    verdict: &'a Verdict,
    evaluator: Evaluator<'a>,
}

impl<'a> Lines<'a> {
    pub fn new(task: &'a Task, verdict: &'a Verdict) -> Lines<'a> {
        Lines { task, verdict, evaluator: task.weights.evaluator(Simd::active(), &task.position) }
    }

    /// The move to play, with the worth of the position, and then the others of `ranking` that the solver allows.
    pub fn for_play(&self, best: RootMove, ranking: &[RootMove]) -> Vec<Variation> {
        let (mover, allowed) = (self.task.position.turn(), &self.verdict.advice.moves);
        let is_allowed = |root: &&RootMove| allowed.is_empty() || allowed.contains(&root.mv);
        // The search may have been stopped before it had looked at the solver's moves.
        let solved = self.verdict.only_move().or(allowed.first().copied().filter(|_| !is_allowed(&&best)));
        let main = solved.map_or(best, |mv| self.unsearched(mv));
        let others = ranking.iter().filter(is_allowed).filter(|other| other.mv != main.mv);
        let others = others.map(|&other| self.variation(other, self.verdict.bounds_of_move(mover, other.mv)));
        let all = std::iter::once(self.variation(main, self.verdict.bounds(mover))).chain(others);
        all.take(self.task.request.lines).collect()
    }

    /// The best moves, best first, each with its own worth.
    pub fn for_analysis(&self, best: RootMove, ranking: &[RootMove], margins: Option<&MoveMargins>) -> Vec<Variation> {
        let mut roots = Vec::from_iter((best.depth > 0).then_some(best));
        // A move of an unfinished iteration has beaten those of the last, whatever their values were then.
        let others = ranking.iter().filter(|other| other.mv != best.mv);
        roots.extend(others.map(|&other| RootMove { score: other.score.min(best.score), ..other }));
        // A move that is missing from a full ranking was found to be no better than its last.
        let last = roots.last().map(|last| last.score).filter(|last| last.estimate_only().is_some());
        let proofs = self.verdict.only_move().into_iter().chain(self.verdict.advice.moves.first().copied());
        for mv in margins.iter().flat_map(|margins| margins.surest_moves()).chain(proofs) {
            if roots.iter().all(|root| root.mv != mv) {
                let root = self.unsearched(mv);
                roots.push(RootMove { score: last.map_or(root.score, |last| root.score.min(last)), ..root });
            }
        }
        if roots.is_empty() {
            roots.push(best);
        }
        let mover = self.task.position.turn();
        let bounds = |mv| margins.map_or_else(|| self.verdict.bounds_of_move(mover, mv), |margins| margins.of(mv));
        let mut lines: Vec<Variation> = roots.into_iter().map(|root| self.variation(root, bounds(root.mv))).collect();
        lines.sort_by_key(|line| Reverse((line.score, line.forecast.map(|forecast| forecast.bounds().least))));
        lines.truncate(self.task.request.lines);
        lines
    }

    /// Valued by the counts if the position is separated, and else by the evaluation.
    fn unsearched(&self, mv: Move) -> RootMove {
        let (position, solution) = (&self.task.position, &self.verdict.solution);
        let [own, other] = [position.turn(), !position.turn()].map(|colour| solution.moves_left(colour).low as i32);
        let score = match solution.separated {
            true if solution.winner.is_none() => Score((own - other) * MOVE_VALUE),
            true => Score::likely(own > other, (own - other).abs() * MOVE_VALUE),
            false => Score(on_board!(position, |board| self.evaluator.evaluate(&board, &[mv])[0])),
        };
        RootMove { mv, score, depth: 0 }
    }

    fn variation(&self, RootMove { mv, score, depth }: RootMove, bounds: MarginBounds) -> Variation {
        let calibration = self.evaluator.has_value_network().then(|| Calibration::of(&self.task.position));
        let (score, forecast) = Forecast::of(score, bounds, self.verdict.solution.separated, calibration);
        // The search's guess at the later moves need not keep an exact margin.
        let plies = if bounds.is_exact() { 1 } else { (depth / PLY).max(1) as usize };
        Variation { line: on_board!(self.task.position, |board| self.follow(board, mv, plies)), score, forecast }
    }

    /// Follows the table's moves for as long as they are legal.
    fn follow<S: SquareSet>(&self, mut board: Board<S>, first: Move, plies: usize) -> Vec<Move> {
        let mut line = Vec::new();
        let mut next = Some(first);
        while let Some(mv) = next.filter(|&mv| line.len() < plies && board.is_legal(mv)) {
            line.push(mv);
            board = board.play(mv);
            next = self.task.transpositions.probe(board.key()).map(|entry| entry.best);
        }
        line
    }
}
