//! The command line, with a file for each subcommand. It is not part of the stable API.

mod analyze;
mod bench;
mod book;
mod check;
mod completions;
mod config;
mod convert;
mod engine_flags;
mod features;
mod game_flags;
mod hangup;
mod input;
mod interrupt;
mod logging;
mod matches;
mod merge;
#[cfg(feature = "tune")]
mod params;
mod perft;
mod play;
mod position;
mod progress;
mod protocol;
mod rate;
mod reduce;
mod selfplay;
#[cfg(feature = "web")]
mod serve;
mod solve;

use std::ffi::OsString;
use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::sys::{Simd, store};

/// A tournament engine for the Game of the Amazons.
///
/// With no subcommand it speaks GTP, UCI, UGI, Botzone or SAU on stdin and stdout, whichever it is spoken to in.
#[derive(Parser)]
#[command(name = "otrera", version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    protocol: config::Config,
}

const EXAMPLES: &str = "\
Examples:
  otrera play --level easy                      a game at the terminal
  otrera analyze game.sgf --svg game.svg        find the mistakes in a game
  otrera --threads 4 --hash 1024 --ponder       the command to give a GUI
  echo 'genmove white' | otrera --movetime 500  one move from the start
  otrera perft 2 8                              count two plies on 8x8";

#[derive(Subcommand)]
enum Command {
    /// Play at the terminal, for fun or as a tournament's operator
    Play(Box<play::Args>),
    /// Serve a board for the browser: games against the computer, the Daily game, and analysis
    #[cfg(feature = "web")]
    Serve(serve::Args),
    /// Give the best lines in a position, or find the mistakes in games
    Analyze(Box<analyze::Args>),
    /// Prove the winner of a position, and count the moves in its regions
    Solve(Box<solve::Args>),
    /// Verify a certificate from `solve`, and print the winner
    Check(check::Args),
    /// Play engines against each other, and measure their strength
    Match(Box<matches::Args>),
    /// Find an engine's place on the ladder of levels
    Rate(Box<rate::Args>),
    /// Join the shards of a match or a solve, and print how it stands
    Merge(merge::Args),
    /// Print a game record in another format
    Convert(Box<convert::Args>),
    /// Compile a formula into a position, by Hearn's PSPACE reduction
    Reduce(reduce::Args),
    /// Build an opening book from deep searches, or add to one
    Book(book::Args),
    /// Play games for the trainer
    Selfplay(selfplay::Args),
    /// Print the trainer's rows for sample files. Its output is binary, and may change
    #[command(hide = true)]
    Features(features::Args),
    /// List the search's parameters, each with its value and its limits
    #[cfg(feature = "tune")]
    Params,
    /// Count the move sequences of a given length
    Perft(Box<perft::Args>),
    /// Time the evaluation and a fixed search, on one thread
    Bench,
    /// Print a script that completes commands and flags in a shell
    Completions(completions::Args),
}

/// Runs the program: 0 on success, 1 on a failure, 2 on bad usage.
pub fn main() -> ExitCode {
    run(std::env::args_os().collect(), None).into()
}

/// The same inside another program, such as Python. `own_command` then starts another Otrera.
pub fn run(arguments: Vec<OsString>, own_command: Option<Vec<String>>) -> u8 {
    let cli = Cli::parse_from(protocol::translate_arguments(arguments));
    if let Err(error) = Simd::from_environment() {
        refuse_usage(error);
    }
    #[cfg(feature = "tune")]
    if let Err(error) = crate::sys::tunable::from_environment(crate::engine::TUNABLES) {
        refuse_usage(error);
    }
    let outcome = match cli.command {
        _ if store::is_stdout(None) => Err(anyhow::anyhow!("stdin is a file that would be overwritten by stdout")),
        None => protocol::run(&cli.protocol),
        Some(Command::Play(args)) => play::run(&args),
        #[cfg(feature = "web")]
        Some(Command::Serve(args)) => serve::run(&args),
        Some(Command::Analyze(args)) => analyze::run(&args),
        Some(Command::Completions(args)) => completions::run(&args, Cli::command()),
        Some(Command::Perft(args)) => perft::run(&args),
        Some(Command::Solve(args)) => solve::run(&args),
        Some(Command::Check(args)) => check::run(&args),
        Some(Command::Convert(args)) => convert::run(&args),
        Some(Command::Match(args)) => match args.misuse() {
            Some(misuse) => refuse_usage(misuse),
            None => matches::run(&args),
        },
        Some(Command::Rate(args)) => rate::run(&args, own_command),
        Some(Command::Merge(args)) => merge::run(&args),
        Some(Command::Reduce(args)) => reduce::run(&args),
        Some(Command::Book(args)) => book::run(&args),
        Some(Command::Selfplay(args)) => selfplay::run(&args),
        Some(Command::Features(args)) => features::run(&args),
        #[cfg(feature = "tune")]
        Some(Command::Params) => params::run(),
        Some(Command::Bench) => bench::run(),
    };
    match outcome {
        Err(error) if !is_closed_pipe(&error) => {
            // With stderr closed too, there is nobody left to tell.
            writeln!(io::stderr(), "error: {error:#}").ok();
            1
        }
        _ => 0,
    }
}

fn refuse_usage(message: impl Display) -> ! {
    Cli::command().error(clap::error::ErrorKind::InvalidValue, message).exit()
}

fn warn(message: impl Display) {
    writeln!(io::stderr(), "warning: {message}").ok();
}

/// A reader that has gone away has had all that it wanted.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
