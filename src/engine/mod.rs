//! The engine, which runs the search and the solver on its threads.
//!
//! ```
//! use otrera::engine::{Engine, Limits, Options};
//! use otrera::game::Position;
//!
//! let mut engine = Engine::new(Options::default())?;
//! let position = Position::default();
//! let limits = Limits::depth(3);
//! let best = engine.search(&position, limits).best().expect("the start has moves");
//! assert!(position.play(best).is_ok());
//! # Ok::<(), otrera::engine::EngineError>(())
//! ```

pub(crate) mod analysis;
mod book;
mod job;
mod level;
mod limits;
pub(crate) mod openings;
mod options;
mod player;
mod settings;
mod solving;
mod stop;
mod tables;
#[doc(hidden)]
pub mod workload;

use std::sync::Arc;

use parking_lot::Mutex;

pub use self::analysis::{AssessedLine, Cost, Mark, MoveReview, Review};
pub(crate) use self::book::BookEntry;
pub use self::book::{Book, BookError};
use self::job::Job;
pub use self::level::Level;
pub use self::limits::Limits;
pub use self::options::{EngineError, Options};
pub(crate) use self::player::Player;
pub(crate) use self::settings::{Setting, Settings};
pub use self::stop::StopHandle;
use self::tables::Tables;
pub(crate) use crate::eval::{MOVE_VALUE, TerritoryMap};
pub use crate::eval::{Weights, WeightsError};
pub use crate::game::Clock;
use crate::game::Position;
#[cfg(feature = "tune")]
pub(crate) use crate::search::TUNABLES;
use crate::search::{self, CarriedProof, Search, Task};
pub use crate::search::{Forecast, Report, Score, Variation};
pub(crate) use crate::search::{MAX_LINES, MAX_PLIES, SearchRequest};
#[cfg(test)]
pub(crate) use crate::solver::brute_force;
pub use crate::solver::{Bounds, Count, Solution, adjudicate};
pub(crate) use crate::solver::{Journal, MarginBounds, Note, active_areas, certain_result, count, is_separated};
pub(crate) use crate::sys::MAX_THREADS;
use crate::sys::{Pool, SharedCounter, Simd, Timer, start_timer};

/// A move from the book is searched this deeply, only to give its report a score and a line.
const BOOK_DEPTH: u32 = 3;

/// News from a running search.
///
/// ```
/// use otrera::engine::{Engine, Event, Limits, Options};
///
/// let mut engine = Engine::new(Options::default())?;
/// let (sender, events) = std::sync::mpsc::channel();
/// engine.start(&Default::default(), Limits::default(), move |event| _ = sender.send(event));
/// assert!(matches!(events.recv()?, Event::Progress(_)));
/// engine.stop();
/// assert!(matches!(events.iter().last(), Some(Event::Finished(_))));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Event {
    /// An iteration is finished.
    Progress(Report),
    /// The search is over.
    Finished(Report),
}

