//! Slow work, kept off the threads that answer requests, and only so much of it at once.

use std::sync::Arc;
use std::time::Duration;

use axum::http::StatusCode;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::ui::web::error::{ApiError, Result};

pub struct WorkLimiter {
    places: Arc<Semaphore>,
    size: usize,
    /// How long work waits for a place before it is refused.
    timeout: Duration,
}

impl WorkLimiter {
    pub fn new(size: usize, timeout: Duration) -> WorkLimiter {
        WorkLimiter { places: Arc::new(Semaphore::new(size)), size, timeout }
    }

    pub async fn enter(&self) -> Result<OwnedSemaphorePermit> {
        let place = tokio::time::timeout(self.timeout, Arc::clone(&self.places).acquire_owned()).await;
        place.ok().and_then(|place| place.ok()).ok_or_else(|| {
            let message = format!("the server is busy: its limit for such work is {} at once", self.size);
            ApiError::new(StatusCode::SERVICE_UNAVAILABLE, message)
        })
    }

    pub async fn run<T: Send + 'static>(&self, work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
        let place = self.enter().await?;
        // The place goes with the work, which carries on even if the request is dropped.
        let work = tokio::task::spawn_blocking(move || {
            let _place = place;
            work()
        });
        work.await.map_err(ApiError::internal)?
    }
}
