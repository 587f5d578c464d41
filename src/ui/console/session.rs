//! The loop that waits for a line, for the engine, or for the clocks to tick.

use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::clocks::Clocks;
use super::command::Command;
use super::screen::{self, name};
use super::sitting::Sitting;
use crate::engine::analysis::Line;
use crate::engine::{self, Engine, Event, Level, Limits, Options, Outcome, Report, Settings, Solution};
use crate::sys::{Inbox, Wake};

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
pub(super) enum Task {
    Idle,
    Ponder,
    Hint,
    Move,
}

pub(super) struct Session<'a> {
    pub sitting: Sitting,
    pub settings: Settings,
    pub task: Task,
    /// If the board is separated, or the side to move is stuck.
    pub count: Option<Solution>,
    pub engine: Engine,
    /// Since when the side to move has not been charged.
    since: Instant,
    path: PathBuf,
    inbox: Inbox,
    terminal: Terminal<'a>,
}

/// Plays until `quit` or the end of input, and saves the game in `path` as it goes.
pub fn run(
    sitting: Sitting,
    settings: Settings,
    path: PathBuf,
    input: impl Read + Send + 'static,
    terminal: Terminal,
) -> anyhow::Result<()> {
    let overhead = settings.options.overhead.saturating_add(Duration::from_millis(sitting.hands_ms));
    let engine = Engine::new(Options { overhead, ..settings.options.clone() })?;
    let is_now = |line: &[u8]| [&b"now"[..], b"move now"].iter().any(|now| line.trim_ascii().eq_ignore_ascii_case(now));
    let (inbox, since) = (Inbox::open(input, is_now)?, Instant::now());
    let mut session =
        Session { sitting, settings, task: Task::Idle, count: None, engine, since, path, inbox, terminal };
    session.say(&format!("{} Type a move such as d1-d7/g7, or `help`.", screen::sides(&session.sitting)))?;
    session.show_change("")?;
    while session.step()? {}
    session.halt();
    session.store()?;
    if !session.sitting.is_over() && !session.sitting.game().plays().is_empty() {
        let path = session.path.display();
        session.say(&format!("The game is saved; `otrera play --resume --save {path}` goes on with it."))?;
    }
    Ok(())
}

