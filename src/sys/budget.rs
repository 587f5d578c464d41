//! How much a search may spend, and the stop flag that its threads share.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

/// The time for one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeBudget {
    /// After this, no deeper search is begun.
    pub soft: Duration,
    /// At this, the search stops wherever it is.
    pub hard: Duration,
}

impl TimeBudget {
    pub fn exactly(time: Duration) -> TimeBudget {
        TimeBudget { soft: time, hard: time }
    }

    pub fn min(self, other: TimeBudget) -> TimeBudget {
        TimeBudget { soft: self.soft.min(other.soft), hard: self.hard.min(other.hard) }
    }
}

/// The first limit to be reached ends the search. With none, it runs until it is stopped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Budget {
    pub time: Option<TimeBudget>,
    pub nodes: Option<u64>,
    pub depth: Option<u32>,
}

impl Budget {
    /// A part of the time and the nodes, if either is limited.
    pub fn share(self, percent: u32) -> Option<Budget> {
        let time = self.time.map(|time| TimeBudget::exactly(time.soft.saturating_mul(percent) / 100));
        let nodes = self.nodes.map(|nodes| nodes / 100 * u64::from(percent));
        (time.is_some() || nodes.is_some()).then_some(Budget { time, nodes, depth: None })
    }
}

/// Says how long some work has been running. The caller supplies it, so the search needs no clock of its own.
pub type Timer = Arc<dyn Fn() -> Duration + Send + Sync>;

/// Starts a timer on the system's clock, or in WebAssembly the browser's.
pub fn start_timer() -> Timer {
    let started = web_time::Instant::now();
    Arc::new(move || started.elapsed())
}

/// The nodes that all threads have spent of one budget, and the flag that stops them.
pub struct SharedCounter {
    budget: Budget,
    timer: Timer,
    nodes: AtomicU64,
    stopped: AtomicBool,
    whole: Option<Arc<SharedCounter>>,
}

impl SharedCounter {
    /// For work that is limited by nodes alone.
    pub fn untimed(nodes: Option<u64>) -> SharedCounter {
        let (budget, timer) = (Budget { nodes, ..Budget::default() }, Arc::new(Duration::default));
        SharedCounter { budget, timer, nodes: AtomicU64::new(0), stopped: AtomicBool::new(false), whole: None }
    }

    /// A counter for one part of the work. It counts towards this one and stops with it, but can also stop alone.
    pub fn part(self: &Arc<SharedCounter>, budget: Budget) -> Arc<SharedCounter> {
        self.timed_part(budget, Arc::clone(&self.timer))
    }

    pub fn timed_part(self: &Arc<SharedCounter>, budget: Budget, timer: Timer) -> Arc<SharedCounter> {
        Arc::new(SharedCounter { budget, timer, whole: Some(Arc::clone(self)), ..SharedCounter::untimed(None) })
    }

    pub fn budget(&self) -> Budget {
        self.budget
    }

    pub fn elapsed(&self) -> Duration {
        (self.timer)()
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }

    pub fn resume(&self) {
        self.stopped.store(false, Relaxed);
    }

    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Relaxed) || self.whole.as_ref().is_some_and(|whole| whole.is_stopped())
    }

    /// Counts `nodes`, and stops every thread if they or the time have run out.
    fn spend(&self, nodes: u64) {
        self.whole.iter().for_each(|whole| whole.spend(nodes));
        let total = self.nodes.fetch_add(nodes, Relaxed) + nodes;
        if self.budget.nodes.is_some_and(|limit| total >= limit)
            || self.budget.time.is_some_and(|time| self.elapsed() >= time.hard)
        {
            self.stop();
        }
    }
}

/// The budget ran out, and whatever was being computed is void.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;

pub type OrStopped<T> = Result<T, Stopped>;

/// One thread's nodes, added to the shared counter in lots so that threads seldom touch it or read the clock.
pub struct LocalCounter<'a> {
    counter: &'a SharedCounter,
    reported: u64,
    unreported: u64,
}

impl<'a> LocalCounter<'a> {
    /// Some tens of microseconds of work on the tuned path, and about a millisecond on the slowest.
    const LOT: u64 = 512;

    pub fn new(counter: &'a SharedCounter) -> LocalCounter<'a> {
        LocalCounter { counter, reported: 0, unreported: 0 }
    }

    /// Counts nodes, and now and then checks the budget.
    #[inline(always)]
    pub fn count(&mut self, nodes: usize) -> Result<(), Stopped> {
        self.unreported += nodes as u64;
        if self.unreported >= LocalCounter::LOT { self.check() } else { Ok(()) }
    }

    /// Brings the counter up to date, and checks the budget now.
    pub fn check(&mut self) -> Result<(), Stopped> {
        self.reported += self.unreported;
        self.counter.spend(std::mem::take(&mut self.unreported));
        if self.is_stopped() { Err(Stopped) } else { Ok(()) }
    }

    /// All that this thread has counted.
    pub fn total(&self) -> u64 {
        self.reported + self.unreported
    }

    pub fn is_stopped(&self) -> bool {
        self.counter.is_stopped()
    }
}

impl Drop for LocalCounter<'_> {
    fn drop(&mut self) {
        self.counter.spend(self.unreported);
    }
}
