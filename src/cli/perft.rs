//! `otrera perft`.

use std::io::{self, Write};
use std::time::Instant;

use super::input::GameFlag;
use super::position::{self, PositionArg};
use crate::game::perft;

#[derive(clap::Args)]
pub struct Args {
    /// Plies in each sequence
    depth: u32,
    #[arg(default_value = "10", value_parser = position::parse, help = position::HELP)]
    position: PositionArg,
    #[command(flatten)]
    game: GameFlag,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let (position, started) = (args.position.position(args.game), Instant::now());
    let count = perft(&position, args.depth);
    let seconds = started.elapsed().as_secs_f64();
    Ok(writeln!(io::stdout(), "{position} to depth {} in {seconds:.3} s\n{count}", args.depth)?)
}
