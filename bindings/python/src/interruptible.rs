//! Running an engine without the GIL, so that other threads go on and Ctrl-C stops it.

use std::ops::ControlFlow;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, TryLockError};
use std::thread;
use std::time::Duration;

use otrera::engine::{Engine, Options};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::errors::invalid;

const SIGNAL_INTERVAL: Duration = Duration::from_millis(20);
const LOCK_INTERVAL: Duration = Duration::from_millis(1);
/// A review counts regions on the thread that asks for it.
const STACK_BYTES: usize = 32 << 20;

/// Breaks once the work is no longer wanted.
pub type Watch<'a> = &'a (dyn Fn() -> ControlFlow<()> + Sync);

/// Python's threads take turns with it.
pub struct SharedEngine(Mutex<Owned>);

struct Owned {
    /// It is taken only to be dropped.
    engine: Option<Engine>,
    process: u32,
}

impl Drop for Owned {
    /// A forked process has none of the engine's threads, and could wait for them for ever.
    fn drop(&mut self) {
        if self.process != std::process::id() {
            std::mem::forget(self.engine.take());
        }
    }
}

impl Owned {
    fn new(options: Options) -> PyResult<Owned> {
        Ok(Owned { engine: Some(Engine::new(options).map_err(invalid)?), process: std::process::id() })
    }

    fn engine(&mut self) -> &mut Engine {
        self.engine.as_mut().expect("it is there until the drop")
    }
}

impl SharedEngine {
    pub fn new(options: Options) -> PyResult<SharedEngine> {
        Ok(SharedEngine(Mutex::new(Owned::new(options)?)))
    }

    /// If a signal's handler raises an exception, `work` is stopped, and that is the result.
    pub fn run<T: Send>(&self, py: Python, work: impl FnOnce(&mut Engine, Watch) -> T + Send) -> PyResult<T> {
        let mut owned = self.lock(py)?;
        if owned.process != std::process::id() {
            *owned = Owned::new(owned.engine().options().clone())?;
        }
        let (engine, caller) = (owned.engine(), thread::current());
        let (stop, is_stopped, is_done) = (engine.stop_handle(), AtomicBool::new(false), AtomicBool::new(false));
        let watch = || if is_stopped.load(Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
        stop.reset();
        thread::scope(|scope| {
            let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || {
                let result = work(engine, &watch);
                is_done.store(true, Relaxed);
                caller.unpark();
                result
            })?;
            let mut signals = Ok(());
            while signals.is_ok() && !is_done.load(Relaxed) && !worker.is_finished() {
                py.detach(|| thread::park_timeout(SIGNAL_INTERVAL));
                signals = py.check_signals();
            }
            is_stopped.store(true, Relaxed);
            stop.stop();
            let result = py.detach(|| worker.join());
            signals.and(result.map_err(|_| PyRuntimeError::new_err("the engine failed; stderr has the cause")))
        })
    }

    fn lock(&self, py: Python) -> PyResult<MutexGuard<'_, Owned>> {
        loop {
            match self.0.try_lock() {
                Ok(owned) => return Ok(owned),
                Err(TryLockError::Poisoned(poisoned)) => return Ok(poisoned.into_inner()),
                Err(TryLockError::WouldBlock) => py.detach(|| thread::sleep(LOCK_INTERVAL)),
            }
            py.check_signals()?;
        }
    }
}
