//! `otrera book`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Context;
use clap::value_parser;

use super::engine_flags::{Resources, WeightsFlag};
use super::input::GameFlag;
use super::position::{self, PositionArg};
use super::progress;
use crate::engine::{Book, Engine, MAX_LINES, Options, Settings};
use crate::sys::store;
use crate::tools::book;

#[derive(clap::Args)]
pub struct Args {
    /// Positions in all; a larger number extends a book
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=100_000))]
    positions: u32,
    /// The book, which is saved after each position; the same command resumes it
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The starts: sizes, `cross`, or FENs
    #[arg(long, value_name = "POSITION,...", value_delimiter = ',', default_value = "10,cross,8", value_parser = position::parse)]
    size: Vec<PositionArg>,
    #[command(flatten)]
    game: GameFlag,
    /// Nodes for each position
    #[arg(long, value_name = "N", default_value_t = 30_000_000, value_parser = value_parser!(u64).range(100..))]
    nodes: u64,
    /// The most moves for each position
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = value_parser!(u8).range(1..=MAX_LINES as i64))]
    moves: u8,
    #[command(flatten)]
    resources: Resources,
    #[command(flatten)]
    weights: WeightsFlag,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let mut settings = Settings { options: args.resources.options(Options::default())?, ..Settings::default() };
    args.weights.apply(&mut settings)?;
    let (name, starts) = (args.out.display(), Vec::from_iter(args.size.iter().map(|size| size.position(args.game))));
    let earlier = args.out.exists().then(|| Book::open(&args.out)).transpose();
    let mut book = earlier.with_context(|| format!("cannot add to {name}"))?.unwrap_or_else(Book::none);
    store::check_writable(&args.out).with_context(|| format!("cannot write {name}"))?;
    let (mut engine, mut positions) = (Engine::new(settings.options)?, book.entries().len() as u64);
    let bar = progress::bar(positions, args.positions.into(), "positions")?;
    while positions < args.positions.into()
        && let Some(position) = book::next_position(&book, &starts)
    {
        book.insert(book::entry(&mut engine, &position, args.nodes, args.moves.into()));
        book::back_up(&mut book);
        store::save(&args.out, book.to_text().as_bytes())?;
        positions += 1;
        bar.inc(1);
    }
    bar.finish_and_clear();
    Ok(writeln!(io::stdout(), "{positions} positions in {name}")?)
}
