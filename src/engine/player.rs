//! The engine as a player in a game: thinking on a clock, pondering and resigning.
//!
//! Every dialect and the console play through this, so each of them only has to translate its own commands.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::{Engine, EngineError, Event, Level, Limits, Options, Report, SearchRequest, Settings, Solution};
use crate::game::{Clock, Colour, Move, Position};
use crate::sys::{Inbox, Wake};

pub struct Player {
    engine: Engine,
    settings: Settings,
    /// How much longer than the overhead each move takes to reach the board, as when an operator relays it.
    delay: Duration,
    /// Lines of input and the search's events arrive here, so that either can end a wait.
    pub inbox: Inbox<Event>,
    /// White's and Black's. Without a clock, only the settings limit a move.
    pub clocks: [Option<Clock>; 2],
}

impl Player {
    pub fn new(settings: Settings) -> Result<Player, EngineError> {
        Player::with_delay(settings, Duration::ZERO)
    }

    pub fn with_delay(settings: Settings, delay: Duration) -> Result<Player, EngineError> {
        let engine = Engine::new(delayed(&settings, delay))?;
        Ok(Player { engine, settings, delay, inbox: Inbox::new(), clocks: [None; 2] })
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// After an error, the settings are as they were.
    pub fn set(&mut self, settings: Settings) -> Result<(), EngineError> {
        self.engine.set_options(delayed(&settings, self.delay))?;
        self.settings = settings;
        Ok(())
    }

    pub fn set_delay(&mut self, delay: Duration) -> Result<(), EngineError> {
        self.engine.set_options(delayed(&self.settings, delay))?;
        self.delay = delay;
        Ok(())
    }

    pub fn new_game(&mut self) {
        self.engine.new_game();
    }

    /// Begins a search whose events arrive in the inbox.
    pub fn start(&mut self, position: &Position, limits: Limits, request: SearchRequest) {
        self.engine.start_with(position, limits, request, self.inbox.listener());
    }

    /// Begins to think about a move, under the settings and the clock of the side to move.
    pub fn start_thinking(&mut self, position: &Position, request: SearchRequest) {
        self.start(position, self.settings.move_limits(self.clocks[position.turn().index()]), request);
    }

    /// Thinks about a move until the time for it is spent, or a line of input interrupts.
    pub fn think(&mut self, position: &Position, request: SearchRequest) -> Report {
        self.start_thinking(position, request);
        self.await_report()
    }

    /// The share of its clock that the side to move can afford, if it has one.
    pub fn fair_time(&self, position: &Position) -> Option<Duration> {
        let limits = Limits { clock: self.clocks[position.turn().index()], ..Limits::default() };
        limits.budget(position, self.engine.options().overhead).time.map(|time| time.soft)
    }

    /// The move to play after a search, or `None` to resign.
    pub fn move_or_resign(&self, report: &Report) -> Option<Move> {
        report.best().filter(|_| self.settings.no_resign || !report.is_hopeless)
    }

    /// Charges a move that was asked for at `since` to its side's clock.
    pub fn charge(&mut self, colour: Colour, since: Instant) {
        if let Some(clock) = &mut self.clocks[colour.index()] {
            clock.charge(since.elapsed() + self.engine.options().overhead);
        }
    }

    /// If pondering is on, searches the opponent's position, which fills the table for whichever good move is played.
    /// It says whether it does. The lower levels do not use that table, so they never ponder.
    pub fn ponder(&mut self, position: &Position) -> bool {
        let ponders = self.settings.ponder && self.settings.limits.level == Level::Max;
        if ponders {
            self.engine.start(position, Limits::default(), |_| {});
        }
        ponders
    }

    /// Solves until a limit is reached, or a line of input interrupts.
    pub fn solve(&mut self, position: &Position, limits: Limits) -> Solution {
        let inbox = &self.inbox;
        let watch = |_: &_| if inbox.is_interrupted() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
        self.engine.solve(position, limits, watch)
    }

    /// Asks any search to finish now, without waiting for it.
    pub fn stop(&self) {
        self.engine.stop();
    }

    /// Waits for the search's next event, and stops the search if `wake` applies first.
    pub fn await_event(&self, wake: &mut Wake) -> Event {
        loop {
            if let Some(event) = self.inbox.next_event(*wake) {
                return event;
            }
            self.stop();
            *wake = Wake::Never;
        }
    }

    /// Waits for the end of the search, and stops it if a line of input interrupts.
    pub fn await_report(&self) -> Report {
        let mut wake = Wake::OnInterrupt;
        loop {
            if let Event::Finished(report) = self.await_event(&mut wake) {
                return report;
            }
        }
    }
}

fn delayed(settings: &Settings, delay: Duration) -> Options {
    Options { overhead: settings.options.overhead.saturating_add(delay), ..settings.options.clone() }
}
