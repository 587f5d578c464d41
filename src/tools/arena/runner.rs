//! A whole match: beginning or resuming it, and playing what is left.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, HashSet};
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::thread;

use anyhow::{Context, bail, ensure};
use parking_lot::Mutex;

use super::driver::Identity;
use super::folder::Folder;
use super::game_runner::{self, GameRunner};
use super::pin::{self, Cores};
use super::plan::{MatchSettings, Openings, Plan, ScheduledGame};
use super::result::FinishedGame;
use super::standings::Standings;
use super::{fingerprint, referee};
use crate::engine::openings::{Opening, OpeningGenerator};
use crate::game::Position;

/// How the games are run. Unlike the settings, this may change when a match is resumed.
pub struct RunOptions {
    pub concurrency: usize,
    pub pin: bool,
    pub transcripts: bool,
}

pub struct Match {
    plan: Plan,
    folder: Folder,
    openings: BTreeMap<u32, Opening>,
    unplayed: Vec<ScheduledGame>,
    pub standings: Standings,
    /// The most threads that one engine is known to use.
    pub threads: u32,
    /// Those whose program is not the one with which the match began.
    pub changed_engines: Vec<usize>,
    identities: Vec<Identity>,
}

impl Match {
    /// Checks the plan against what `path` holds, and that every engine starts. The plan's names are filled in.
    pub fn prepare(path: &Path, mut plan: Plan) -> anyhow::Result<Match> {
        let (folder, contents) = Folder::open(path)?;
        if let Some(begun) = &contents.plan {
            check_resumes(begun, &plan).with_context(|| format!("{} holds another match", path.display()))?;
        }
        let trial = trial_opening(&plan.settings)?;
        let trial_run = |engine| {
            game_runner::trial_run(&plan.settings, engine, &plan.settings.opening_for(&[engine], &trial).game()?)
        };
        let identities: Vec<Identity> = (0..plan.settings.engines.len()).map(trial_run).collect::<Result<_, _>>()?;
        let threads = plan
            .settings
            .engines
            .iter()
            .zip(&identities)
            .filter_map(|(spec, identity)| spec.threads.or(identity.threads).or(spec.stated_threads()));
        let threads = threads.max().unwrap_or(1);
        let programs: Vec<u32> = plan.settings.engines.iter().map(fingerprint::of).collect();
        let begun_with = contents.plan.as_ref().map(|begun| begun.programs.clone()).filter(|known| !known.is_empty());
        plan.programs = begun_with.unwrap_or(programs.clone());
        let changed_engines =
            (0..programs.len()).filter(|&engine| plan.programs.get(engine) != programs.get(engine)).collect();
        plan.names = contents.plan.map_or_else(|| names(&plan.settings, &identities), |begun| begun.names);
        folder.save_plan(&plan)?;

        let played: HashSet<u32> = contents.results.iter().map(|result| result.game).collect();
        let unplayed = plan.schedule().filter(|scheduled| !played.contains(&scheduled.game)).collect();
        let standings = Standings::new(&plan, &contents.results);
        Ok(Match {
            plan,
            folder,
            openings: contents.openings,
            unplayed,
            standings,
            threads,
            changed_engines,
            identities,
        })
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// How many games this run has to play, at most.
    pub fn games_left(&self) -> usize {
        if self.standings.is_decided() { 0 } else { self.unplayed.len() }
    }

    /// Plays until the games run out, the test is decided, something fails or `should_stop`. Running games are finished.
    pub fn play(
        &mut self,
        options: &RunOptions,
        should_stop: impl Fn() -> bool + Sync,
        on_result: impl Fn(&FinishedGame, &Standings) + Sync,
    ) -> anyhow::Result<()> {
        let runners = options.concurrency.min(self.games_left());
        let cores = if options.pin { pin::divide(options.concurrency)? } else { Vec::new() };
        let queue = Mutex::new(self.unplayed.drain(..));
        let (results, is_over) = (Mutex::new((&mut self.folder, &mut self.standings)), AtomicBool::new(false));
        let openings = Mutex::new((&mut self.openings, OpeningGenerator::new()?));
        // An opening is saved before its first game, so that its second does not depend on the version that plays it.
        let opening_of = |round: u32| {
            let (known, generator) = &mut *openings.lock();
            if let Entry::Vacant(place) = known.entry(round) {
                let drawn = place.insert(opening(&self.plan.settings, generator, round));
                results.lock().0.add_openings([(&round, &*drawn)])?;
            }
            anyhow::Ok(known[&round].clone())
        };
        let run_games = |cores: Option<&Cores>| {
            cores.into_iter().try_for_each(Cores::enter)?;
            let mut runner = GameRunner::new(&self.plan, &self.identities, options.transcripts);
            let next = || if is_over.load(SeqCst) || should_stop() { None } else { queue.lock().next() };
            while let Some(scheduled) = next() {
                let opening = self.plan.settings.opening_for(&scheduled.engines, &opening_of(scheduled.round)?);
                let opening = opening.game().with_context(|| format!("opening {} is illegal", scheduled.round + 1))?;
                let (result, files) = runner.play(scheduled, opening)?;
                let (folder, standings) = &mut *results.lock();
                folder.add_game(&result, &files)?;
                standings.add(&result);
                is_over.fetch_or(standings.is_decided(), SeqCst);
                on_result(&result, standings);
            }
            anyhow::Ok(())
        };
        thread::scope(|scope| {
            let (run_games, is_over, cores) = (&run_games, &is_over, &cores);
            let work = |runner| move || run_games(cores.get(runner)).inspect_err(|_| is_over.store(true, SeqCst));
            let threads: Vec<_> =
                (0..runners).map(|runner| thread::Builder::new().spawn_scoped(scope, work(runner))).collect();
            threads
                .into_iter()
                .try_for_each(|thread| thread?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    }
}

fn check_resumes(begun: &Plan, asked: &Plan) -> anyhow::Result<()> {
    if let Some(difference) = begun.settings.difference(&asked.settings) {
        bail!("a setting has changed: {difference}");
    }
    ensure!(begun.shard == asked.shard, "it is shard {}, not {}", begun.shard, asked.shard);
    ensure!(begun.games <= asked.games, "it has {} games, and --games can only grow", begun.games);
    Ok(())
}

/// One on another board than the standard one, if there is any, since that is what an engine may be unable to play.
fn trial_opening(settings: &MatchSettings) -> anyhow::Result<Opening> {
    let size = |position: Position| (position.width(), position.height());
    if let Openings::Listed(list) = &settings.openings
        && let Some(unusual) = list.iter().find(|opening| size(opening.start) != size(Position::default()))
    {
        return Ok(unusual.clone());
    }
    Ok(opening(settings, &mut OpeningGenerator::new()?, 0))
}

fn opening(settings: &MatchSettings, generator: &mut OpeningGenerator, round: u32) -> Opening {
    match &settings.openings {
        Openings::Drawn(draw) => {
            let mut drawn = generator.generate(draw, round);
            // On a small board, a long opening could leave the engines nothing to play.
            let is_over = |opening: &Opening| {
                opening.game().is_ok_and(|game| referee::is_over(game.position(), settings.play_out))
            };
            while is_over(&drawn) && drawn.moves.pop().is_some() {}
            drawn
        }
        Openings::Listed(list) => list[round as usize % list.len()].clone(),
    }
}

/// The name that was given, or else the engine's own, or else its program's. Equal ones get their engine's number.
fn names(settings: &MatchSettings, identities: &[Identity]) -> Vec<String> {
    let names = settings.engines.iter().zip(identities).map(|(spec, identity)| {
        let own = identity.name.as_ref().map(|name| format!("{:.60}", game_runner::printable(name)));
        let program = || Path::new(&spec.command[0]).file_stem().unwrap_or_default().display().to_string();
        spec.name.clone().or(own.filter(|name| !name.is_empty())).unwrap_or_else(program)
    });
    let mut names: Vec<String> = names.collect();
    while let Some(shared) = names.iter().find(|&name| names.iter().filter(|&other| other == name).count() > 1).cloned()
    {
        names
            .iter_mut()
            .zip(1..)
            .filter(|(name, _)| **name == shared)
            .for_each(|(name, number)| *name += &format!(" {number}"));
    }
    names
}
