//! A search that runs in the background, on every thread of a pool.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use parking_lot::{Condvar, Mutex};
use rayon::ThreadPool;

use crate::cpu::Simd;
use crate::search::{Report, Search};

/// News from a running search.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Event {
    /// An iteration is finished.
    Progress(Report),
    /// The search is over.
    Finished(Report),
}

type Listener = Box<dyn Fn(Event) + Send + Sync>;

pub struct Job {
    search: Search,
    working: Mutex<usize>,
    idle: Condvar,
}

impl Job {
    pub fn spawn(
        pool: &ThreadPool,
        simd: Simd,
        search: impl FnOnce(Box<dyn Fn(Report) + Send + Sync>) -> Search,
        listener: impl Fn(Event) + Send + Sync + 'static,
    ) -> Arc<Job> {
        // Taken out for the last event, so that a slow thread cannot report progress after it.
        let listener: Arc<Mutex<Option<Listener>>> = Arc::new(Mutex::new(Some(Box::new(listener))));
        let progress_listener = Arc::clone(&listener);
        let search = search(Box::new(move |report| {
            if let Some(listener) = &*progress_listener.lock() {
                listener(Event::Progress(report));
            }
        }));
        let job = Arc::new(Job { search, working: Mutex::new(pool.current_num_threads()), idle: Condvar::new() });
        let shared = Arc::clone(&job);
        // A broadcast, since a parallel iterator does not promise that its items run at once.
        pool.spawn_broadcast(move |_| {
            // A bug in the search should cost a weaker move, not the game.
            if catch_unwind(AssertUnwindSafe(|| shared.search.work(simd))).is_err() {
                log::error!("a search thread failed; the best move so far stands");
            }
            // The first thread out answers for all: the others may be waiting for a core.
            shared.stop();
            let report = shared.search.report();
            let last_listener = listener.lock().take();
            if let Some(listener) = last_listener {
                listener(Event::Finished(report));
            }
            *shared.working.lock() -= 1;
            shared.idle.notify_all();
        });
        job
    }

    pub fn stop(&self) {
        self.search.meter.stop();
    }

    /// Blocks until every thread has finished.
    pub fn wait(&self) -> Report {
        self.idle.wait_while(&mut self.working.lock(), |working| *working > 0);
        self.search.report()
    }
}
