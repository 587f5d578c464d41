//! Ctrl-C that lets the work in hand end in good order.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;

use indicatif::ProgressBar;

use super::warn;

/// The status with which shells report an interrupt.
const INTERRUPTED: i32 = 130;

#[derive(Default)]
pub struct Interrupt {
    raised: AtomicBool,
    deferring: AtomicBool,
}

impl Interrupt {
    /// From now on, the first Ctrl-C during [`Interrupt::defer`] is noted, and `on_first` is called. Any
    /// other ends the process.
    pub fn catch(on_first: impl Fn() + Send + 'static) -> anyhow::Result<Arc<Interrupt>> {
        let interrupt = Arc::new(Interrupt::default());
        let shared = Arc::clone(&interrupt);
        ctrlc::set_handler(move || {
            let is_deferred = shared.deferring.load(SeqCst);
            if shared.raised.swap(true, SeqCst) || !is_deferred {
                std::process::exit(INTERRUPTED);
            }
            on_first();
        })?;
        Ok(interrupt)
    }

    /// As [`Interrupt::catch`], with a notice above the bar of a match.
    pub fn between_games(bar: &ProgressBar) -> anyhow::Result<Arc<Interrupt>> {
        let bar = bar.clone();
        Interrupt::catch(move || bar.suspend(|| warn("finishing the running games; Ctrl-C again drops them")))
    }

    pub fn defer<T>(&self, work: impl FnOnce() -> T) -> T {
        self.deferring.store(true, SeqCst);
        let result = work();
        self.deferring.store(false, SeqCst);
        result
    }

    pub fn is_raised(&self) -> bool {
        self.raised.load(SeqCst)
    }
}
