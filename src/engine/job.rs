//! Work that runs in the background, on every thread of a pool.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

use parking_lot::{Condvar, Mutex};
use rayon::ThreadPool;

use crate::sys::Meter;

/// A handle on the running work.
pub struct Job {
    meter: Arc<Meter>,
    working: Mutex<usize>,
    idle: Condvar,
}

impl Job {
    /// Calls `work` with the number of each of the first `threads`, and `finish` as soon as one of them returns. `work`
    /// must heed `meter`.
    pub fn spawn(
        pool: &ThreadPool,
        threads: usize,
        meter: Arc<Meter>,
        work: impl Fn(usize) + Send + Sync + 'static,
        finish: impl FnOnce() + Send + 'static,
    ) -> Arc<Job> {
        let job = Arc::new(Job { meter, working: Mutex::new(threads), idle: Condvar::new() });
        let (shared, finish) = (Arc::clone(&job), Mutex::new(Some(finish)));
        // A broadcast, since a parallel iterator does not promise that its items run at once.
        pool.spawn_broadcast(move |context| {
            if context.index() >= threads {
                return;
            }
            // A bug in the search should cost a weaker move, not the game.
            if catch_unwind(AssertUnwindSafe(|| work(context.index()))).is_err() {
                log::error!("a search thread failed; what has been found so far stands");
            }
            // The first thread out answers for all: the others may be waiting for a core.
            shared.stop();
            let finish = finish.lock().take();
            finish.into_iter().for_each(|finish| finish());
            *shared.working.lock() -= 1;
            shared.idle.notify_all();
        });
        job
    }

    pub fn stop(&self) {
        self.meter.stop();
    }

    /// Blocks until every thread has finished.
    pub fn wait(&self) {
        self.idle.wait_while(&mut self.working.lock(), |working| *working > 0);
    }

    /// Blocks for at most `time`, and says whether every thread has finished.
    pub fn wait_for(&self, time: Duration) -> bool {
        let mut working = self.working.lock();
        self.idle.wait_while_for(&mut working, |working| *working > 0, time);
        *working == 0
    }
}
