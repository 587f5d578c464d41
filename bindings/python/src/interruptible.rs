//! Running an engine without the GIL, so that other threads go on and Ctrl-C stops it.

use std::ops::ControlFlow;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, TryLockError};
use std::thread;
use std::time::Duration;

use otrera::engine::{Engine, Options, StopHandle};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::errors::invalid;

const SIGNAL_INTERVAL: Duration = Duration::from_millis(20);
const LOCK_INTERVAL: Duration = Duration::from_millis(1);
/// A review counts regions on the thread that asks for it.
const STACK_BYTES: usize = 32 << 20;

/// Breaks once the work is no longer wanted.
pub type Watch<'a> = &'a (dyn Fn() -> ControlFlow<()> + Sync);

/// Python's threads take turns with it. A forked process has none of its threads, and so starts another.
pub struct SharedEngine {
    options: Options,
    /// It is locked only with the GIL, and so never at a fork.
    current: Mutex<Arc<Running>>,
}

struct Running {
    process: u32,
    engine: Mutex<Engine>,
    stop: StopHandle,
    is_stopped: AtomicBool,
}

impl Running {
    fn new(options: &Options) -> PyResult<Arc<Running>> {
        let (engine, process) = (Engine::new(options.clone()).map_err(invalid)?, std::process::id());
        Ok(Arc::new(Running {
            process,
            stop: engine.stop_handle(),
            engine: Mutex::new(engine),
            is_stopped: false.into(),
        }))
    }

    /// To drop one from before a fork could wait for its threads for ever.
    fn leak_if_inherited(self: &Arc<Running>) -> bool {
        let is_inherited = self.process != std::process::id();
        if is_inherited {
            std::mem::forget(Arc::clone(self));
        }
        is_inherited
    }

    fn stop(&self) {
        self.is_stopped.store(true, SeqCst);
        self.stop.stop();
    }

    fn lock(&self, py: Python) -> PyResult<MutexGuard<'_, Engine>> {
        loop {
            match self.engine.try_lock() {
                Ok(engine) => return Ok(engine),
                Err(TryLockError::Poisoned(poisoned)) => return Ok(poisoned.into_inner()),
                Err(TryLockError::WouldBlock) => py.detach(|| thread::sleep(LOCK_INTERVAL)),
            }
            py.check_signals()?;
        }
    }
}

impl Drop for SharedEngine {
    fn drop(&mut self) {
        self.current.get_mut().unwrap_or_else(PoisonError::into_inner).leak_if_inherited();
    }
}

impl SharedEngine {
    pub fn new(options: Options) -> PyResult<SharedEngine> {
        Ok(SharedEngine { current: Mutex::new(Running::new(&options)?), options })
    }

    fn running(&self) -> PyResult<Arc<Running>> {
        let mut current = self.current.lock().unwrap_or_else(PoisonError::into_inner);
        if current.leak_if_inherited() {
            *current = Running::new(&self.options)?;
        }
        Ok(Arc::clone(&current))
    }

    /// Ends the work in hand, if there is any.
    pub fn stop(&self) -> PyResult<()> {
        self.running().map(|running| running.stop())
    }

    /// If a signal's handler raises an exception, `work` is stopped, and that is the result.
    pub fn run<T: Send>(&self, py: Python, work: impl FnOnce(&mut Engine, Watch) -> T + Send) -> PyResult<T> {
        let running = self.running()?;
        let (engine, caller, is_done) = (&mut *running.lock(py)?, thread::current(), AtomicBool::new(false));
        let watch = || if running.is_stopped.load(SeqCst) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
        running.is_stopped.store(false, SeqCst);
        running.stop.reset();
        thread::scope(|scope| {
            let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || {
                let result = work(engine, &watch);
                is_done.store(true, SeqCst);
                caller.unpark();
                result
            })?;
            let mut signals = Ok(());
            while signals.is_ok() && !is_done.load(SeqCst) && !worker.is_finished() {
                py.detach(|| thread::park_timeout(SIGNAL_INTERVAL));
                signals = py.check_signals();
            }
            running.stop();
            let result = py.detach(|| worker.join());
            signals.and(result.map_err(|_| PyRuntimeError::new_err("the engine failed; stderr has the cause")))
        })
    }
}
