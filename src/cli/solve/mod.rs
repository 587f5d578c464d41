//! `otrera solve`.

mod json;
mod text;

use std::io::{self, BufReader, Write};
use std::ops::ControlFlow;
use std::time::Duration;

use anyhow::{Context, bail};
use encoding_rs_io::DecodeReaderBytes;
use indicatif::ProgressBar;

use super::engine_flags::Resources;
use super::hangup;
use super::input::GameFlag;
use super::interrupt::Interrupt;
use super::position::{self, PositionArg};
use crate::engine::{Engine, Limits, Options, Solution};
use crate::game::Position;
use crate::sys::line::{Line, LineEnd, LineFeeds, lines, trimmed};
use crate::sys::number;

/// The longest line of `solve -`. The FEN of the largest board is under 700 bytes.
const MAX_LINE_BYTES: usize = 64 << 10;

/// A solve that ends sooner than this shows no progress.
const QUIET_TIME: Duration = Duration::from_millis(300);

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
    let mut engine =
        Engine::for_solving(args.resources.options(Options { hash_mb: default_hash_mb(args), ..Options::default() })?)?;
    let interrupt = Interrupt::catch(|| {})?;
    let mut answer = |position: &Position| {
        let solution = interrupt.defer(|| solve(&mut engine, position, args, &interrupt));
        let text = if args.json { json::solution(position, &solution) } else { text::solution(position, &solution) };
        writeln!(io::stdout(), "{text}")?;
        if interrupt.is_raised() { bail!("interrupted") } else { Ok(()) }
    };
    match &args.position {
        Input::One(position) => answer(&position.position(args.game)),
        Input::Stdin if args.game.number.is_some() => super::refuse_usage("--game needs a record file"),
        Input::Stdin => answer_each_line(args, answer),
    }
}

/// A long proof needs the room, but a short one would spend its time on touching fresh pages.
fn default_hash_mb(args: &Args) -> usize {
    const NODES_A_SECOND: u64 = 10_000_000;
    let limits = [args.time.map(|time| time.as_secs()), args.nodes.map(|nodes| nodes / NODES_A_SECOND)];
    16 * limits.into_iter().flatten().min().unwrap_or(u64::MAX).clamp(1, 64) as usize
}

fn solve(engine: &mut Engine, position: &Position, args: &Args, interrupt: &Interrupt) -> Solution {
    // Under a node limit, an answer should not depend on the positions before it.
    if args.nodes.is_some() {
        engine.new_game();
    }
    let progress = ProgressBar::new_spinner();
    let limits = Limits { movetime: args.time, nodes: args.nodes, ..Limits::default() };
    let solution = engine.solve(position, limits, |solution| {
        if solution.elapsed > QUIET_TIME {
            progress.set_message(text::progress(solution));
        }
        if interrupt.is_raised() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    progress.finish_and_clear();
    solution
}

/// A bad line is reported in its place, and fails the run only at the end.
fn answer_each_line(args: &Args, mut answer: impl FnMut(&Position) -> anyhow::Result<()>) -> anyhow::Result<()> {
    let mut bad_lines = 0;
    let input = BufReader::new(LineFeeds::new(DecodeReaderBytes::new(io::stdin())));
    for (line, number) in lines(input, MAX_LINE_BYTES).zip(1u64..) {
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
