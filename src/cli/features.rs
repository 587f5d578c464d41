//! `otrera features`, which feeds the trainer.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::Context;
use clap::value_parser;
use rayon::prelude::*;

use crate::engine::{Setting, Weights};
use crate::sys::{MAX_THREADS, rayon_pool};
use crate::tools::training::{Columns, Kind, Rows, SampleFile};

/// Each thread's share of the games whose rows are in memory at once.
const GAMES_PER_THREAD: usize = 16;

#[derive(clap::Args)]
pub struct Args {
    kind: Kind,
    /// Sample files
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// How much of a target comes from later in the game
    #[arg(long, default_value_t = 0.7, value_parser = fraction)]
    lambda: f64,
    /// How much of what the rest of the game adds to a played move's target is added to the moves beside it
    #[arg(long, default_value_t = 0.8, value_parser = fraction)]
    hindsight: f64,
    /// Write only positions with at least this many squares open to both sides
    #[arg(long, value_name = "N", default_value_t = 0)]
    least_contested: u32,
    /// Write only positions with at most this many
    #[arg(long, value_name = "N")]
    most_contested: Option<u32>,
    /// The share of the positions to write
    #[arg(long, default_value_t = 1.0, value_parser = fraction)]
    share: f64,
    /// The weights whose outputs are written beside the targets
    #[arg(long, default_value = "classic", value_parser = Setting::read_weights)]
    weights: Weights,
    /// The counts for each side, by name
    #[arg(long, value_delimiter = ',')]
    board: Vec<String>,
    /// The counts for each amazon
    #[arg(long, value_delimiter = ',')]
    amazon: Vec<String>,
    /// The rows are the same with any number
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=MAX_THREADS as i64))]
    threads: u16,
}

fn fraction(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|fraction| (0.0..=1.0).contains(fraction)).ok_or("must be from 0 to 1")
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let rows = Rows {
        kind: args.kind,
        columns: Columns::new(args.board.clone(), args.amazon.clone())?,
        lambda: args.lambda as f32,
        hindsight: args.hindsight as f32,
        share: args.share,
        contested: args.least_contested..=args.most_contested.unwrap_or(u32::MAX),
        weights: &args.weights,
    };
    let mut output = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    writeln!(output, "{}", rows.header())?;
    let pool = rayon_pool(args.threads.into())?;
    for path in &args.files {
        for games in SampleFile::read(path)?.chunks(GAMES_PER_THREAD * usize::from(args.threads)) {
            let parts: Vec<_> = pool.install(|| games.par_iter().map(|game| rows.of_game(game)).collect());
            for (game, part) in games.iter().zip(parts) {
                output.write_all(&part.with_context(|| format!("{}: game {}", path.display(), game.number))?)?;
            }
        }
    }
    Ok(output.flush()?)
}
