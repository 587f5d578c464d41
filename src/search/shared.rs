//! What the threads of one search share: the task, the budget and the best move so far.

use std::sync::OnceLock;

use parking_lot::Mutex;

use super::endgame::{self, CarriedProof, Verdict};
use super::forecast::Forecast;
use super::lines::{Lines, RootMove};
use super::params::{self, Depth, MAX_PLIES, PLY};
use super::report::{Report, Variation};
use super::score::{self, Score};
use super::task::Task;
use super::time::Confidence;
use crate::game::Move;
use crate::solver::{MarginBounds, MoveMargins, Solver};
use crate::sys::{Claims, Simd};

struct BestSoFar {
    best: RootMove,
    finished_depth: Depth,
    /// The best moves of that iteration, best first.
    ranking: Vec<RootMove>,
    confidence: Confidence,
}

/// One search of one position. Each thread passes it to [`run`](super::run).
pub struct Search {
    pub(super) task: Task,
    pub(super) claims: Claims,
    /// Late in the game the solver runs first, and what it proves overrules the search.
    solver: OnceLock<Option<Solver>>,
    /// An analysis then goes on to the margins of the moves.
    margins: OnceLock<Option<MoveMargins>>,
    /// With fewer than two legal moves there is nothing to think about.
    has_choice: bool,
    so_far: Mutex<BestSoFar>,
}

impl Search {
    pub fn new(task: Task) -> Search {
        task.corrections.fade(params::kept_correction_percent());
        // Any legal move will do until there is a better, so a search has an answer whenever it is stopped.
        let board = task.position.board();
        let mut moves = board.moves();
        let best = match task.request.among.first().copied().or(moves.next()) {
            Some(mv) => RootMove { mv, score: Score(0), depth: 0 },
            None => RootMove { mv: Move::NONE, score: Score(score::stuck(&board)), depth: 0 },
        };
        let so_far =
            Mutex::new(BestSoFar { best, finished_depth: 0, ranking: Vec::new(), confidence: Confidence::default() });
        let (solver, margins) = (OnceLock::new(), OnceLock::new());
        Search { task, claims: Claims::new(), solver, margins, has_choice: moves.next().is_some(), so_far }
    }

    /// Runs the solver on the calling thread, if the position calls for it. This comes before [`run`](super::run).
    pub fn solve(&self, simd: Simd, thread: usize) {
        let Task { position, carried_proof, solver_table, counter, request, .. } = &self.task;
        let new =
            || request.among.is_empty().then(|| endgame::solver(position, carried_proof, solver_table, counter))?;
        let Some(solver) = self.solver.get_or_init(new).as_ref().filter(|_| position.can_move()) else { return };
        solver.work(simd, thread);
        let new = || endgame::move_margins(position, &self.verdict(), request.lines, solver_table, counter);
        if let Some(margins) = request.is_analysis.then(|| self.margins.get_or_init(new).as_ref()).flatten() {
            margins.work(simd);
        }
    }

    pub(super) fn needs_a_move(&self) -> bool {
        let verdict = self.verdict();
        match self.margins() {
            Some(margins) => !verdict.solution.separated && !margins.open_moves().is_empty(),
            None => self.task.position.can_move() && verdict.only_move().is_none(),
        }
    }

    pub fn report(&self) -> Report {
        self.report_of(&self.so_far.lock())
    }

    /// A legal move and little else, from code so simple that it can be trusted after a panic in the rest.
    pub fn bare_report(&self) -> Report {
        let (position, best) = (&self.task.position, self.so_far.lock().best.mv);
        let mv = std::iter::once(best).chain(position.legal_moves()).find(|&mv| position.play(mv).is_ok());
        let (line, nodes, elapsed) = (Vec::from_iter(mv), self.task.counter.nodes(), self.task.counter.elapsed());
        let (forecast, bounds, runners_up) = (None, MarginBounds::UNKNOWN, Vec::new());
        Report { line, score: Score(0), forecast, is_hopeless: false, depth: 0, nodes, elapsed, bounds, runners_up }
    }

    /// What the same side's next search should be given.
    pub fn carried_proof(&self) -> CarriedProof {
        CarriedProof::of(&self.verdict().solution, &self.task.position)
    }

    fn solver(&self) -> Option<&Solver> {
        self.solver.get()?.as_ref()
    }

