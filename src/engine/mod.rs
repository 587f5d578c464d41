//! The one facade over the search and the solver: options, starting, stopping and progress.
//!
//! ```
//! use otrera::engine::{Engine, Limits, Options};
//! use otrera::game::Position;
//!
//! let mut engine = Engine::new(Options::default())?;
//! let position = Position::default();
//! let mut limits = Limits::default();
//! limits.depth = Some(3);
//! let best = engine.search(&position, limits).best().expect("the start has moves");
//! assert!(position.play(best).is_ok());
//! # Ok::<(), otrera::engine::EngineError>(())
//! ```

pub(crate) mod analysis;
mod job;
mod level;
mod limits;
pub(crate) mod openings;
mod options;
mod settings;
mod tables;
#[doc(hidden)]
pub mod workload;

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use rayon::ThreadPool;

use self::job::Job;
pub use self::level::Level;
pub use self::limits::Limits;
pub use self::options::{EngineError, Options};
pub(crate) use self::settings::{Setting, Settings};
use self::tables::Tables;
pub(crate) use crate::eval::{MOVE_VALUE, Territory};
pub use crate::eval::{Weights, WeightsError};
pub use crate::game::Clock;
use crate::game::Position;
pub(crate) use crate::search::{Focus, MAX_LINES, MAX_PLIES, Variation};
pub use crate::search::{Forecast, Report, Score};
use crate::search::{Legacy, Search, Task};
pub use crate::solver::{Bounds, Count, Solution};
pub(crate) use crate::solver::{Outcome, adjudicate, count, fights};
use crate::solver::{Purpose, Solver};
pub(crate) use crate::sys::MAX_THREADS;
use crate::sys::{Meter, Simd};

/// How often a solve reports, and so how soon it can be broken off.
const WATCH_INTERVAL: Duration = Duration::from_millis(10);

/// News from a running search.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Event {
    /// An iteration is finished.
    Progress(Report),
    /// The search is over.
    Finished(Report),
}

/// Works on one position at a time on its own threads, and remembers what it learns until the next game.
pub struct Engine {
    options: Options,
    simd: Simd,
    pool: ThreadPool,
    tables: Tables,
    /// One for each colour.
    legacies: Arc<Mutex<[Legacy; 2]>>,
    job: Option<Arc<Job>>,
}

impl Engine {
    /// Starts the threads and reserves the tables.
    pub fn new(options: Options) -> Result<Engine, EngineError> {
        Engine::with_tables(Tables::new(options.hash_mb, true)?, options)
    }

    /// An engine that gives all of its hash memory to the solver.
    pub(crate) fn for_solving(options: Options) -> Result<Engine, EngineError> {
        Engine::with_tables(Tables::new(options.hash_mb, false)?, options)
    }

    fn with_tables(tables: Tables, options: Options) -> Result<Engine, EngineError> {
        let pool = options.pool()?;
        Ok(Engine { options, simd: Simd::active(), pool, tables, legacies: Arc::default(), job: None })
    }

    /// The options in force.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Ends any search and changes the options. After an error, all of them are as they were.
    pub fn set_options(&mut self, options: Options) -> Result<(), EngineError> {
        let pool = (options.threads != self.options.threads).then(|| options.pool()).transpose()?;
        let tables =
            (options.hash_mb != self.options.hash_mb).then(|| Tables::new(options.hash_mb, true)).transpose()?;
        self.halt();
        if let Some(pool) = pool {
            self.pool = pool;
        }
        if let Some(tables) = tables {
            self.tables = tables;
        }
        if options.weights != self.options.weights {
            self.tables.clear();
        }
        self.options = options;
        Ok(())
    }

    /// Ends any search and forgets all that was learned.
    pub fn new_game(&mut self) {
        self.halt();
        self.tables.clear();
        self.legacies = Arc::default();
    }

    /// Ends any search and begins another in the background.
    ///
    /// `listener` is called on the search's threads and should return quickly. Its last call is [`Event::Finished`].
    /// With no limits the search runs until it is stopped or has nothing left to learn, which is how to ponder.
    pub fn start(&mut self, position: &Position, limits: Limits, listener: impl Fn(Event) + Send + Sync + 'static) {
        self.start_with(position, limits, Focus::BEST, listener);
    }

