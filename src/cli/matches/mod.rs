//! `otrera match`.

mod flags;
mod openings;
mod time;

use std::io::{self, Write};

use anyhow::{Context, ensure};

pub use self::flags::Args;
pub use self::time::TimeFlags;
use super::interrupt::Interrupt;
use super::{progress, warn};
use crate::sys;
use crate::tools::arena::{Match, Openings, RunOptions};

pub fn run(args: &Args) -> anyhow::Result<()> {
    let options = args.options();
    let mut run = Match::prepare(&args.out, args.plan()?)?;
    warnings(&run, &options).into_iter().for_each(warn);

    let (left, played) = (run.games_left() as u64, u64::from(run.standings.games()));
    let bar = progress::bar(played, played + left, &run.standings.headline())?;
    let interrupt = Interrupt::between_games(&bar)?;
    let outcome = interrupt.defer(|| {
        let should_stop = || interrupt.is_raised();
        run.play(&options, should_stop, |result, standings| {
            if let Some(account) = result.account_of_fault() {
                bar.suspend(|| warn(format!("game {0}: {account} (see games/{0:06}.fault.txt)", result.game)));
            }
            bar.inc(1);
            bar.set_message(standings.headline());
        })
    });
    bar.finish_and_clear();
    // A failure to print must not hide why the match stopped.
    let printed = write!(io::stdout(), "{}", run.standings);
    outcome.context("the match stopped, and the same command resumes it")?;
    let is_whole = run.standings.is_decided() || u64::from(run.standings.games()) == played + left;
    ensure!(is_whole, "interrupted; the same command resumes the match");
    Ok(printed?)
}

fn warnings(run: &Match, options: &RunOptions) -> Vec<String> {
    let (plan, threads, cores) = (run.plan(), run.threads as usize, sys::available_threads());
    let round = 2 * plan.settings.pairings().count() as u32;
    let changed = |&engine: &usize| format!("the program of {} has changed since the match began", plan.names[engine]);
    let mut warnings: Vec<String> = run.changed_engines.iter().map(changed).collect();
    if threads * options.concurrency > cores {
        let games = options.concurrency;
        warnings.push(format!("{games} games at once with {threads} threads exceed the {cores} cores"));
    }
    if !plan.games.is_multiple_of(round) {
        warnings.push(format!("a round is {round} games, so the last one is left unfinished"));
    }
    if let Openings::Listed(list) = &plan.settings.openings
        && list.len() < plan.games.div_ceil(round) as usize
    {
        warnings.push(format!("the {} openings will be used more than once", list.len()));
    }
    warnings
}
