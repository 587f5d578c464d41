//! Work that runs in the background on the threads of a pool, and what happens when it panics.
//!
//! In a game, a bug should cost a weaker move and not the game, so a panic is caught, logged and recorded. In tests and
//! debug builds it is then raised again on the caller's thread.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use parking_lot::{Condvar, Mutex};

use crate::sys::{Pool, SharedCounter};

/// A handle on the running work.
pub struct Job {
    counter: Arc<SharedCounter>,
    working: Mutex<usize>,
    idle: Condvar,
    panic: OnceLock<String>,
}

impl Job {
    /// Calls `work` with the number of each of the first `threads`, and `finish` as soon as one of them returns. `work`
    /// must return soon after `counter` is stopped.
    pub fn spawn(
        pool: &Pool,
        threads: usize,
        counter: Arc<SharedCounter>,
        work: impl Fn(&Job, usize) + Send + Sync + 'static,
        finish: impl FnOnce(&Job) + Send + 'static,
    ) -> Arc<Job> {
        let job = Arc::new(Job { counter, working: Mutex::new(threads), idle: Condvar::new(), panic: OnceLock::new() });
        let (shared, finish) = (Arc::clone(&job), Mutex::new(Some(finish)));
        pool.broadcast(move |thread| {
            if thread >= threads {
                return;
            }
            shared.catch(|| work(&shared, thread));
            // The first thread to finish gives the answer, since the others may be waiting for a core.
            shared.stop();
            let finish = finish.lock().take();
            finish.and_then(|finish| shared.catch(|| finish(&shared)));
            *shared.working.lock() -= 1;
            shared.idle.notify_all();
        });
        job
    }

    /// Runs `work`, and returns `None` if it panics.
    pub fn catch<T>(&self, work: impl FnOnce() -> T) -> Option<T> {
        let record = |payload: Box<dyn std::any::Any + Send>| {
            let text = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref().copied());
            let message = format!("the search panicked: {}", text.unwrap_or("no message"));
            log::error!("{message}");
            self.panic.get_or_init(|| message);
        };
        catch_unwind(AssertUnwindSafe(work)).map_err(record).ok()
    }

    /// The message of the first panic so far.
    pub fn panic(&self) -> Option<&str> {
        self.panic.get().map(String::as_str)
    }

    pub fn raise_panic_if_debugging(&self) {
        if let Some(message) = self.panic().filter(|_| cfg!(any(test, debug_assertions)) && !std::thread::panicking()) {
            panic!("{message}");
        }
    }

    pub fn stop(&self) {
        self.counter.stop();
    }

    /// Blocks until every thread has finished.
    pub fn wait(&self) {
        self.idle.wait_while(&mut self.working.lock(), |working| *working > 0);
    }

    /// Blocks for at most `time`, and says whether every thread has finished.
    pub fn wait_for(&self, time: Duration) -> bool {
        let mut working = self.working.lock();
        // A timed wait reads the system's clock, which WebAssembly lacks. There the work is always done by now.
        *working == 0 || !self.idle.wait_while_for(&mut working, |working| *working > 0, time).timed_out()
    }
}