impl Session<'_> {
    /// Deals with the next line or result, and says whether to go on.
    fn step(&mut self) -> io::Result<bool> {
        self.employ_engine();
        self.write(&format!("{}\n{}", self.status(), if self.terminal.is_interactive { "> " } else { "" }))?;
        if let Some(report) = self.wait()? {
            self.write(if self.terminal.is_interactive { "\n" } else { "" })?;
            return self.use_report(&report).map(|()| true);
        }
        let Some(line) = self.inbox.next_line() else {
            return self.write(if self.terminal.is_interactive { "\n" } else { "" }).map(|()| false);
        };
        let text = line.text().map_err(|reason| format!("Sorry, {reason}"));
        match text.and_then(|text| Command::read(text, self.sitting.position())) {
            Ok(Some(Command::Quit)) => return Ok(false),
            Ok(Some(command)) => self.obey(command)?,
            Ok(None) => {}
            Err(reason) => self.say(&format!("{reason}."))?,
        }
        Ok(true)
    }

    fn employ_engine(&mut self) {
        let (position, turn) = (*self.sitting.position(), self.sitting.position().turn());
        if self.task != Task::Idle || !self.is_running() {
            return;
        }
        if self.sitting.is_computer(turn) {
            let limits = self.settings.move_limits(self.clocks().for_engine(turn));
            self.engine.start(&position, limits, self.inbox.listener());
            self.task = Task::Move;
        } else if self.settings.ponder && self.sitting.is_computer(!turn) && self.settings.limits.level == Level::Max {
            self.engine.ponder(&position);
            self.task = Task::Ponder;
        }
    }

    /// A hint is at full strength, whatever the opponent's level.
    pub fn begin_hint(&mut self) {
        let movetime = Some(self.settings.limits.movetime.map_or(HINT_TIME, |time| time.min(HINT_TIME)));
        let limits = Limits { movetime, level: Level::Max, ..self.settings.limits };
        self.engine.start(self.sitting.position(), limits, self.inbox.listener());
        self.task = Task::Hint;
    }

    fn owes_report(&self) -> bool {
        matches!(self.task, Task::Hint | Task::Move)
    }

    /// The engine's result, or `None` when it is time to read a line.
    fn wait(&mut self) -> io::Result<Option<Report>> {
        if self.owes_report() && !self.terminal.is_interactive {
            return Ok(Some(self.inbox.await_report(&self.engine)));
        }
        let mut shown = self.status();
        loop {
            while self.terminal.is_live && !self.inbox.has_news_within(TICK) {
                let status = self.status();
                if std::mem::replace(&mut shown, status.clone()) != status {
                    // Rewrites the line above the prompt, and returns to whatever is being typed.
                    self.write(&format!("\x1b7\x1b[A\r{status}\x1b[K\x1b8"))?;
                }
            }
            match self.inbox.next_event(Wake::OnInput) {
                Some(Event::Progress(_)) => {}
                Some(Event::Finished(report)) => return Ok(Some(report)),
                None => return Ok(None),
            }
        }
    }

    pub fn use_report(&mut self, report: &Report) -> io::Result<()> {
        let (task, turn) = (std::mem::replace(&mut self.task, Task::Idle), self.sitting.position().turn());
        let (Some(mv), line) = (report.best(), Line::from(report.main_variation())) else { return Ok(()) };
        match task {
            Task::Hint => self.say(&format!("Hint: {mv}  (for {}: {})", name(turn), line.outlook)),
            _ if report.is_hopeless && !self.settings.no_resign => self.resign(turn),
            _ if self.settings.limits.level != Level::Max => self.play(mv, ""),
            _ => self.play(mv, &format!("  ({})", line.outlook)),
        }
    }

    /// Ends the engine's work now, and returns any result.
    pub fn stop_engine(&mut self) -> Option<Report> {
        self.engine.stop();
        self.owes_report().then(|| self.inbox.await_report(&self.engine))
    }

    /// Drops the engine's work and charges the side to move, so that anything may change.
    pub fn halt(&mut self) {
        self.stop_engine();
        (self.task, self.sitting.clocks, self.since) = (Task::Idle, self.clocks(), Instant::now());
    }

    fn is_running(&self) -> bool {
        !self.sitting.is_over() && !self.sitting.is_paused
    }

    /// The time that the side to move has not been charged.
    pub fn unpaid(&self) -> Duration {
        if self.is_running() { self.since.elapsed() } else { Duration::ZERO }
    }

    fn clocks(&self) -> Clocks {
        self.sitting.clocks.after(self.sitting.position().turn(), self.unpaid())
    }

    fn status(&self) -> String {
        screen::status(&self.sitting, self.clocks())
    }

    /// After the position has changed: saves it, starts its clock, and shows it with `news` beneath.
    pub fn show_change(&mut self, news: &str) -> io::Result<()> {
        self.since = Instant::now();
        let position = *self.sitting.position();
        let was_decided = self.count.as_ref().and_then(|count| count.winner);
        let was_separated = std::mem::replace(&mut self.count, engine::count(&position)).is_some();
        self.store()?;
        self.say(&screen::board(&self.sitting))?;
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
        let sitting = &self.sitting;
        let counted = self.count.as_ref().and_then(|count| Outcome::of(count, true)).map(|outcome| outcome.to_string());
        let result = sitting.resigned.map(|loser| format!("{}+R", (!loser).letter())).or(counted);
        let has_record =
            !sitting.game().plays().is_empty() || sitting.sheet.path.as_ref().is_some_and(|path| path.exists());
        let write_record =
            || sitting.sheet.write(sitting.game(), sitting.ours(), |side| sitting.is_computer(side), result);
        let outcomes = [sitting.save(&self.path), if has_record { write_record() } else { Ok(()) }];
        outcomes.into_iter().filter_map(Result::err).try_for_each(|error| self.say(&format!("Warning: {error:#}.")))
    }

    pub fn say(&mut self, text: &str) -> io::Result<()> {
        self.write(&format!("{text}\n"))
    }

    fn write(&mut self, text: &str) -> io::Result<()> {
        self.terminal.output.write_all(text.as_bytes())?;
        self.terminal.output.flush()
    }
}
