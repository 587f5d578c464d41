//! The thread pool on which searches run.

/// The most threads that one engine runs.
pub const MAX_THREADS: usize = 512;

/// Enough for the deepest recursion on the largest board. Only the pages that are used become resident.
const STACK_BYTES: usize = 32 << 20;

/// The cores that this process may use.
pub fn available_threads() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS)
}

#[cfg(not(target_family = "wasm"))]
pub fn rayon_pool(threads: usize) -> Result<rayon::ThreadPool, rayon::ThreadPoolBuildError> {
    let builder = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES);
    builder.thread_name(|index| format!("search-{index}")).build()
}

/// Each engine has its own pool, because a broadcast on rayon's global one would wait for the host program's work.
#[cfg(not(target_family = "wasm"))]
pub struct Pool(rayon::ThreadPool);

#[cfg(not(target_family = "wasm"))]
impl Pool {
    pub fn new(threads: usize) -> Result<Pool, String> {
        rayon_pool(threads).map(Pool).map_err(|error| error.to_string())
    }

    pub fn threads(&self) -> usize {
        self.0.current_num_threads()
    }

    /// Calls `work` in the background on every thread at once, with the thread's number.
    pub fn broadcast(&self, work: impl Fn(usize) + Send + Sync + 'static) {
        self.0.spawn_broadcast(move |context| work(context.index()));
    }
}

/// WebAssembly cannot start threads, so there the work is done on the caller's.
#[cfg(target_family = "wasm")]
pub struct Pool;

#[cfg(target_family = "wasm")]
impl Pool {
    pub fn new(threads: usize) -> Result<Pool, String> {
        (threads == 1).then_some(Pool).ok_or("WebAssembly has only one".to_owned())
    }

    pub fn threads(&self) -> usize {
        1
    }

    pub fn broadcast(&self, work: impl Fn(usize)) {
        work(0);
    }
}
