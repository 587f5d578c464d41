//! What the threads of one search share: the task, the budget and the best move so far.

use std::sync::Arc;

use parking_lot::Mutex;

use super::depth::{Depth, MAX_PLIES, PLY};
use super::endplay::{self, Legacy};
use super::focus::Focus;
use super::forecast::Forecast;
use super::memory::Memory;
use super::report::{Report, Variation};
use super::root::Root;
use super::score::{self, Score};
use crate::eval::Weights;
use crate::game::{Board, Move, Position, SquareSet, on_board};
use crate::solver::{Cache, Solution, Solver};
use crate::sys::{Claims, Meter, Simd};

/// A root move, and the depth at which it was best.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub mv: Move,
    pub score: Score,
    pub depth: Depth,
}

struct Standing {
    choice: Choice,
    finished_depth: Depth,
    /// The best moves of that iteration, best first.
    ranking: Vec<Choice>,
}

/// What one search is given.
pub struct Task {
    pub position: Position,
    pub focus: Focus,
    pub weights: Weights,
    pub legacy: Legacy,
    pub memory: Memory,
    pub cache: Cache,
    pub meter: Arc<Meter>,
    /// Breaks ties between root moves.
    pub seed: u64,
    /// The most by which a level misjudges half of a move; 0 at full strength.
    pub error: i32,
    /// Hears of each finished iteration.
    pub on_progress: Box<dyn Fn(Report) + Send + Sync>,
}

/// One search of one position. Each thread calls [`Search::work`].
pub struct Search {
    pub(super) task: Task,
    pub(super) claims: Claims,
    /// Late in the game it goes first, and what it proves overrules the search.
    solver: Option<Solver>,
    /// With fewer than two legal moves there is nothing to think about.
    has_choice: bool,
    standing: Mutex<Standing>,
}

impl Search {
    pub fn new(task: Task) -> Search {
        // Any legal move will do until there is a better, so a search has an answer whenever it is stopped.
        let board = task.position.board();
        let mut moves = board.moves();
        let choice = match task.focus.among.first().copied().or(moves.next()) {
            Some(mv) => Choice { mv, score: Score(0), depth: 0 },
            None => Choice { mv: Move::NONE, score: Score(score::stuck(&board)), depth: 0 },
        };
        let standing = Mutex::new(Standing { choice, finished_depth: 0, ranking: Vec::new() });
        let is_free = task.focus.among.is_empty();
        let solver = is_free.then(|| endplay::solver(&task.position, &task.legacy, &task.cache, &task.meter)).flatten();
        Search { task, claims: Claims::new(), solver, has_choice: moves.next().is_some(), standing }
    }

    /// Searches on the calling thread. Threads are numbered from 0.
    pub fn work(&self, simd: Simd, thread: usize) {
        if !self.task.position.can_move() {
            return;
        }
        if let Some(solver) = &self.solver {
            solver.work(simd, thread);
        }
        if endplay::verdict(&self.solution(), self.task.position.turn()).is_none() {
            on_board!(self.task.position, |board| Root::new(self, simd, board).run());
        }
    }

    pub fn report(&self) -> Report {
        self.report_of(&self.standing.lock())
    }

    /// What the same side's next search should be given.
    pub fn legacy(&self) -> Legacy {
        Legacy::of(&self.solution(), &self.task.position)
    }

    fn solution(&self) -> Solution {
        self.solver.as_ref().map(Solver::solution).unwrap_or_default()
    }

    /// The only moves to choose from, if there are any: the caller's, or in a lost fight those hardest to refute.
    pub(super) fn shortlist(&self) -> Vec<Move> {
        self.solver.as_ref().map_or_else(|| self.task.focus.among.clone(), Solver::stubborn_moves)
    }

    pub(super) fn choice(&self) -> Choice {
        self.standing.lock().choice
    }

    pub(super) fn max_depth(&self) -> Depth {
        self.task.meter.budget().depth.unwrap_or(MAX_PLIES).min(MAX_PLIES) as Depth * PLY
    }

    /// The deepest finished iteration, if a deeper one is wanted.
    pub(super) fn depth_to_improve_on(&self) -> Option<Depth> {
        let standing = self.standing.lock();
        let forced = !self.has_choice && self.task.meter.budget().time.is_some();
        let done = forced
            || standing.choice.score.proved_win().is_some()
            || standing.finished_depth >= self.max_depth()
            || self.task.meter.is_stopped()
            || self.task.meter.is_past_soft_limit();
        (!done).then_some(standing.finished_depth)
    }

    /// Offers the best move of an unfinished iteration. It counts only if it was compared with the standing one.
    pub(super) fn propose(&self, choice: Choice, tried: &[Move]) {
        let mut standing = self.standing.lock();
        if tried.contains(&standing.choice.mv) && choice.depth > standing.finished_depth {
            standing.adopt(choice);
        }
    }

    /// `ranking` has the best move first.
    pub(super) fn finish_iteration(&self, ranking: Vec<Choice>) {
        let mut standing = self.standing.lock();
        if let Some(&choice) = ranking.first().filter(|choice| choice.depth > standing.finished_depth) {
            (standing.finished_depth, standing.ranking) = (choice.depth, ranking);
            standing.adopt(choice);
            // Under the lock, so that reports arrive in order of depth.
            (self.task.on_progress)(self.report_of(&standing));
        }
    }

    fn report_of(&self, standing: &Standing) -> Report {
        let (position, solution) = (&self.task.position, self.solution());
        let is_lost = solution.winner == Some(!position.turn());
        let evaluator = self.task.weights.evaluator(Simd::active(), position);
        let variation = |(line, score): (Vec<Move>, Score)| Variation {
            forecast: Forecast::of(evaluator, position, &line, score),
            line,
            score,
        };
        let searched = |&Choice { mv, score, depth }: &Choice| {
            let line = on_board!(position, |board| self.line(board, mv, (depth / PLY).max(1) as usize));
            (line, if is_lost { Score::proved(false, (-score.value()).max(0)) } else { score })
        };
        let verdict = endplay::verdict(&solution, position.turn());
        let Variation { line, score, forecast } = variation(verdict.unwrap_or_else(|| searched(&standing.choice)));
        let others = standing.ranking.iter().filter(|other| other.mv != standing.choice.mv);
        Report {
            runners_up: others.take(self.task.focus.lines - 1).map(searched).map(variation).collect(),
            line,
            score,
            forecast,
            is_hopeless: is_lost && solution.separated,
            depth: (standing.finished_depth / PLY) as u32,
            nodes: self.task.meter.nodes(),
            elapsed: self.task.meter.elapsed(),
        }
    }

    /// Follows the table's moves for as long as they are legal.
    fn line<S: SquareSet>(&self, mut board: Board<S>, first: Move, plies: usize) -> Vec<Move> {
        let mut line = Vec::new();
        let mut next = Some(first);
        while let Some(mv) = next.filter(|&mv| line.len() < plies && board.is_legal(mv)) {
            line.push(mv);
            board = board.play(mv);
            next = self.task.memory.recall(board.key()).map(|entry| entry.best);
        }
        line
    }
}

impl Standing {
    /// A proof outranks any depth.
    fn adopt(&mut self, choice: Choice) {
        let rank = |choice: Choice| (choice.score.proved_win().is_some(), choice.depth);
        if rank(choice) >= rank(self.choice) {
            self.choice = choice;
        }
    }
}
