//! `otrera selfplay`.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::ensure;
use clap::value_parser;
use parking_lot::Mutex;

use super::input::{self, GameFlag};
use super::interrupt::Interrupt;
use super::position::{self, PositionArg};
use super::progress;
use crate::engine::{Setting, Weights};
use crate::sys::store::Shard;
use crate::sys::{self, MAX_THREADS, rayon_pool};
use crate::tools::training::{Recipe, SampleFile, SelfPlay};

/// Games are saved so many at a time, since a save costs about as much as a short game.
const GAMES_PER_SAVE: usize = 16;

#[derive(clap::Args)]
pub struct Args {
    /// Games in all, over all shards; a larger number extends a file
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=100_000_000))]
    games: u32,
    /// The sample file; the same command resumes it
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The boards, which the games take in turn: sizes, `cross`, or FENs
    #[arg(long, value_name = "POSITION,...", value_delimiter = ',', default_value = "10,8,10,cross", value_parser = position::parse)]
    size: Vec<PositionArg>,
    #[command(flatten)]
    game: GameFlag,
    /// Nodes for each move
    #[arg(long, value_name = "N", default_value_t = 5000, value_parser = value_parser!(u64).range(100..))]
    nodes: u64,
    /// Moves that are not played but valued, for each ply; they share as many nodes again
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u32).range(1..=32))]
    asides: u32,
    /// Play no new games, but add asides to the first N of this sample file
    #[arg(long, value_name = "FILE", conflicts_with = "size")]
    replay: Option<PathBuf>,
    /// A weights file, `default` or `classic`
    #[arg(long, value_name = "FILE", default_value = "default", value_parser = Setting::read_weights)]
    weights: Weights,
    /// Picks the openings
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Play only part I of N, from 1
    #[arg(long, value_name = "I/N", default_value_t = Shard::WHOLE)]
    shard: Shard,
    /// Games at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=MAX_THREADS as i64))]
    threads: Option<u16>,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    input::protect(args.size.iter().filter_map(PositionArg::file).chain(args.replay.as_deref()), [&*args.out])?;
    let (starts, weights) = (args.size.iter().map(|size| size.position(args.game)).collect(), args.weights.to_string());
    let recipe = Recipe {
        starts,
        weights,
        nodes: args.nodes,
        seed: args.seed,
        shard: args.shard,
        asides: args.asides,
        replay: args.replay.clone(),
    };
    let earlier = args.replay.as_deref().map(SampleFile::read).transpose()?;
    if let Some(games) = &earlier {
        ensure!(games.len() >= args.games as usize, "there are only {} games to replay", games.len());
    }
    let (file, games) = SampleFile::resume(&args.out, &recipe)?;
    let played: HashSet<u32> = games.into_iter().map(|game| game.number).collect();
    let unplayed: Vec<u32> =
        (0..args.games).filter(|&game| args.shard.holds(game) && !played.contains(&game)).collect();

    let total = (played.len() + unplayed.len()) as u64;
    let bar = progress::bar(played.len() as u64, total, "games")?;
    let (file, queue, interrupt) =
        (Mutex::new(file), Mutex::new(unplayed.chunks(GAMES_PER_SAVE)), Interrupt::catch(|| {})?);
    let work = |_: rayon::BroadcastContext| {
        let mut self_play = SelfPlay::new(&recipe, args.weights.clone())?;
        let next = || queue.lock().next().filter(|_| !interrupt.is_raised());
        while let Some(numbers) = next() {
            let numbers = numbers.iter().take_while(|_| !interrupt.is_raised());
            let games = numbers
                .map(|&number| match &earlier {
                    Some(games) => self_play.replay(number, games[number as usize].clone()),
                    None => self_play.play(number),
                })
                .collect::<Result<Vec<_>, _>>()?;
            bar.inc(games.len() as u64);
            file.lock().append(games)?;
        }
        anyhow::Ok(())
    };
    let pool = rayon_pool(args.threads.map_or_else(sys::available_threads, usize::from))?;
    let outcomes = interrupt.defer(|| pool.broadcast(work));
    bar.finish_and_clear();
    outcomes.into_iter().collect::<anyhow::Result<()>>()?;
    ensure!(bar.position() == total && !interrupt.is_raised(), "interrupted; the same command resumes");
    Ok(writeln!(io::stdout(), "{total} games in {}", args.out.display())?)
}
