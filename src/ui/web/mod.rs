//! The board page and its server. `docs/web.md` is the manual.
//!
//! A request passes the [`guard`] and reaches one of the [`routes`], which hands slow work to a [`work_limiter`]. The
//! page, in `page/`, knows no rules: it shows a [`view`] of a position, which lists the legal moves.

mod daily;
mod database;
mod ending;
mod engine_pool;
mod error;
mod game_tree;
mod guard;
mod routes;
mod stored_game;
mod view;
mod work_limiter;

use std::net::{IpAddr, SocketAddr, TcpListener};
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use axum::serve::ListenerExt;

use self::database::Database;
use self::engine_pool::EnginePool;
use self::guard::Guard;
use self::work_limiter::WorkLimiter;
use crate::engine::Options;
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
}

pub struct Server {
    config: ServerConfig,
    guard: Guard,
    database: Database,
    /// For reading records and counting regions.
    cpu_work: WorkLimiter,
    /// The levels have engines of their own, so that no analysis keeps a player waiting.
    level_engines: EnginePool,
    analysis_engines: EnginePool,
    daily: daily::OpeningCache,
    scoreboard: routes::Scoreboard,
}

impl Server {
    pub fn new(config: ServerConfig) -> anyhow::Result<Server> {
        let cores = sys::available_threads().max(2);
        let small = Options { threads: 1, hash_mb: 1, ..config.options.clone() };
        Ok(Server {
            guard: Guard::new(config.address, &config.host_names, config.rate),
            cpu_work: WorkLimiter::new(2 * cores, Duration::from_secs(10)),
            level_engines: EnginePool::new(small, WorkLimiter::new(cores, Duration::from_secs(10)))?,
            analysis_engines: EnginePool::new(
                config.options.clone(),
                WorkLimiter::new(config.searches, Duration::from_secs(1)),
            )?,
            database: Database::open(&config.data)?,
            daily: daily::OpeningCache::default(),
            scoreboard: routes::Scoreboard::default(),
            config,
        })
    }

    /// Serves until the process ends. Every change is on disk before it is acknowledged, so any end is a clean one.
    pub fn run(self, listener: TcpListener) -> anyhow::Result<()> {
        listener.set_nonblocking(true)?;
        let service = routes::all(Arc::new(self)).into_make_service_with_connect_info::<SocketAddr>();
        tokio::runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build()?.block_on(async {
            let listener = tokio::net::TcpListener::from_std(listener)?.tap_io(|stream| _ = stream.set_nodelay(true));
            Ok(axum::serve(listener, service).await?)
        })
    }
}
