//! The one facade over the search: options, starting, stopping and progress.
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

mod job;
mod limits;
mod options;

use std::sync::Arc;
use std::time::Instant;

use rayon::ThreadPool;

pub use self::job::Event;
use self::job::Job;
pub use self::limits::Limits;
pub use self::options::{EngineError, Options};
pub(crate) use crate::cpu::MAX_THREADS;
use crate::cpu::Simd;
pub(crate) use crate::eval::Territory;
use crate::game::Position;
pub use crate::limits::Clock;
use crate::limits::Meter;
pub(crate) use crate::search::MAX_PLIES;
use crate::search::{Memory, Search};
pub use crate::search::{Report, Score};
use crate::table::Table;

/// Searches one position at a time on its own threads, and remembers what it learns until the next game.
pub struct Engine {
    options: Options,
    simd: Simd,
    pool: ThreadPool,
    table: Arc<Table>,
    /// How many searches have used the table since it was empty.
    searches: u32,
    job: Option<Arc<Job>>,
}

impl Engine {
    /// Starts the threads and reserves the table.
    pub fn new(options: Options) -> Result<Engine, EngineError> {
        let (pool, table) = (options.pool()?, Arc::new(options.table()?));
        Ok(Engine { options, simd: Simd::active(), pool, table, searches: 0, job: None })
    }

    /// The options in force.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Ends any search and changes the options. After an error, all of them are as they were.
    pub fn set_options(&mut self, options: Options) -> Result<(), EngineError> {
        let pool = (options.threads != self.options.threads).then(|| options.pool()).transpose()?;
        let table = (options.hash_mb != self.options.hash_mb).then(|| options.table()).transpose()?;
        self.halt();
        if let Some(pool) = pool {
            self.pool = pool;
        }
        if let Some(table) = table {
            (self.table, self.searches) = (Arc::new(table), 0);
        }
        self.options = options;
        Ok(())
    }

    /// Ends any search and forgets all that was learned.
    pub fn new_game(&mut self) {
        self.halt();
        if std::mem::take(&mut self.searches) > 0 {
            self.table.clear();
        }
    }

    /// Ends any search and begins another in the background.
    ///
    /// `listener` is called on the search's threads and should return quickly. Its last call is [`Event::Finished`].
    /// With no limits the search runs until it is stopped or has nothing left to learn, which is how to ponder.
    pub fn start(&mut self, position: &Position, limits: Limits, listener: impl Fn(Event) + Send + Sync + 'static) {
        let started = Instant::now();
        self.halt();
        self.searches = self.searches.saturating_add(1);
        let memory = Memory::new(Arc::clone(&self.table), self.searches);
        let meter = Meter::new(limits.budget(position, self.options.overhead), started);
        let search = |on_progress| Search::new(*position, memory, meter, self.options.seed, on_progress);
        self.job = Some(Job::spawn(&self.pool, self.simd, search, listener));
    }

    /// Asks the search to finish now, without waiting for it.
    pub fn stop(&self) {
        if let Some(job) = &self.job {
            job.stop();
        }
    }

    /// Searches until a limit is reached.
    pub fn search(&mut self, position: &Position, limits: Limits) -> Report {
        self.start(position, limits, |_| {});
        self.job.take().expect("a search was just started").wait()
    }

    /// Ends any search, and waits until its threads have left the table.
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
