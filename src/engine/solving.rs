//! The engine's threads at work on the solver.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use super::job::Job;
use super::{Engine, Limits};
use crate::certificate::{Claim, Lemma};
use crate::game::{Move, Position};
use crate::solver::{self, Journal, MarginBounds, MoveMargins, Note, Purpose, Solution, Solver, SolverTable, Strategy};
use crate::sys::{SharedCounter, start_timer};

/// How often a solve reports, and so how soon it can be broken off.
const WATCH_INTERVAL: Duration = Duration::from_millis(10);

impl Engine {
    /// Proves the winner, and counts the moves in the regions that one side owns.
    ///
    /// It returns when that is done, when a limit of time or nodes is reached, or when `watch` breaks. `watch` is shown
    /// what is known about a hundred times a second.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    ///
    /// use otrera::engine::{Engine, Limits, Options};
    /// use otrera::game::Colour;
    ///
    /// // * Q *      Whichever way White steps, the other square is lost.
    /// // . * .
    /// let position = "*Q*/1*1 w".parse()?;
    /// let mut engine = Engine::new(Options::default())?;
    /// let solution = engine.solve(&position, Limits::default(), |_| ControlFlow::Continue(()));
    /// assert_eq!(solution.winner, Some(Colour::White));
    /// assert_eq!(solution.moves_left(Colour::White).high, 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve(
        &mut self,
        position: &Position,
        limits: Limits,
        watch: impl FnMut(&Solution) -> ControlFlow<()>,
    ) -> Solution {
        self.solve_and_note(position, limits, None, watch)
    }

    /// The journal gets what is found, and is asked about the position's moves.
    pub(crate) fn solve_and_note(
        &mut self,
        position: &Position,
        limits: Limits,
        journal: Option<Arc<Journal>>,
        mut watch: impl FnMut(&Solution) -> ControlFlow<()>,
    ) -> Solution {
        let (table, counter) = self.begin_solving(position, limits);
        let solver =
            Arc::new(Solver::new(position, Purpose::Winner, &[], table.noting_in(journal), Arc::clone(&counter)));
        let (running, simd) = (Arc::clone(&solver), self.simd);
        self.run_watched(counter, move |thread| running.work(simd, thread), || watch(&solver.solution()));
        solver.solution()
    }

    /// Takes up what an earlier solve noted.
    pub(crate) fn restore(&mut self, note: &Note) {
        solver::restore(&self.tables.solver_table(), note);
    }

    /// Narrows the margin of a position that has a move, until it is exact. It also gives a move that is sure of the
    /// low bound, and the nodes spent. `watch` is shown the nodes.
    pub(crate) fn solve_margin(
        &mut self,
        position: &Position,
        known: impl Fn(Move) -> MarginBounds,
        limits: Limits,
        mut watch: impl FnMut(u64) -> ControlFlow<()>,
    ) -> (MarginBounds, Option<Move>, u64) {
        let (table, counter) = self.begin_solving(position, limits);
        let margins = Arc::new(MoveMargins::new(position, 1, known, table, Arc::clone(&counter)));
        let (running, simd) = (Arc::clone(&margins), self.simd);
        self.run_watched(counter, move |_| running.work(simd), || watch(margins.nodes()));
        (margins.of_position(), margins.surest_moves().first().copied(), margins.nodes())
    }

    /// Gives `watch` the lemmas that prove a true claim, a few at a time, with the nodes so far. It says whether they
    /// were all found.
    pub(crate) fn find_strategy(
        &mut self,
        claim: Claim,
        limits: Limits,
        mut watch: impl FnMut(Vec<Lemma>, u64) -> ControlFlow<()>,
    ) -> bool {
        let (table, counter) = self.begin_solving(&claim.position, limits);
        let strategy = Arc::new(Strategy::new(claim, table, Arc::clone(&counter)));
        let (running, simd) = (Arc::clone(&strategy), self.simd);
        self.run_watched(
            Arc::clone(&counter),
            move |_| running.work(simd),
            || watch(strategy.take_lemmas().0, counter.nodes()),
        );
        let (lemmas, is_finished) = strategy.take_lemmas();
        _ = watch(lemmas, counter.nodes());
        is_finished
    }

    fn begin_solving(&mut self, position: &Position, limits: Limits) -> (SolverTable, Arc<SharedCounter>) {
        let counter = self.begin(position, limits, start_timer());
        (self.tables.solver_table(), counter)
    }

    /// Runs `work` on every thread, until one of them returns or `watch` breaks.
    fn run_watched(
        &mut self,
        counter: Arc<SharedCounter>,
        work: impl Fn(usize) + Send + Sync + 'static,
        mut watch: impl FnMut() -> ControlFlow<()>,
    ) {
        let job = self.job.insert(Job::spawn(
            &self.pool,
            self.pool.threads(),
            counter,
            move |_, thread| work(thread),
            |_| {},
        ));
        while !job.wait_for(WATCH_INTERVAL) {
            if watch().is_break() {
                job.stop();
            }
        }
        job.raise_panic_if_debugging();
    }
}
