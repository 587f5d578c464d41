//! `otrera solve`.

mod json;
pub mod merge;
mod steps;
mod text;

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use anyhow::{Context, bail};

use super::engine_flags::Resources;
use super::hangup;
use super::input::{self, GameFlag};
use super::interrupt::Interrupt;
use super::position::{self, PositionArg};
use crate::engine::{Engine, Options};
use crate::game::Position;
use crate::sys::line::{Line, LineEnd, lines, trimmed};
use crate::sys::number;
use crate::sys::store::{self, Shard};

/// The longest line of `solve -`. The FEN of the largest board is under 700 bytes.
const MAX_LINE_BYTES: usize = 64 << 10;

#[derive(clap::Args)]
#[command(allow_negative_numbers = true, after_help = EXAMPLES)]
pub struct Args {
    #[arg(value_parser = parse_input, help = format!("{}; or `-` to read one FEN a line from stdin", position::HELP))]
    position: Input,
    #[command(flatten)]
    game: GameFlag,
    /// Most time for each position [default: until it is solved, or Ctrl-C]
    #[arg(long, value_name = "SECONDS", value_parser = number::seconds)]
    time: Option<Duration>,
    /// Most nodes for each position; with one thread, every machine then finds the same
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Also find every winning move
    #[arg(long)]
    all: bool,
    /// Also find the exact margin, even before the sides are separated
    #[arg(long, conflicts_with = "shard")]
    margin: bool,
    /// Also write the winner's strategy here, for `otrera check`
    #[arg(long, value_name = "FILE", conflicts_with = "shard")]
    certificate: Option<PathBuf>,
    /// Keep what is found in this folder; the same command goes on from it
    #[arg(long, value_name = "DIR")]
    state: Option<PathBuf>,
    /// Solve only part I of N of the moves; `merge` joins the parts
    #[arg(long, value_name = "I/N", requires = "state")]
    shard: Option<Shard>,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    resources: Resources,
}

const EXAMPLES: &str = "\
Examples:
  otrera solve 4x6
  otrera solve '2*1q/1Q*2/2*2 w'
  otrera solve 4x5 --all --certificate 4x5.proof
  otrera solve 6x4 --state 6x4
  otrera solve - --time 1 --json < positions.txt";

#[derive(Clone)]
enum Input {
    One(PositionArg),
    Stdin,
}

fn parse_input(text: &str) -> Result<Input, String> {
    if text == "-" { Ok(Input::Stdin) } else { position::parse(text).map(Input::One) }
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    super::logging::start(None)?;
    hangup::exit_when_stdout_closes();
    if let Some(path) = &args.certificate {
        if let Input::One(one) = &args.position {
            input::protect(one.file(), [path.as_path()])?;
        }
        store::check_writable(path).with_context(|| format!("cannot write {}", path.display()))?;
    }
    let mut engine =
        Engine::for_solving(args.resources.options(Options { hash_mb: default_hash_mb(args), ..Options::default() })?)?;
    let (interrupt, terminated) = (Interrupt::catch(|| {})?, Arc::new(AtomicBool::new(false)));
    // A scheduler sends this before it kills. A reader of stdin is left to die, since it may be waiting for a line.
    if matches!(args.position, Input::One(_)) {
        signal_hook::flag::register(signal_hook::consts::SIGTERM, Arc::clone(&terminated))?;
    }
    let is_interrupted = || interrupt.is_raised() || terminated.load(Relaxed);
    let mut answer = |position: &Position| {
        let answer = interrupt.defer(|| steps::solve(&mut engine, position, args, is_interrupted))?;
        let text = if args.json { json::answer(position, &answer) } else { text::answer(position, &answer) };
        writeln!(io::stdout(), "{text}")?;
        answer.certificate.transpose()?;
        if is_interrupted() { bail!("interrupted") } else { Ok(()) }
    };
    match &args.position {
        Input::One(position) => answer(&position.position(args.game)),
        Input::Stdin if args.game.number.is_some() => super::refuse_usage("--game needs a record file"),
        Input::Stdin if args.state.is_some() || args.certificate.is_some() => {
            super::refuse_usage("--state and --certificate are for one position, and not for `-`")
        }
        Input::Stdin => answer_each_line(args, answer),
    }
}

/// A long proof needs the room, but a short one would spend its time on touching fresh pages.
fn default_hash_mb(args: &Args) -> usize {
    const NODES_A_SECOND: u64 = 10_000_000;
    let limits = [args.time.map(|time| time.as_secs()), args.nodes.map(|nodes| nodes / NODES_A_SECOND)];
    16 * limits.into_iter().flatten().min().unwrap_or(u64::MAX).clamp(1, 64) as usize
}

/// A bad line is reported in its place, and fails the run only at the end.
fn answer_each_line(args: &Args, mut answer: impl FnMut(&Position) -> anyhow::Result<()>) -> anyhow::Result<()> {
    let mut bad_lines = 0;
    for (line, number) in lines(input::text_stream(io::stdin()), MAX_LINE_BYTES).zip(1u64..) {
        let Line { bytes, end } = line.context("cannot read stdin")?;
        let line = String::from_utf8_lossy(trimmed(&bytes));
        let line = line.trim();
        let position = match line {
            _ if end == LineEnd::TooLong => Err(format!("the line is longer than {} KB", MAX_LINE_BYTES >> 10)),
            _ if line.is_empty() || line.starts_with('#') => continue,
            _ => position::read_line(line).map_err(|error| error.to_string()),
        };
        match position {
            Ok(position) => answer(&position)?,
            Err(error) => {
                bad_lines += 1;
                let text =
                    if args.json { json::error(number, &error) } else { format!("error: line {number}: {error}\n") };
                writeln!(io::stdout(), "{text}")?;
            }
        }
    }
    if bad_lines > 0 { bail!("{bad_lines} of the lines could not be read") } else { Ok(()) }
}
