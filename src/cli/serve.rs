//! `otrera serve`.

use std::io::{self, ErrorKind, Write};
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, bail};

use super::engine_flags::{Resources, WeightsFlag};
use super::logging;
use crate::engine::{Options, Settings};
use crate::tools::arena::Merged;
use crate::ui::web::{Server, ServerConfig};

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The port to listen on; 0 takes any that is free
    #[arg(long, value_name = "N", default_value_t = 8642)]
    port: u16,
    /// The address to listen on; 0.0.0.0 lets other machines in
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1", value_parser = address)]
    host: IpAddr,
    /// A host name by which browsers may reach the server, besides localhost; repeat it for more
    #[arg(long, value_name = "NAME")]
    allow_host: Vec<String>,
    /// The folder for games and leaderboards [default: otrera in the user's data directory]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Show the standings and games of the match in this folder
    #[arg(long = "match", value_name = "DIR")]
    match_folder: Option<PathBuf>,
    #[command(flatten)]
    resources: Resources,
    /// The time for a move at full strength
    #[arg(long, value_name = "MS", default_value_t = 3000, value_parser = clap::value_parser!(u64).range(1..=600_000))]
    movetime: u64,
    #[command(flatten)]
    weights: WeightsFlag,
    /// Most analyses and full-strength searches at once; each has its own threads and hash
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = clap::value_parser!(u8).range(1..=64))]
    searches: u8,
    /// Most games to store
    #[arg(long, value_name = "N", default_value_t = 100_000)]
    max_games: u32,
    /// Most requests a second from one address
    #[arg(long, value_name = "N", default_value = "1000")]
    rate: NonZero<u32>,
    /// Close a connection that is idle, or stalls, for so many seconds
    #[arg(long, value_name = "SECONDS", default_value_t = 15, value_parser = clap::value_parser!(u64).range(1..=86_400))]
    timeout: u64,
}

const EXAMPLES: &str = "\
Examples:
  otrera serve                    then open http://127.0.0.1:8642
  otrera serve --match results    watch a match too
  otrera serve --host 0.0.0.0     for phones on the same network";

fn address(text: &str) -> Result<IpAddr, &'static str> {
    match text.eq_ignore_ascii_case("localhost") {
        true => Ok(Ipv4Addr::LOCALHOST.into()),
        false => text.parse().map_err(|_| "must be an IP address of this machine, or 0.0.0.0 for all of them"),
    }
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    logging::start(None)?;
    let mut settings = Settings { options: args.resources.options(Options::default())?, ..Settings::default() };
    args.weights.apply(&mut settings)?;
    let data = args.data.clone().or_else(|| Some(dirs::data_dir()?.join("otrera")));
    let data = data.context("this user has no data directory: give --data")?;
    // The match may be about to begin.
    if let Some(Err(error)) = args.match_folder.as_ref().map(|folder| Merged::of(std::slice::from_ref(folder))) {
        super::warn(format!("{error:#}"));
    }

    let address = SocketAddr::new(args.host, args.port);
    let listener = match TcpListener::bind(address) {
        Err(error) if error.kind() == ErrorKind::AddrInUse => {
            bail!("port {} is in use, perhaps by another `otrera serve`: choose another with --port", args.port)
        }
        bound => bound.with_context(|| format!("cannot listen on {address}"))?,
    };
    let server = Server::new(ServerConfig {
        address: args.host,
        host_names: args.allow_host.clone(),
        data: data.clone(),
        match_folder: args.match_folder.clone(),
        options: settings.options,
        movetime: Duration::from_millis(args.movetime),
        searches: args.searches.into(),
        max_games: args.max_games,
        rate: args.rate,
        timeout: Duration::from_secs(args.timeout),
    })?;
    writeln!(io::stdout(), "http://{}", listener.local_addr()?)?;
    writeln!(io::stderr(), "Open that address in a browser. Games are kept in {}. Ctrl-C stops.", data.display()).ok();
    server.run(listener)
}
