//! The routes' host over HTTP, which also has leaderboards and shows a match.
//!
//! A request comes over one of the [`connections`], passes the [`guard`] and reaches a route, which hands slow work to
//! a [`work_limiter`].

mod connections;
mod database;
mod engine_pool;
mod guard;
mod leaderboards;
mod page;
mod router;
mod scoreboard;
mod work_limiter;

use std::convert::Infallible;
use std::net::{IpAddr, TcpListener};
use std::num::NonZero;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use tokio_stream::StreamExt;
use tokio_stream::wrappers::UnboundedReceiverStream;

use self::database::{Database, games};
use self::engine_pool::EnginePool;
use self::guard::Guard;
use self::scoreboard::Scoreboard;
use self::work_limiter::WorkLimiter;
use super::daily::OpeningCache;
use super::error::{ApiError, Result};
use super::game_row::GameRow;
use super::host::{EngineKind, Host, HostInfo, Outbox};
use super::stored_game::StoredGame;
use crate::engine::{Engine, Options};
use crate::record::today;
use crate::sys;

pub struct ServerConfig {
    pub address: IpAddr,
    /// What browsers may call the server, besides its address and `localhost`.
    pub host_names: Vec<String>,
    pub data: PathBuf,
    pub match_folder: Option<PathBuf>,
    /// For analysis and for play at full strength. The levels take only the weights.
    pub options: Options,
    pub movetime: Duration,
    pub searches: usize,
    pub max_games: u32,
    pub rate: NonZero<u32>,
    /// For a connection that is idle, or slow to send a request's head or to take a reply.
    pub timeout: Duration,
}

pub struct Server {
    config: ServerConfig,
    info: HostInfo,
    guard: Guard,
    database: Database,
    cpu_work: WorkLimiter,
    /// One for each kind.
    engines: [EnginePool; 2],
    openings: OpeningCache,
    scoreboard: Scoreboard,
}

impl Server {
    pub fn new(config: ServerConfig) -> anyhow::Result<Server> {
        let cores = sys::available_threads().max(2);
        let pool = |kind: EngineKind, size, seconds| {
            EnginePool::new(kind.options(&config.options), WorkLimiter::new(size, Duration::from_secs(seconds)))
        };
        Ok(Server {
            info: HostInfo {
                weights: config.options.weights.clone(),
                movetime: config.movetime,
                has_leaderboards: true,
                has_match: config.match_folder.is_some(),
            },
            guard: Guard::new(config.address, &config.host_names, config.rate),
            cpu_work: WorkLimiter::new(2 * cores, Duration::from_secs(10)),
            engines: [pool(EngineKind::Level, cores, 10)?, pool(EngineKind::FullStrength, config.searches, 1)?],
            database: Database::open(&config.data)?,
            openings: OpeningCache::default(),
            scoreboard: Scoreboard::default(),
            config,
        })
    }

    /// Serves until the process ends. Every change is on disk before it is acknowledged, so any end is a clean one.
    pub fn run(self, listener: TcpListener) -> anyhow::Result<()> {
        listener.set_nonblocking(true)?;
        let timeout = self.config.timeout;
        tokio::runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build()?.block_on(async {
            connections::serve(tokio::net::TcpListener::from_std(listener)?, router::all(Arc::new(self)), timeout).await
        })
    }
}

impl Host for Server {
    fn info(&self) -> &HostInfo {
        &self.info
    }

    fn openings(&self) -> &OpeningCache {
        &self.openings
    }

    fn today(&self) -> String {
        today()
    }

    async fn compute<T: Send + 'static>(&self, work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
        self.cpu_work.run(work).await
    }

    async fn search<T: Send + 'static>(
        &self,
        kind: EngineKind,
        seed: u64,
        work: impl FnOnce(&mut Engine) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (work, _guard) = self.engines[kind as usize].spawn(seed, work).await?;
        work.await.map_err(ApiError::internal)?
    }

    async fn stream(&self, work: impl FnOnce(&mut Engine, Outbox) + Send + 'static) -> Result<Body> {
        let (sender, lines) = tokio::sync::mpsc::unbounded_channel();
        let outbox: Outbox =
            Arc::new(move |line| sender.send(line).map_or(ControlFlow::Break(()), ControlFlow::Continue));
        let (_, guard) =
            self.engines[EngineKind::FullStrength as usize].spawn(0, |engine| work(engine, outbox)).await?;
        Ok(Body::from_stream(UnboundedReceiverStream::new(lines).map(move |line| {
            // The guard lives as long as the body is wanted.
            let _guard = &guard;
            Ok::<_, Infallible>(format!("{line}\n"))
        })))
    }

    async fn insert(&self, stored: &StoredGame) -> Result<()> {
        let (row, max_games) = (GameRow::of(stored), self.config.max_games);
        self.database.run(move |database| games::insert(database, &row, max_games)).await
    }

    async fn find(&self, id: &str) -> Result<StoredGame> {
        let id = id.to_owned();
        self.database.run(move |database| games::find(database, &id)).await
    }

    async fn update(&self, old: &StoredGame, new: &StoredGame) -> Result<bool> {
        let (old, new) = (GameRow::of(old), GameRow::of(new));
        self.database.run(move |database| games::update(database, &old, &new)).await
    }
}
