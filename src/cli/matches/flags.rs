//! The flags of `otrera match`, and the plan that they describe.

use std::path::PathBuf;

use clap::value_parser;

use super::openings::OpeningFlags;
use super::time::TimeFlags;
use crate::sys::store::Shard;
use crate::tools::arena::{EngineSpec, MAX_GAMES, MatchSettings, Plan, RunOptions, Sprt};

const MAX_ENGINES: usize = 64;

#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Args {
    /// An engine's command line, after any settings such as name=A; give two or more
    #[arg(long = "engine", value_name = "CMD", required = true)]
    engines: Vec<EngineSpec>,
    /// Games in all, over all pairings and shards; a larger number extends a match
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MAX_GAMES)))]
    games: u32,
    /// Where the match is kept; the same command resumes it
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// The first engine plays all the others, and they do not meet
    #[arg(long)]
    gauntlet: bool,
    /// Stop once the first of two engines is shown to be LO or HI Elo stronger
    #[arg(long, value_name = "LO,HI", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Play until a side cannot move, with no adjudication
    #[arg(long)]
    play_out: bool,

    #[command(flatten)]
    openings: OpeningFlags,

    #[command(flatten)]
    time: TimeFlags,

    /// Games at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024), help_heading = "Running")]
    concurrency: u16,
    /// Give each game cores of its own (Linux)
    #[arg(long, help_heading = "Running")]
    pin: bool,
    /// Play only part I of N, from 1; `merge` joins the parts
    #[arg(long, value_name = "I/N", default_value_t = Shard::WHOLE, help_heading = "Running")]
    shard: Shard,
    /// Keep all that the engines were told and said
    #[arg(long, help_heading = "Running")]
    transcripts: bool,
}

const HELP: &str = "\
Settings before an engine's command:
  name=NAME  dir=FOLDER  dialect=gtp|staged|uci|botzone|sau  movetime=MS  tc=SECONDS+INC
  option.NAME=VALUE  threads=N  go='nodes 10000'

Examples:
  otrera match --engine ./mine --engine 'otrera --threads 1' --games 100 --movetime 100 --out first
  otrera match --engine 'name=FSF dialect=uci ./stockfish' --engine 'movetime=10 otrera' --games 20 --tc 10+0.1 --out odds";

impl Args {
    /// What is wrong with the flags taken together.
    pub fn misuse(&self) -> Option<String> {
        match self.engines.len() {
            count if !(2..=MAX_ENGINES).contains(&count) => {
                Some(format!("give --engine from 2 to {MAX_ENGINES} times"))
            }
            3.. if self.sprt.is_some() => Some("--sprt compares two engines".to_owned()),
            _ => None,
        }
    }

    /// The engines' names are left for the match to find.
    pub fn plan(&self) -> anyhow::Result<Plan> {
        let openings = self.openings.openings(&self.out, self.play_out)?;
        let settings = self.time.settings(self.engines.clone(), openings);
        let settings = MatchSettings { gauntlet: self.gauntlet, play_out: self.play_out, sprt: self.sprt, ..settings };
        Ok(Plan { games: self.games, shard: self.shard, names: Vec::new(), programs: Vec::new(), settings })
    }

    pub fn options(&self) -> RunOptions {
        RunOptions { concurrency: self.concurrency.into(), pin: self.pin, transcripts: self.transcripts }
    }
}