    fn margins(&self) -> Option<&MoveMargins> {
        self.margins.get()?.as_ref()
    }

    fn verdict(&self) -> Verdict {
        self.solver().map(|solver| Verdict::of(solver, self.task.position.turn())).unwrap_or_default()
    }

    /// The moves that the root is limited to: the caller's, or the solver's. Empty for all.
    pub(super) fn allowed_moves(&self) -> Vec<Move> {
        match (self.margins(), self.solver()) {
            (Some(margins), _) => margins.open_moves(),
            (None, Some(_)) => self.verdict().advice.moves,
            (None, None) => self.task.request.among.clone(),
        }
    }

    pub(super) fn best(&self) -> RootMove {
        self.so_far.lock().best
    }

    pub(super) fn max_depth(&self) -> Depth {
        self.task.counter.budget().depth.unwrap_or(MAX_PLIES).min(MAX_PLIES) as Depth * PLY
    }

    /// The deepest finished iteration, if a deeper one is wanted.
    pub(super) fn depth_to_improve_on(&self) -> Option<Depth> {
        let so_far = self.so_far.lock();
        let forced = !self.has_choice && self.task.counter.budget().time.is_some();
        let nodes = self.task.counter.nodes().saturating_sub(self.margins().map_or(0, MoveMargins::nodes));
        let done = forced
            || so_far.best.score.proved_win().is_some()
            || self.verdict().has_had_enough(self.task.position.turn(), nodes)
            || so_far.finished_depth >= self.max_depth()
            || self.task.counter.is_stopped()
            || self
                .task
                .counter
                .budget()
                .time
                .is_some_and(|time| self.task.counter.elapsed() >= so_far.confidence.soft_limit(time));
        (!done).then_some(so_far.finished_depth)
    }

    /// Offers the best move of an unfinished iteration. It is taken only if it was compared with the best so far.
    pub(super) fn propose(&self, best: RootMove, tried: &[Move]) {
        let mut so_far = self.so_far.lock();
        if tried.contains(&so_far.best.mv) && best.depth > so_far.finished_depth {
            so_far.adopt(best);
        }
    }

    /// `ranking` has the best move first, which took `effort` percent of the nodes.
    pub(super) fn finish_iteration(&self, ranking: Vec<RootMove>, effort: u32) {
        let mut so_far = self.so_far.lock();
        if let Some(&best) = ranking.first().filter(|best| best.depth > so_far.finished_depth) {
            let is_kept = so_far.ranking.first().is_some_and(|earlier| earlier.mv == best.mv);
            let stable_iterations = if is_kept { so_far.confidence.stable_iterations + 1 } else { 0 };
            so_far.confidence = Confidence { stable_iterations, effort };
            (so_far.finished_depth, so_far.ranking) = (best.depth, ranking);
            so_far.adopt(best);
            // Under the lock, so that reports arrive in order of depth.
            (self.task.on_progress)(self.report_of(&so_far));
        }
    }

    fn report_of(&self, so_far: &BestSoFar) -> Report {
        let verdict = self.verdict();
        let lines = Lines::new(&self.task, &verdict);
        let mut runners_up = match self.task.request.is_analysis {
            true => lines.for_analysis(so_far.best, &so_far.ranking, self.margins()),
            false => lines.for_play(so_far.best, &so_far.ranking),
        };
        let Variation { line, score, forecast } = runners_up.remove(0);
        let least = forecast.map_or(MarginBounds::UNKNOWN, Forecast::bounds).least;
        let bounds = self.margins().map_or(verdict.bounds(self.task.position.turn()), MoveMargins::of_position);
        Report {
            bounds: bounds
                .and(MarginBounds::at_least(least))
                .and(MarginBounds::of_result(so_far.best.score.proved_win())),
            runners_up,
            line,
            score,
            forecast,
            is_hopeless: verdict.is_hopeless(self.task.position.turn()),
            depth: (so_far.finished_depth / PLY) as u32,
            nodes: self.task.counter.nodes(),
            elapsed: self.task.counter.elapsed(),
        }
    }
}

impl BestSoFar {
    /// A proof outranks any depth.
    fn adopt(&mut self, best: RootMove) {
        let rank = |best: RootMove| (best.score.proved_win().is_some(), best.depth);
        if rank(best) >= rank(self.best) {
            self.best = best;
        }
    }
}
