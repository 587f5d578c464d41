//! `otrera features`, which feeds the trainer.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::Context;

use crate::engine::{Setting, Weights};
use crate::tools::training::{Columns, Kind, Rows, SampleFile};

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
    for path in &args.files {
        for game in SampleFile::read(path)? {
            rows.write(&game, &mut output).with_context(|| format!("{}: game {}", path.display(), game.number))?;
        }
    }
    Ok(output.flush()?)
}
