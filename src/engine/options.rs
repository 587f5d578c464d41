//! The settings that outlast a search, and the resources that they call for.

use std::time::Duration;

use super::Book;
use crate::eval::Weights;
use crate::sys::{self, MAX_THREADS, Pool};

/// An engine's settings.
///
/// ```
/// use otrera::engine::{Engine, Options};
///
/// let mut options = Options::default();
/// (options.threads, options.hash_mb) = (1, 16);
/// assert_eq!(Engine::new(options)?.options().threads, 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Threads that search. The default is one for each core.
    pub threads: usize,
    /// Megabytes of hash tables, half for the search and half for the solver.
    pub hash_mb: usize,
    /// What each move costs on the clock beyond the thinking, in pipes, networks and the controller.
    pub overhead: Duration,
    /// Chooses between moves that look equally good.
    pub seed: u64,
    /// The networks that evaluate positions.
    pub weights: Weights,
    /// It is used only when a search has a clock, at the level `max`.
    pub book: Book,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            threads: sys::available_threads(),
            hash_mb: 64,
            overhead: Duration::from_millis(10),
            seed: 0,
            weights: Weights::default(),
            book: Book::default(),
        }
    }
}

/// Why options cannot be put into force.
///
/// ```
/// use otrera::engine::{Engine, EngineError, Options};
///
/// let mut options = Options::default();
/// options.threads = 0;
/// assert!(matches!(Engine::new(options), Err(EngineError::ThreadCount)));
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum EngineError {
    /// There are no threads, or too many.
    #[error("threads must be from 1 to {MAX_THREADS}")]
    ThreadCount,
    /// The system refuses to start the threads.
    #[error("cannot start the search threads: {0}")]
    Threads(String),
    /// The system refuses the memory.
    #[error("cannot allocate {0} MB for the hash table")]
    Hash(usize),
}

impl Options {
    pub(super) fn pool(&self) -> Result<Pool, EngineError> {
        if !(1..=MAX_THREADS).contains(&self.threads) {
            return Err(EngineError::ThreadCount);
        }
        Pool::new(self.threads).map_err(EngineError::Threads)
    }
}
