//! `otrera rate`: short matches against the levels, each chosen by the results so far.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, ensure};
use clap::value_parser;
use indicatif::ProgressBar;
use serde_json::json;

use super::input::GameFlag;
use super::interrupt::Interrupt;
use super::matches::TimeFlags;
use super::position::{self, PositionArg};
use super::warn;
use crate::engine::openings::OpeningSpec;
use crate::game::{Colour, Position};
use crate::protocol::Dialect;
use crate::sys::store::Shard;
use crate::tools::arena::{
    self, EngineSpec, FinishedGame, MAX_GAMES, Match, MatchSettings, Openings, Plan, Rating, Reason, RunOptions,
};

/// A match is one pair of games, and one more for each so many that have been played.
const GAMES_PER_EXTRA_PAIR: u32 = 40;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The engine's command line, after any settings such as dialect=uci, as for `match`
    #[arg(long, value_name = "CMD")]
    engine: EngineSpec,
    /// Where the games are kept; the same command resumes
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Stop once the 95% interval reaches no further than this each way; half as far takes four times the games
    #[arg(long, value_name = "ELO", default_value_t = 150, value_parser = value_parser!(u16).range(10..=1000))]
    precision: u16,
    /// Stop after about so many games, whatever the interval
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(2..=i64::from(MAX_GAMES)))]
    games: Option<u32>,
    /// The board: a size such as 8 or 6x5, `cross`, or a FEN [default: 10, or 8 for a Botzone engine]
    #[arg(long, visible_alias = "start", value_name = "POSITION", value_parser = position::parse)]
    size: Option<PositionArg>,
    #[command(flatten)]
    game: GameFlag,
    /// Picks the openings, and the levels' errors
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u32,
    /// Games at once. Early on, a match has only two
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    concurrency: u16,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    time: TimeFlags,
}

const EXAMPLES: &str = "\
The time is for the rated engine alone. The levels always search the same amount.

Examples:
  otrera rate --engine 'python3 bot.py' --out rating
  otrera rate --engine 'dialect=botzone ./bot' --movetime 1000 --precision 75 --out rating
  otrera analyze rating --summary";

pub fn run(args: &Args, own_command: Option<Vec<String>>) -> anyhow::Result<()> {
    let program = || std::env::current_exe().map(|program| vec![program.display().to_string()]);
    let own_command = own_command.map_or_else(program, Ok).context("cannot find Otrera's own program")?;
    let usual = if args.engine.dialect == Dialect::Botzone { Position::start(8, 8)? } else { Position::default() };
    let start = args.size.clone().unwrap_or(PositionArg::Given(Box::new(usual))).position(args.game);
    ensure!(start.can_move(), "a game from {start} is over before it begins");
    ensure!(!arena::is_match_folder(&args.out), "{} holds a match: choose another folder", args.out.display());
    if ![8, 10].iter().any(|&side| (start.width(), start.height()) == (side, side)) {
        warn("the levels are measured on 10x10 and 8x8; on this board, the Elo and its interval are rough");
    }
    let (mut rating, progress) = (Rating::default(), ProgressBar::new_spinner());
    progress.enable_steady_tick(Duration::from_millis(200));
    let interrupt = Interrupt::between_games(&progress)?;
    let mut round = 1;
    while !rating.is_settled(args.precision.into()) && args.games.is_none_or(|most| rating.games() < most) {
        let level = rating.level();
        progress.set_message(format!("{} games; playing level {level}. So far: {rating}", rating.games()));
        let plan = plan(args, &own_command, start, round, level, 2 + 2 * (rating.games() / GAMES_PER_EXTRA_PAIR));
        for (is_win, reason) in play(args, plan, round, &interrupt, &progress)? {
            rating.add(level, is_win);
            rating.forfeits += u32::from(!is_win && reason.is_fault());
        }
        round += 1;
    }
    progress.finish_and_clear();
    Ok(writeln!(io::stdout(), "{}", if args.json { json(&rating) } else { text(&rating) })?)
}

/// Each round has a seed of its own, so that even an engine that can be told no opening meets new games.
fn plan(args: &Args, own_command: &[String], start: Position, round: u32, level: u32, games: u32) -> Plan {
    let seed = u64::from(args.seed) << 32 | u64::from(round);
    // An `otrera.toml` beside the program must not change how a level plays.
    let flags =
        format!("--level {level} --seed {seed} --threads 1 --hash 1 --weights default --movetime none --protocol gtp");
    let command = own_command.iter().cloned().chain(flags.split(' ').map(str::to_owned)).collect();
    let opponent = EngineSpec { command, name: Some(format!("Level {level}")), ..EngineSpec::default() };
    let rated = EngineSpec { time_limit: args.engine.time_limit.or(args.time.limit()), ..args.engine.clone() };
    let openings = Openings::Drawn(Box::new(OpeningSpec { start, plies: arena::DRAWN_PLIES, seed }));
    let settings = MatchSettings { time: None, ..args.time.settings(vec![rated, opponent], openings) };
    Plan { games, shard: Shard::WHOLE, names: Vec::new(), programs: Vec::new(), settings }
}

/// Whether the rated engine won each game of a round, and why it ended. What an earlier run played is not played again.
fn play(
    args: &Args,
    plan: Plan,
    round: u32,
    interrupt: &Interrupt,
    progress: &ProgressBar,
) -> anyhow::Result<Vec<(bool, Reason)>> {
    let folder = arena::round_folder(&args.out, round);
    let mut run = Match::prepare(&folder, plan).map_err(|error| match arena::is_match_folder(&folder) {
        true => error.context("cannot resume this rating; with other settings, give another --out"),
        false => error,
    })?;
    if round == 1 && run.changed_engines.contains(&0) {
        progress.suspend(|| {
            warn("the engine's program has changed since these games began: give a new --out to rate it afresh")
        });
    }
    let options = RunOptions { concurrency: args.concurrency.into(), pin: false, transcripts: false };
    let on_result = |result: &FinishedGame, _: &_| {
        if let Some(account) = result.account_of_fault() {
            progress
                .suspend(|| warn(format!("{account} (see {}/games/{:06}.fault.txt)", folder.display(), result.game)));
        }
    };
    let outcome = interrupt.defer(|| run.play(&options, || interrupt.is_raised(), on_result));
    outcome.context("the rating stopped, and the same command resumes it")?;
    ensure!(!interrupt.is_raised(), "interrupted; the same command resumes the rating");
    let is_win = |result: &FinishedGame| (result.winner == Colour::White) == (result.white == run.plan().names[0]);
    Ok(arena::read_results(&folder)?.iter().map(|result| (is_win(result), result.reason)).collect())
}

fn text(rating: &Rating) -> String {
    let rows = rating.scores().map(|(level, score)| format!("{level:>5}{:>6}{:>6}\n", score.wins, score.losses));
    let forfeits = (rating.forfeits > 0).then(|| format!(", of which it forfeited {} by faults", rating.forfeits));
    let (rows, forfeits) = (rows.collect::<String>(), forfeits.unwrap_or_default());
    format!("Level   Won  Lost\n{rows}{rating}, from {} games{forfeits}", rating.games())
}

fn json(rating: &Rating) -> String {
    let scores =
        rating.scores().map(|(level, score)| json!({ "level": level, "wins": score.wins, "losses": score.losses }));
    let (elo, interval, scores) = (rating.elo().estimate, rating.interval(), scores.collect::<Vec<_>>());
    json!({ "level": rating.level(), "elo": elo, "interval": interval, "games": rating.games(), "forfeits": rating.forfeits, "scores": scores })
        .to_string()
}
