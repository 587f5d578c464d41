//! A pool of engines for requests to borrow. A search is stopped when its request goes away.

use std::sync::Arc;
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::mpsc::{self, UnboundedReceiver, UnboundedSender};

use super::error::{ApiError, Result};
use super::work_limiter::WorkLimiter;
use crate::engine::{Engine, EngineError, Event, Limits, Options, Report, SearchRequest};
use crate::game::Position;

/// How soon a search notices that nobody waits for it.
const WATCH_INTERVAL: Duration = Duration::from_millis(20);

pub struct EnginePool {
    options: Options,
    limiter: WorkLimiter,
    /// The last one back is the next one out, since its tables probably know the game.
    idle: Arc<Mutex<Vec<Engine>>>,
}

/// A borrowed engine, and the channel to the request that borrowed it.
pub struct PooledEngine<T> {
    pub engine: Engine,
    pub outbox: UnboundedSender<T>,
}

impl EnginePool {
    /// One engine is made at once, so that bad options show at the start.
    pub fn new(options: Options, limiter: WorkLimiter) -> std::result::Result<EnginePool, EngineError> {
        Ok(EnginePool { idle: Arc::new(Mutex::new(vec![Engine::new(options.clone())?])), options, limiter })
    }

    /// Starts `work` in the background, and gives what it sends. Dropping that ends its searches.
    pub async fn spawn<T: Send + 'static>(
        &self,
        seed: u64,
        work: impl FnOnce(&mut PooledEngine<T>) + Send + 'static,
    ) -> Result<UnboundedReceiver<T>> {
        let place = self.limiter.enter().await?;
        let options = Options { seed, ..self.options.clone() };
        let engine = self.idle.lock().pop();
        let engine = match engine {
            Some(mut engine) => engine.set_options(options).map(|()| engine),
            None => Engine::new(options),
        };
        let ((outbox, inbox), idle) = (mpsc::unbounded_channel(), Arc::clone(&self.idle));
        let mut pooled = PooledEngine { engine: engine.map_err(ApiError::internal)?, outbox };
        tokio::task::spawn_blocking(move || {
            work(&mut pooled);
            idle.lock().push(pooled.engine);
            drop(place);
        });
        Ok(inbox)
    }

    /// For work with one result.
    pub async fn ask<T: Send + 'static>(
        &self,
        seed: u64,
        work: impl FnOnce(&mut PooledEngine<T>) -> Option<T> + Send + 'static,
    ) -> Result<T> {
        let mut inbox = self.spawn(seed, |pooled| _ = work(pooled).map(|result| pooled.outbox.send(result))).await?;
        inbox.recv().await.ok_or_else(|| ApiError::internal("the search gave no result"))
    }
}

impl<T> PooledEngine<T> {
    /// Gives nothing if the request has gone, since a search that was cut short must not be taken for a whole one.
    pub fn search(
        &mut self,
        position: &Position,
        limits: Limits,
        request: SearchRequest,
        progress: impl Fn(&Report) -> Option<T>,
    ) -> Option<Report> {
        let (sender, events) = std::sync::mpsc::channel();
        self.engine.start_with(position, limits, request, move |event| _ = sender.send(event));
        while !self.outbox.is_closed() {
            match events.recv_timeout(WATCH_INTERVAL) {
                Ok(Event::Finished(report)) => return Some(report),
                Ok(Event::Progress(report)) => _ = progress(&report).map(|message| self.outbox.send(message)),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        self.engine.stop();
        None
    }
}
