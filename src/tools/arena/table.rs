//! One of the places where games are played side by side. It keeps its engines running from game to game.

use std::time::Duration;

use anyhow::anyhow;

use super::clock::{Clock, Pace, Seconds};
use super::driver::{Driver, Identity, Seat};
use super::folder::GameFiles;
use super::plan::{Fixture, Plan, Settings};
use super::referee::{Referee, Verdict};
use super::result::GameResult;
use super::transcript::Transcript;
use crate::game::{Colour, Game};
use crate::record::{Record, Tag, sgf, today};

/// An engine that has run before gets so many tries to start again.
const RESTARTS: usize = 3;

struct Player {
    engine: usize,
    driver: Box<dyn Driver>,
    transcript: Transcript,
}

impl Player {
    /// With a `trial` game, the engine must also accept that one's board and clock.
    fn start(settings: &Settings, engine: usize, keeps_all: bool, trial: Option<&Game>) -> anyhow::Result<Player> {
        let (contestant, transcript) = (settings.contestant(engine), Transcript::new(keeps_all));
        let clock = Clock::start(contestant.pace, settings.grace());
        let seat = Seat { contestant, timeout: Duration::from_millis(settings.timeout_ms), transcript };
        let driver = seat.start().and_then(|mut driver| {
            trial.into_iter().try_for_each(|game| driver.begin(game, &clock))?;
            Ok(driver)
        });
        let driver = driver.map_err(|fault| {
            let said = seat.transcript.take();
            let last: Vec<String> =
                said.lines().rev().take(8).map(|line| format!("\n  {:.200}", printable(line))).collect();
            let last: String = last.into_iter().rev().collect();
            anyhow!("engine {} cannot start, `{}`: {fault}{last}", engine + 1, seat.contestant.command_line())
        })?;
        Ok(Player { engine, driver, transcript: seat.transcript })
    }
}

pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// Starts an engine only to see that it can play `game`.
pub fn audition(settings: &Settings, engine: usize, game: &Game) -> anyhow::Result<Identity> {
    let mut player = Player::start(settings, engine, false, Some(game))?;
    player.driver.dismiss();
    Ok(player.driver.identity())
}

pub struct Table<'a> {
    plan: &'a Plan,
    keeps_transcripts: bool,
    seated: Vec<Player>,
}

impl<'a> Table<'a> {
    pub fn new(plan: &'a Plan, keeps_transcripts: bool) -> Table<'a> {
        Table { plan, keeps_transcripts, seated: Vec::new() }
    }

    /// It fails only if an engine cannot be started.
    pub fn play(&mut self, fixture: Fixture, opening: Game) -> anyhow::Result<(GameResult, GameFiles)> {
        let settings = &self.plan.settings;
        // An engine that sat by might ponder, and take a core from those that play.
        let leaving = self.seated.extract_if(.., |player| !fixture.engines.contains(&player.engine));
        leaving.for_each(|mut player| player.driver.dismiss());
        let mut players = [self.seat(fixture.engines[0])?, self.seat(fixture.engines[1])?];

        let clocks = fixture.engines.map(|engine| Clock::start(settings.contestant(engine).pace, settings.grace()));
        let drivers = players.each_mut().map(|player| &mut *player.driver as &mut dyn Driver);
        let (mut record, verdict) = Referee { drivers, clocks, plays_out: settings.play_out }.run(opening);
        players.iter_mut().for_each(|player| player.driver.end(verdict.winner));
        let result = self.describe(fixture, &mut record, verdict);

        let said = players.each_ref().map(|player| player.transcript.take());
        let (loser, is_fault) = (!result.winner, result.reason.is_fault());
        let report = result.account_of_fault().map(|account| format!("{account}\n\n{}", said[loser.index()]));
        let transcript = self.keeps_transcripts.then(|| {
            format!("=== white: {} ===\n{}\n=== black: {} ===\n{}", result.white, said[0], result.black, said[1])
        });
        let is_sound = |player: &Player| !is_fault || player.engine != fixture.engines[loser.index()];
        self.seated.extend(players.into_iter().filter(is_sound));
        Ok((result, [Some(sgf::write(&record)), report, transcript].map(|text| text.map(String::into_bytes))))
    }

    fn seat(&mut self, engine: usize) -> anyhow::Result<Player> {
        if let Some(place) = self.seated.iter().position(|player| player.engine == engine) {
            return Ok(self.seated.swap_remove(place));
        }
        let start = || Player::start(&self.plan.settings, engine, self.keeps_transcripts, None);
        (1..RESTARTS).fold(start(), |outcome, _| outcome.or_else(|_| start()))
    }

    /// Tags the record, and returns its line of results.
    fn describe(&self, fixture: Fixture, record: &mut Record, verdict: Verdict) -> GameResult {
        let Verdict { winner, result, reason, detail } = verdict;
        let names = fixture.engines.map(|engine| self.plan.names[engine].clone());
        let tags = &mut record.tags;
        tags.set("AP", concat!("Otrera:", env!("CARGO_PKG_VERSION")));
        tags.set(Tag::DATE.sgf, &today());
        tags.set(Tag::ROUND.sgf, &(fixture.round + 1).to_string());
        for colour in [Colour::White, Colour::Black] {
            tags.set(Tag::player(colour).sgf, &names[colour.index()]);
        }
        if let Some(Pace::PerGame { main_ms, .. }) = self.plan.settings.time {
            tags.set("TM", &Seconds(main_ms).to_string());
        }
        tags.set(Tag::RESULT.sgf, &result);
        let ([white, black], moves) = (names, record.plays().map(|(_, mv)| mv).collect());
        let result = GameResult { game: fixture.game, white, black, winner, result, reason, detail, moves };
        record.tags.set(Tag::TERMINATION.sgf, &result.account_of_fault().unwrap_or(reason.to_string()));
        result
    }
}

impl Drop for Table<'_> {
    fn drop(&mut self) {
        self.seated.iter_mut().for_each(|player| player.driver.dismiss());
    }
}
