//! Plays one game after another, and keeps the engines running between them. A match runs several side by side.

use std::time::Duration;

use anyhow::anyhow;

use super::driver::{Driver, EngineSetup, Identity};
use super::folder::GameFiles;
use super::plan::{MatchSettings, Plan, ScheduledGame};
use super::referee::{GameEnd, Referee};
use super::result::FinishedGame;
use super::time_limit::{Seconds, TimeLimit};
use super::transcript::Transcript;
use crate::game::{Colour, Game};
use crate::record::{Record, Tag, sgf, today};

/// An engine that has run before gets so many tries to start again.
const RESTARTS: usize = 3;

/// Why an engine is started.
#[derive(Clone, Copy)]
enum Purpose<'a> {
    /// To see that it takes this game's board and clock.
    Trial(&'a Game),
    /// With what its trial found.
    Play(&'a Identity),
}

struct RunningEngine {
    engine: usize,
    driver: Box<dyn Driver>,
    identity: Identity,
    transcript: Transcript,
}

impl RunningEngine {
    fn start(settings: &MatchSettings, engine: usize, keeps_all: bool, purpose: Purpose) -> anyhow::Result<Self> {
        let setup = EngineSetup {
            spec: settings.spec(engine),
            timeout: Duration::from_millis(settings.timeout_ms),
            grace: settings.grace(),
            transcript: Transcript::new(keeps_all),
            known: if let Purpose::Play(identity) = purpose { identity.clone() } else { Identity::default() },
        };
        let started = setup.start().and_then(|(mut driver, mut identity)| {
            if let Purpose::Trial(game) = purpose {
                driver.begin(game)?;
                driver.examine(game.start(), &mut identity)?;
            }
            Ok((driver, identity))
        });
        let (driver, identity) = started.map_err(|fault| {
            let said = setup.transcript.take();
            let last: Vec<String> =
                said.lines().rev().take(8).map(|line| format!("\n  {:.200}", printable(line))).collect();
            let last: String = last.into_iter().rev().collect();
            anyhow!("engine {} cannot start, `{}`: {fault}{last}", engine + 1, setup.spec.command_line())
        })?;
        Ok(RunningEngine { engine, driver, identity, transcript: setup.transcript })
    }
}

pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// Starts an engine only to see that it can play `game`.
pub fn trial_run(settings: &MatchSettings, engine: usize, game: &Game) -> anyhow::Result<Identity> {
    let mut running = RunningEngine::start(settings, engine, false, Purpose::Trial(game))?;
    running.driver.quit();
    Ok(running.identity)
}

pub struct GameRunner<'a> {
    plan: &'a Plan,
    identities: &'a [Identity],
    keeps_transcripts: bool,
    running_engines: Vec<RunningEngine>,
}

impl<'a> GameRunner<'a> {
    pub fn new(plan: &'a Plan, identities: &'a [Identity], keeps_transcripts: bool) -> GameRunner<'a> {
        GameRunner { plan, identities, keeps_transcripts, running_engines: Vec::new() }
    }

    /// It fails only if an engine cannot be started.
    pub fn play(&mut self, scheduled: ScheduledGame, opening: Game) -> anyhow::Result<(FinishedGame, GameFiles)> {
        let settings = &self.plan.settings;
        // An idle engine might ponder, and take a core from those that play.
        let leaving = self.running_engines.extract_if(.., |running| !scheduled.engines.contains(&running.engine));
        leaving.for_each(|mut running| running.driver.quit());
        let mut engines = [self.take_engine(scheduled.engines[0])?, self.take_engine(scheduled.engines[1])?];

        let clocks = scheduled.engines.map(|engine| settings.spec(engine).time_limit.map(TimeLimit::clock));
        let drivers = engines.each_mut().map(|running| &mut *running.driver as &mut dyn Driver);
        let given_plies = opening.history().len();
        let (mut record, end) = Referee { drivers, clocks, plays_out: settings.play_out }.run(opening);
        record.set_given_plies(given_plies);
        engines.iter_mut().for_each(|running| running.driver.end(end.result.winner));
        let result = self.describe(scheduled, &mut record, end);

        let said = engines.each_ref().map(|running| running.transcript.take());
        let (loser, is_fault) = (!result.winner, result.reason.is_fault());
        let report = result.account_of_fault().map(|account| format!("{account}\n\n{}", said[loser.index()]));
        let transcript = self.keeps_transcripts.then(|| {
            format!("=== white: {} ===\n{}\n=== black: {} ===\n{}", result.white, said[0], result.black, said[1])
        });
        let is_sound = |running: &RunningEngine| !is_fault || running.engine != scheduled.engines[loser.index()];
        self.running_engines.extend(engines.into_iter().filter(is_sound));
        Ok((result, [Some(sgf::write(&record)), report, transcript].map(|text| text.map(String::into_bytes))))
    }

    fn take_engine(&mut self, engine: usize) -> anyhow::Result<RunningEngine> {
        if let Some(place) = self.running_engines.iter().position(|running| running.engine == engine) {
            return Ok(self.running_engines.swap_remove(place));
        }
        let purpose = Purpose::Play(&self.identities[engine]);
        let start = || RunningEngine::start(&self.plan.settings, engine, self.keeps_transcripts, purpose);
        (1..RESTARTS).fold(start(), |outcome, _| outcome.or_else(|_| start()))
    }

    /// Tags the record, and returns its line of results.
    fn describe(&self, scheduled: ScheduledGame, record: &mut Record, end: GameEnd) -> FinishedGame {
        let GameEnd { result, reason, detail } = end;
        let names = scheduled.engines.map(|engine| self.plan.names[engine].clone());
        let tags = &mut record.tags;
        tags.set("AP", concat!("Otrera:", env!("CARGO_PKG_VERSION")));
        tags.set(Tag::DATE.sgf, &today());
        tags.set(Tag::ROUND.sgf, &(scheduled.round + 1).to_string());
        for colour in [Colour::White, Colour::Black] {
            tags.set(Tag::player(colour).sgf, &names[colour.index()]);
        }
        if let Some(TimeLimit::PerGame { main_ms, .. }) = self.plan.settings.time {
            tags.set("TM", &Seconds(main_ms).to_string());
        }
        record.set_result(result);
        let ([white, black], moves) = (names, record.plays().map(|(_, mv)| mv).collect());
        let result =
            FinishedGame { game: scheduled.game, white, black, winner: result.winner, result, reason, detail, moves };
        record.set_tag(Tag::TERMINATION, &result.account_of_fault().unwrap_or(reason.to_string()));
        result
    }
}

impl Drop for GameRunner<'_> {
    fn drop(&mut self) {
        self.running_engines.iter_mut().for_each(|running| running.driver.quit());
    }
}
