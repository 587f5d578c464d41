//! The loop that waits for a line, for the engine, or for the clocks to tick.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::clocks::Clocks;
use super::command::Command;
use super::saved_game::SavedGame;
use super::screen::{self, name};
use crate::engine::analysis::AssessedLine;
use crate::engine::{self, Event, Level, Limits, Player, Report, SearchRequest, Settings, Solution};
use crate::game::GameResult;
use crate::sys::Wake;

const TICK: Duration = Duration::from_millis(250);
const HINT_TIME: Duration = Duration::from_secs(1);

pub struct Terminal<'a> {
    pub output: &'a mut dyn Write,
    /// A person is typing, and is heard at once. Lines from a pipe wait for the engine, as that person would have.
    pub is_interactive: bool,
    /// The cursor can be moved, so the clocks can be shown running.
    pub is_live: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Activity {
    Idle,
    Ponder,
    Hint,
    Move,
}

pub(super) struct Session<'a> {
    pub saved: SavedGame,
    pub activity: Activity,
    /// If the board is separated, or the side to move is stuck.
    pub count: Option<Solution>,
    pub player: Player,
    /// Since when the side to move has not been charged.
    since: Instant,
    path: PathBuf,
    terminal: Terminal<'a>,
}

/// Plays until `quit` or the end of input, and saves the game in `path` as it goes.
pub fn run(saved: SavedGame, settings: Settings, path: PathBuf, terminal: Terminal) -> anyhow::Result<()> {
    let player = Player::with_delay(settings, Duration::from_millis(saved.hands_ms))?;
    let is_now = |line: &[u8]| [&b"now"[..], b"move now"].iter().any(|now| line.trim_ascii().eq_ignore_ascii_case(now));
    player.inbox.listen(Box::new(io::BufReader::new(io::stdin())), is_now)?;
    let mut session =
        Session { saved, activity: Activity::Idle, count: None, player, since: Instant::now(), path, terminal };
    session.say(&format!("{} Type a move such as d1-d7/g7, or `help`.", screen::sides(&session.saved)))?;
    session.show_change("")?;
    while session.step()? {}
    session.halt();
    session.store()?;
    if !session.saved.is_over() && !session.saved.game().history().is_empty() {
        let path = session.path.display();
        session.say(&format!("The game is saved; `otrera play --resume --save {path}` goes on with it."))?;
    }
    Ok(())
}

