//! What the routes need from the program that runs them: engines, somewhere to work, and a store of games.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use serde_json::Value;

use super::daily::OpeningCache;
use super::error::{ApiError, Result};
use super::stored_game::StoredGame;
use crate::engine::{Engine, Options, Weights};

/// Sends one line of a reply at once. It breaks if the request has gone.
pub type Outbox = Arc<dyn Fn(Value) -> ControlFlow<()> + Send + Sync>;

/// The levels have engines of their own, so that no analysis keeps a player waiting.
#[derive(Clone, Copy)]
pub enum EngineKind {
    Level,
    FullStrength,
}

impl EngineKind {
    /// A level brings its own tables, and takes only the weights from the engine.
    pub fn options(self, full_strength: &Options) -> Options {
        match self {
            EngineKind::Level => Options { threads: 1, hash_mb: 1, ..full_strength.clone() },
            EngineKind::FullStrength => full_strength.clone(),
        }
    }
}

/// An engine with these options. One that is `idle` keeps its tables.
pub fn reuse_engine(idle: Option<Engine>, options: Options) -> Result<Engine> {
    let engine = match idle {
        Some(mut engine) => engine.set_options(options).map(|()| engine),
        None => Engine::new(options),
    };
    engine.map_err(ApiError::internal)
}

pub struct HostInfo {
    pub weights: Weights,
    /// For a move at full strength.
    pub movetime: Duration,
    pub has_leaderboards: bool,
    pub has_match: bool,
}

pub trait Host: Send + Sync + 'static {
    fn info(&self) -> &HostInfo;

    fn openings(&self) -> &OpeningCache;

    /// The UTC date.
    fn today(&self) -> String;

    /// For slow work that needs no engine, such as reading records and counting regions.
    fn compute<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> impl Future<Output = Result<T>> + Send;

    /// Lends an engine. Its searches stop if the request goes away, and then nobody sees the result.
    fn search<T: Send + 'static>(
        &self,
        kind: EngineKind,
        seed: u64,
        work: impl FnOnce(&mut Engine) -> Result<T> + Send + 'static,
    ) -> impl Future<Output = Result<T>> + Send;

    /// Likewise at full strength, for work whose findings are the reply's body.
    fn stream(
        &self,
        work: impl FnOnce(&mut Engine, Outbox) + Send + 'static,
    ) -> impl Future<Output = Result<Body>> + Send;

    fn insert(&self, stored: &StoredGame) -> impl Future<Output = Result<()>> + Send;

    fn find(&self, id: &str) -> impl Future<Output = Result<StoredGame>> + Send;

    /// Changes nothing unless the game still stands as in `old`, so of two requests that race only one moves.
    fn update(&self, old: &StoredGame, new: &StoredGame) -> impl Future<Output = Result<bool>> + Send;
}
