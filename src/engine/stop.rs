//! Stopping a search from another thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// Ends one search or solve from any thread. [`Engine::stop_handle`](super::Engine::stop_handle) makes it.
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
#[derive(Clone, Debug)]
pub struct StopHandle(pub(super) Arc<AtomicBool>);

impl StopHandle {
    /// Asks the search to answer now. If it has not begun yet, it answers as soon as it does.
    pub fn stop(&self) {
        self.0.store(true, Ordering::Relaxed);
    }
}