impl Session<'_> {
    /// Deals with the next line or result, and says whether to go on.
    fn step(&mut self) -> io::Result<bool> {
        self.start_engine();
        self.write(&format!("{}\n{}", self.status(), if self.terminal.is_interactive { "> " } else { "" }))?;
        if let Some(report) = self.wait()? {
            self.write(if self.terminal.is_interactive { "\n" } else { "" })?;
            return self.use_report(&report).map(|()| true);
        }
        let Some(line) = self.player.inbox.next_line() else {
            return self.write(if self.terminal.is_interactive { "\n" } else { "" }).map(|()| false);
        };
        let text = line.text().map_err(|reason| format!("Sorry, {reason}"));
        match text.and_then(|text| Command::read(text, self.saved.position())) {
            Ok(Some(Command::Quit)) => return Ok(false),
            Ok(Some(command)) => self.run(command)?,
            Ok(None) => {}
            Err(reason) => self.say(&format!("{reason}."))?,
        }
        Ok(true)
    }

    fn start_engine(&mut self) {
        let (position, turn) = (*self.saved.position(), self.saved.position().turn());
        if self.activity != Activity::Idle || !self.is_running() {
            return;
        }
        if self.saved.is_computer(turn) {
            self.player.clocks = self.clocks().for_player();
            self.player.start_thinking(&position, SearchRequest::BEST);
            self.activity = Activity::Move;
        } else if self.saved.is_computer(!turn) && self.player.ponder(&position) {
            self.activity = Activity::Ponder;
        }
    }

    /// A hint is at full strength, whatever the opponent's level.
    pub fn begin_hint(&mut self) {
        let movetime = Some(self.player.settings().limits.movetime.map_or(HINT_TIME, |time| time.min(HINT_TIME)));
        let limits = Limits { movetime, level: Level::Max, ..self.player.settings().limits };
        self.player.start(self.saved.position(), limits, SearchRequest::BEST);
        self.activity = Activity::Hint;
    }

    fn owes_report(&self) -> bool {
        matches!(self.activity, Activity::Hint | Activity::Move)
    }

    /// The engine's result, or `None` when it is time to read a line.
    fn wait(&mut self) -> io::Result<Option<Report>> {
        if self.owes_report() && !self.terminal.is_interactive {
            return Ok(Some(self.player.await_report()));
        }
        let mut shown = self.status();
        loop {
            while self.terminal.is_live && !self.player.inbox.has_news_within(TICK) {
                let status = self.status();
                if std::mem::replace(&mut shown, status.clone()) != status {
                    // Rewrites the line above the prompt, and returns to whatever is being typed.
                    self.write(&format!("\x1b7\x1b[A\r{status}\x1b[K\x1b8"))?;
                }
            }
            match self.player.inbox.next_event(Wake::OnInput) {
                Some(Event::Progress(_)) => {}
                Some(Event::Finished(report)) => return Ok(Some(report)),
                None => return Ok(None),
            }
        }
    }

    pub fn use_report(&mut self, report: &Report) -> io::Result<()> {
        let (activity, turn) = (std::mem::replace(&mut self.activity, Activity::Idle), self.saved.position().turn());
        let (Some(mv), line) = (report.best(), AssessedLine::from(report.main_variation())) else { return Ok(()) };
        match activity {
            Activity::Hint => self.say(&format!("Hint: {mv}  (for {}: {})", name(turn), line.assessment)),
            _ if self.player.move_or_resign(report).is_none() => self.resign(turn),
            _ if self.player.settings().limits.level != Level::Max => self.play(mv, ""),
            _ => self.play(mv, &format!("  ({})", line.assessment)),
        }
    }

    /// Ends the engine's work now, and returns any result.
    pub fn stop_engine(&mut self) -> Option<Report> {
        self.player.stop();
        self.owes_report().then(|| self.player.await_report())
    }

    /// Drops the engine's work and charges the side to move, so that anything may change.
    pub fn halt(&mut self) {
        self.stop_engine();
        (self.activity, self.saved.clocks, self.since) = (Activity::Idle, self.clocks(), Instant::now());
    }

    fn is_running(&self) -> bool {
        !self.saved.is_over() && !self.saved.is_paused
    }

    /// The time that the side to move has not been charged.
    pub fn uncharged(&self) -> Duration {
        if self.is_running() { self.since.elapsed() } else { Duration::ZERO }
    }

    fn clocks(&self) -> Clocks {
        let mut clocks = self.saved.clocks;
        clocks.of(self.saved.position().turn()).run(self.uncharged());
        clocks
    }

    fn status(&self) -> String {
        screen::status(&self.saved, self.clocks())
    }

    /// After the position has changed: saves it, starts its clock, and shows it with `news` beneath.
    pub fn show_change(&mut self, news: &str) -> io::Result<()> {
        self.since = Instant::now();
        let position = *self.saved.position();
        let was_decided = self.count.as_ref().and_then(|count| count.winner);
        let was_separated = std::mem::replace(&mut self.count, engine::count(&position)).is_some();
        self.store()?;
        self.say(&screen::board(&self.saved))?;
        if !news.is_empty() {
            self.say(news)?;
        }
        match &self.count {
            Some(count) if !was_separated || count.winner != was_decided || !position.can_move() => {
                self.say(&screen::count(&position, count))
            }
            _ => Ok(()),
        }
    }

    /// A file that cannot be written is reported, but does not stop the game.
    pub fn store(&mut self) -> io::Result<()> {
        let saved = &self.saved;
        let result = saved.resigned.map(GameResult::resignation_by).or(self.count.as_ref().and_then(Solution::result));
        let has_record =
            !saved.game().history().is_empty() || saved.sheet.path.as_ref().is_some_and(|path| path.exists());
        let write_record = || saved.sheet.write(saved.game(), saved.ours(), |side| saved.is_computer(side), result);
        let results = [saved.save(&self.path), if has_record { write_record() } else { Ok(()) }];
        results.into_iter().filter_map(Result::err).try_for_each(|error| self.say(&format!("Warning: {error:#}.")))
    }

    pub fn say(&mut self, text: &str) -> io::Result<()> {
        self.write(&format!("{text}\n"))
    }

    fn write(&mut self, text: &str) -> io::Result<()> {
        self.terminal.output.write_all(text.as_bytes())?;
        self.terminal.output.flush()
    }
}
