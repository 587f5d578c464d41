//! Stopping a search from another thread.

use std::sync::Arc;

use crate::sys::SharedCounter;

/// Stops an engine's searches and solves from any thread. [`Engine::stop_handle`](super::Engine::stop_handle) makes it.
///
/// ```
/// use otrera::engine::{Engine, Limits, Options};
/// use otrera::game::Position;
///
/// let mut engine = Engine::new(Options::default())?;
/// let handle = engine.stop_handle();
/// std::thread::spawn(move || handle.stop());
/// // With no limits, only the handle ends this search.
/// assert!(engine.search(&Position::default(), Limits::default()).best().is_some());
/// # Ok::<(), otrera::engine::EngineError>(())
/// ```
#[derive(Clone, derive_more::Debug)]
pub struct StopHandle(#[debug(skip)] pub(super) Arc<SharedCounter>);

impl StopHandle {
    /// Makes the running search answer now. Every later one answers at once too, until [`StopHandle::reset`], so a
    /// stop that comes just before a search begins is not lost.
    pub fn stop(&self) {
        self.0.stop();
    }

    /// Lets searches run again.
    pub fn reset(&self) {
        self.0.resume();
    }
}