    pub(crate) fn start_with(
        &mut self,
        position: &Position,
        limits: Limits,
        focus: Focus,
        listener: impl Fn(Event) + Send + Sync + 'static,
    ) {
        self.launch(position, limits, focus, listener);
    }

    /// Searches the opponent's position, which fills the table for whichever good move is played.
    pub(crate) fn ponder(&mut self, position: &Position) {
        self.start(position, Limits::default(), |_| {});
    }

    /// Asks the search to finish now, without waiting for it.
    pub fn stop(&self) {
        if let Some(job) = &self.job {
            job.stop();
        }
    }

    /// Searches until a limit is reached.
    pub fn search(&mut self, position: &Position, limits: Limits) -> Report {
        self.search_with(position, limits, Focus::BEST)
    }

    pub(crate) fn search_with(&mut self, position: &Position, limits: Limits, focus: Focus) -> Report {
        let (search, job) = self.launch(position, limits, focus, |_| {});
        job.wait();
        search.report()
    }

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
        mut watch: impl FnMut(&Solution) -> ControlFlow<()>,
    ) -> Solution {
        let meter = self.begin(position, limits);
        let solver = Arc::new(Solver::new(position, Purpose::Verdict, &[], self.tables.cache(), Arc::clone(&meter)));
        let (worker, simd) = (Arc::clone(&solver), self.simd);
        let job = self.job.insert(Job::spawn(
            &self.pool,
            self.options.threads,
            meter,
            move |thread| worker.work(simd, thread),
            || {},
        ));
        while !job.wait_for(WATCH_INTERVAL) {
            if watch(&solver.solution()).is_break() {
                job.stop();
            }
        }
        solver.solution()
    }

    fn launch(
        &mut self,
        position: &Position,
        limits: Limits,
        focus: Focus,
        listener: impl Fn(Event) + Send + Sync + 'static,
    ) -> (Arc<Search>, &Job) {
        let meter = self.begin(position, limits);
        // Taken out for the last event, so that a slow thread cannot report progress after it.
        let listener = Arc::new(Mutex::new(Some(listener)));
        let progress_listener = Arc::clone(&listener);
        let handicap = limits.level.handicap();
        let mut private = handicap.and_then(|_| Tables::for_level());
        let (tables, legacies, threads) = match &mut private {
            Some(tables) => (tables, Arc::default(), 1),
            None => (&mut self.tables, Arc::clone(&self.legacies), self.options.threads),
        };
        let side = position.turn().index();
        let search = Arc::new(Search::new(Task {
            position: *position,
            focus,
            weights: self.options.weights.clone(),
            legacy: legacies.lock()[side].clone(),
            memory: tables.memory(),
            cache: tables.cache(),
            meter: Arc::clone(&meter),
            seed: self.options.seed,
            error: handicap.map_or(0, |handicap| handicap.error),
            on_progress: Box::new(move |report| {
                if let Some(listener) = &*progress_listener.lock() {
                    listener(Event::Progress(report));
                }
            }),
        }));
        let (worker, finisher, simd) = (Arc::clone(&search), Arc::clone(&search), self.simd);
        let finish = move || {
            legacies.lock()[side] = finisher.legacy();
            let report = finisher.report();
            listener.lock().take().into_iter().for_each(|listener| listener(Event::Finished(report.clone())));
        };
        (
            search,
            self.job.insert(Job::spawn(&self.pool, threads, meter, move |thread| worker.work(simd, thread), finish)),
        )
    }

    /// Makes way for new work, whose clock is already running meanwhile.
    fn begin(&mut self, position: &Position, limits: Limits) -> Arc<Meter> {
        let started = Instant::now();
        self.halt();
        Arc::new(Meter::new(limits.budget(position, self.options.overhead), started))
    }

    /// Ends any search, and waits until its threads have left the tables.
    fn halt(&mut self) {
        if let Some(job) = self.job.take() {
            job.stop();
            job.wait();
        }
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.stop();
    }
}

#[cfg(test)]
mod tests;
