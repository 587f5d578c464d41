//! The private thread pool on which searches run.

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

/// The most threads that one engine runs.
pub const MAX_THREADS: usize = 512;

/// Room for the deepest recursion on the largest board. Only the pages that are used become resident.
const STACK_BYTES: usize = 32 << 20;

/// The cores that this process may use.
pub fn available_threads() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS)
}

/// A pool of our own, because a broadcast on the global one would wait for the host program's work.
pub fn pool(threads: usize) -> Result<ThreadPool, ThreadPoolBuildError> {
    ThreadPoolBuilder::new()
        .num_threads(threads)
        .stack_size(STACK_BYTES)
        .thread_name(|index| format!("search-{index}"))
        .build()
}
