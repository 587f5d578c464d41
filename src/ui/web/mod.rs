//! The board page and its server. `docs/web.md` is the manual.
//!
//! A request passes the [`guard`] and reaches one of the [`routes`], which hands all slow work to a [`gate`]. The page,
//! in `page/`, knows no rules: it shows a [`view`] of a position, which lists the legal moves.

mod contest;
mod daily;
mod database;
mod ending;
mod gate;
mod guard;
mod refusal;
mod routes;
mod stable;
mod tree;
mod view;

use std::net::{IpAddr, SocketAddr, TcpListener};
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use axum::serve::ListenerExt;

use self::database::Database;
use self::gate::Gate;
use self::guard::Guard;
use self::stable::Stable;
use crate::engine::Options;
use crate::sys;

pub struct Config {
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
    config: Config,
    guard: Guard,
    database: Database,
    /// For reading records and counting regions.
    chores: Gate,
    /// The levels have engines of their own, so that no analysis keeps a player waiting.
    levels: Stable,
    analysts: Stable,
    daily: daily::Calendar,
    scoreboard: routes::Scoreboard,
}

impl Server {
    pub fn new(config: Config) -> anyhow::Result<Server> {
        let cores = sys::available_threads().max(2);
        let small = Options { threads: 1, hash_mb: 1, ..config.options.clone() };
        Ok(Server {
            guard: Guard::new(config.address, &config.host_names, config.rate),
            chores: Gate::new(2 * cores, Duration::from_secs(10)),
            levels: Stable::new(small, Gate::new(cores, Duration::from_secs(10)))?,
            analysts: Stable::new(config.options.clone(), Gate::new(config.searches, Duration::from_secs(1)))?,
            database: Database::open(&config.data)?,
            daily: daily::Calendar::default(),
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