/// Works on one position at a time on its own threads, and remembers what it learns until the next game.
///
/// A panic in a search or a listener is caught and logged, and the search still answers with a legal move. A debug
/// build then raises the panic again on the caller's thread. WebAssembly has no threads, so there every search runs on
/// the caller's, and [`Engine::start`] returns only when it is over.
///
/// ```
/// use otrera::engine::{Engine, Options};
///
/// // White has three squares to itself, and Black has one.
/// let engine = Engine::new(Options::default())?;
/// assert!(engine.evaluate(&"Q3*q1 w".parse()?).value() > 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Engine {
    options: Options,
    simd: Simd,
    pool: Pool,
    tables: Tables,
    /// One for each colour.
    carried_proofs: Arc<Mutex<[CarriedProof; 2]>>,
    /// It counts the new games, so that a match does not repeat one opening from the book.
    games: u64,
    job: Option<Arc<Job>>,
    /// Every search's counter is a part of this one, so stopping it stops them all.
    all_work: Arc<SharedCounter>,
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
        let (carried_proofs, all_work) = (Arc::default(), Arc::new(SharedCounter::untimed(None)));
        Ok(Engine { options, simd: Simd::active(), pool, tables, carried_proofs, games: 0, job: None, all_work })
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
        self.carried_proofs = Arc::default();
        self.games += 1;
    }

    /// Ends any search and begins another in the background.
    ///
    /// `listener` is called on the search's threads and should return quickly. Its last call is [`Event::Finished`],
    /// which may come after the engine is dropped. It must not wait for a thread that is calling the engine.
    /// With no limits the search runs until it is stopped or has nothing left to learn, which is how to ponder.
    pub fn start(&mut self, position: &Position, limits: Limits, listener: impl Fn(Event) + Send + Sync + 'static) {
        self.start_with(position, limits, SearchRequest::BEST, listener);
    }

    /// Asks the search to finish now, without waiting for it.
    pub fn stop(&self) {
        if let Some(job) = &self.job {
            job.stop();
        }
    }

    /// A handle with which another thread can stop this engine.
    pub fn stop_handle(&self) -> StopHandle {
        StopHandle(Arc::clone(&self.all_work))
    }

    /// Whether a [`StopHandle`] has stopped it.
    #[cfg(any(feature = "web", feature = "site"))]
    pub(crate) fn is_stopped(&self) -> bool {
        self.all_work.is_stopped()
    }

    /// The message of a panic in the latest search, which then answered with the best legal move that it had.
    pub(crate) fn panic(&self) -> Option<&str> {
        self.job.as_ref()?.panic()
    }

    /// The static evaluation of a position, with no search, for the side to move.
    pub fn evaluate(&self, position: &Position) -> Score {
        Score::of_position(self.options.weights.evaluator(self.simd, position), position)
    }

    /// Searches until a limit is reached.
    pub fn search(&mut self, position: &Position, limits: Limits) -> Report {
        self.search_with(position, limits, SearchRequest::BEST)
    }

    /// Searches for the best `lines` moves, which [`Report::variations`] then lists. `lines` is kept from 1 to 100.
    pub fn search_lines(&mut self, position: &Position, limits: Limits, lines: usize) -> Report {
        self.search_with(position, limits, SearchRequest::analysis(lines.clamp(1, MAX_LINES)))
    }

    pub(crate) fn search_with(&mut self, position: &Position, limits: Limits, request: SearchRequest) -> Report {
        self.search_and_report(position, limits, request, |_| {})
    }

    pub(crate) fn search_and_report(
        &mut self,
        position: &Position,
        limits: Limits,
        request: SearchRequest,
        listener: impl Fn(Event) + Send + Sync + 'static,
    ) -> Report {
        let search = self.start_with(position, limits, request, listener);
        let job = self.job.as_ref().expect("it has just been started");
        job.wait();
        let report = final_report(&search, job);
        job.raise_panic_if_debugging();
        report
    }

    pub(crate) fn start_with(
        &mut self,
        position: &Position,
        limits: Limits,
        request: SearchRequest,
        listener: impl Fn(Event) + Send + Sync + 'static,
    ) -> Arc<Search> {
        // The first look into the book has to read it, and that is on the clock too.
        let timer = start_timer();
        let (limits, request) = self.by_the_book(position, limits, request);
        let counter = self.begin(position, limits, timer);
        // Taken out for the last event, so that a slow thread cannot report progress after it.
        let listener = Arc::new(Mutex::new(Some(listener)));
        let progress_listener = Arc::clone(&listener);
        let handicap = limits.level.handicap();
        let mut private = handicap.and_then(|_| Tables::for_level());
        let (tables, carried_proofs, threads) = match &mut private {
            Some(tables) => (tables, Arc::default(), 1),
            None => (&mut self.tables, Arc::clone(&self.carried_proofs), self.pool.threads()),
        };
        let side = position.turn().index();
        let search = Arc::new(Search::new(Task {
            position: *position,
            // A level's errors decide the order of its lines.
            request: SearchRequest { is_analysis: request.is_analysis && handicap.is_none(), ..request },
            weights: self.options.weights.clone(),
            carried_proof: carried_proofs.lock()[side].clone(),
            transpositions: tables.transpositions(),
            move_lists: tables.move_lists(),
            corrections: tables.corrections(),
            solver_table: tables.solver_table(),
            counter: Arc::clone(&counter),
            seed: self.options.seed,
            errors: handicap.map(|handicap| handicap.errors).unwrap_or_default(),
            on_progress: Box::new(move |report| {
                if let Some(listener) = &*progress_listener.lock() {
                    listener(Event::Progress(report));
                }
            }),
        }));
        let (running, finished, simd, position) = (Arc::clone(&search), Arc::clone(&search), self.simd, *position);
        let finish = move |job: &Job| {
            carried_proofs.lock()[side] = job.catch(|| finished.carried_proof()).unwrap_or_default();
            let report = final_report(&finished, job);
            log::info!("{}: {}, in {position}", position.turn(), report.summary());
            if let Some(listener) = listener.lock().take() {
                listener(Event::Finished(report));
            }
        };
        let work = move |job: &Job, thread| {
            // If the solver panics, the search can still find a good move.
            job.catch(|| running.solve(simd, thread));
            search::run(&running, simd);
        };
        self.job = Some(Job::spawn(&self.pool, threads, counter, work, finish));
        search
    }

    /// Narrows a search to the book's move, if there is a clock to save and the best move is all that is wanted.
    fn by_the_book(&self, position: &Position, limits: Limits, request: SearchRequest) -> (Limits, SearchRequest) {
        let is_in_play = limits.clock.is_some() && limits.level == Level::Max && request == SearchRequest::BEST;
        match is_in_play.then(|| self.options.book.choose(position, self.options.seed, self.games)).flatten() {
            Some(mv) => (
                Limits { depth: Some(limits.depth.unwrap_or(BOOK_DEPTH).min(BOOK_DEPTH)), ..limits },
                SearchRequest::among(vec![mv]),
            ),
            None => (limits, request),
        }
    }

    /// Ends the previous work and returns the counter for the next. The wait counts against the new work's time.
    fn begin(&mut self, position: &Position, limits: Limits, timer: Timer) -> Arc<SharedCounter> {
        self.halt();
        self.all_work.timed_part(limits.budget(position, self.options.overhead), timer)
    }

    /// Ends any search, and waits until its threads have left the tables.
    fn halt(&mut self) {
        if let Some(job) = self.job.take() {
            job.stop();
            job.wait();
            job.raise_panic_if_debugging();
        }
    }
}

fn final_report(search: &Search, job: &Job) -> Report {
    job.catch(|| search.report()).unwrap_or_else(|| search.bare_report())
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.stop();
        self.job.iter().for_each(|job| job.raise_panic_if_debugging());
    }
}

#[cfg(test)]
mod tests;
