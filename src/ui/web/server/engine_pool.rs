//! A pool of engines for requests to borrow. A search is stopped when its request goes away.

use std::sync::Arc;

use parking_lot::Mutex;
use tokio::task::JoinHandle;

use super::work_limiter::WorkLimiter;
use crate::engine::{Engine, EngineError, Options, StopHandle};
use crate::ui::web::error::Result;
use crate::ui::web::host::reuse_engine;

pub struct EnginePool {
    options: Options,
    limiter: WorkLimiter,
    /// The last one back is the next one out, since its tables probably know the game.
    idle: Arc<Mutex<Vec<Engine>>>,
}

/// Dropping it stops the borrowed engine, unless that has gone back to the pool.
pub struct StopGuard(Arc<Mutex<Option<StopHandle>>>);

impl Drop for StopGuard {
    fn drop(&mut self) {
        self.0.lock().iter().for_each(StopHandle::stop);
    }
}

impl EnginePool {
    /// One engine is made at once, so that bad options show at the start.
    pub fn new(options: Options, limiter: WorkLimiter) -> std::result::Result<EnginePool, EngineError> {
        Ok(EnginePool { idle: Arc::new(Mutex::new(vec![Engine::new(options.clone())?])), options, limiter })
    }

    /// Starts `work` in the background.
    pub async fn spawn<T: Send + 'static>(
        &self,
        seed: u64,
        work: impl FnOnce(&mut Engine) -> T + Send + 'static,
    ) -> Result<(JoinHandle<T>, StopGuard)> {
        let place = self.limiter.enter().await?;
        let engine = self.idle.lock().pop();
        let mut engine = reuse_engine(engine, Options { seed, ..self.options.clone() })?;
        let (stop, idle) = (Arc::new(Mutex::new(Some(engine.stop_handle()))), Arc::clone(&self.idle));
        let guard = StopGuard(Arc::clone(&stop));
        let work = tokio::task::spawn_blocking(move || {
            let result = work(&mut engine);
            stop.lock().take().iter().for_each(StopHandle::reset);
            idle.lock().push(engine);
            drop(place);
            result
        });
        Ok((work, guard))
    }
}
