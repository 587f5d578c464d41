//! `otrera perft`.

use std::io::{self, Write};
use std::time::Instant;

use super::position;
use crate::game::{Position, perft};

#[derive(clap::Args)]
pub struct Args {
    /// Plies in each sequence
    depth: u32,
    #[arg(default_value = "10", value_parser = position::parse, help = position::HELP)]
    position: Position,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let started = Instant::now();
    let count = perft(&args.position, args.depth);
    let seconds = started.elapsed().as_secs_f64();
    Ok(writeln!(io::stdout(), "{} to depth {} in {seconds:.3} s\n{count}", args.position, args.depth)?)
}
