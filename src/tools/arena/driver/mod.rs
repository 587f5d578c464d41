//! Talking to an engine in its own dialect. `docs/matches.md` lists every line that is sent.

mod botzone;
mod gtp;
mod sau;
mod staged;
mod uci;

use std::time::Duration;

use super::engine_spec::EngineSpec;
use super::fault::{Fault, quote};
use super::pipes::{Deadline, Pipes};
use super::result::Reason;
use super::time_limit::allowance;
use super::transcript::Transcript;
use crate::game::{Clock, Colour, Game, Move, Position};
use crate::protocol::Dialect;

/// A move with no clock may take this many times as long as another answer.
const UNTIMED_FACTOR: u32 = 6;

/// What a driver is started with.
#[derive(Clone)]
pub struct EngineSetup {
    pub spec: EngineSpec,
    /// How long an answer may take that is not a move.
    pub timeout: Duration,
    /// How far the engine may overstep its clock.
    pub grace: Duration,
    pub transcript: Transcript,
    /// What its trial found.
    pub known: Identity,
}

/// What an engine says or shows about itself.
#[derive(Clone, Debug, Default)]
pub struct Identity {
    pub name: Option<String>,
    pub threads: Option<u32>,
    botzone: botzone::Mode,
}

#[derive(Debug, Default)]
pub struct Answer {
    /// `None` to resign. Whether it is legal is for the referee to say.
    pub choice: Option<Move>,
    pub time: Duration,
    /// For the side that moved, in the engine's own unit.
    pub score: Option<String>,
    pub depth: Option<u32>,
}

pub trait Driver {
    /// Sets up a game whose opening has been played.
    fn begin(&mut self, game: &Game) -> Result<(), Fault>;

    /// In a trial, after [`Driver::begin`]: finds out what the engine does not say.
    fn examine(&mut self, _start: &Position, _identity: &mut Identity) -> Result<(), Fault> {
        Ok(())
    }

    /// Asks for the move of the side to move. The clocks are White's and Black's.
    fn choose(&mut self, game: &Game, clocks: &[Option<Clock>; 2]) -> Result<Answer, Fault>;

    /// Tells the engine that its game is over, if its dialect has a word for that.
    fn end(&mut self, _winner: Colour) {}

    /// Asks the engine to end. One that is only dropped is killed.
    fn quit(&mut self);
}

type Started = Result<(Box<dyn Driver>, Identity), Fault>;

impl EngineSetup {
    pub fn start(&self) -> Started {
        match self.spec.dialect {
            Dialect::Gtp | Dialect::Staged => gtp::Gtp::start(self),
            Dialect::Uci => uci::Uci::start(self),
            Dialect::Ugi => Err(Fault::new(Reason::ProtocolError, "a match cannot drive UGI")),
            Dialect::Sau => sau::Sau::start(self),
            Dialect::Botzone => botzone::Botzone::start(self),
        }
    }

    fn open(&self) -> Result<Pipes, Fault> {
        Pipes::open(&self.spec, &self.transcript).map_err(|error| Fault::new(Reason::Crash, error.to_string()))
    }

    fn deadline(&self) -> Deadline {
        Deadline::after(self.timeout, Reason::Hang)
    }

    fn move_deadline(&self, clock: Option<Clock>) -> Deadline {
        match clock {
            Some(clock) => Deadline::after(allowance(clock, self.grace), Reason::Time),
            None => Deadline::after(self.timeout * UNTIMED_FACTOR, Reason::Hang),
        }
    }
}

fn read_move(text: &str) -> Result<Move, Fault> {
    text.parse().map_err(|error| Fault::new(Reason::IllegalMove, format!("played {}: {error}", quote(text))))
}

/// The word after `key`, in a line such as `info depth 7 nodes 5000`.
fn word_after<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    line.split_whitespace().skip_while(|&word| word != key).nth(1)
}
