//! Talking to an engine in its own dialect. `docs/matches.md` lists every line that is sent.

mod botzone;
mod gtp;
mod sau;
mod staged;
mod uci;

use std::time::Duration;

use super::clock::Clock;
use super::contestant::{Contestant, Dialect};
use super::fault::{Fault, quote};
use super::pipes::{Deadline, Pipes};
use super::result::Reason;
use super::transcript::Transcript;
use crate::game::{Colour, Game, Move};

/// A move with no clock may take this many times as long as another answer.
const UNTIMED_FACTOR: u32 = 6;

/// What a driver is started with.
#[derive(Clone)]
pub struct Seat {
    pub contestant: Contestant,
    /// How long an answer may take that is not a move.
    pub timeout: Duration,
    pub transcript: Transcript,
}

/// What an engine says about itself.
#[derive(Clone, Debug, Default)]
pub struct Identity {
    pub name: Option<String>,
    pub threads: Option<u32>,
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
    fn identity(&self) -> Identity;

    /// Sets up a game whose opening has been played.
    fn begin(&mut self, game: &Game, clock: &Clock) -> Result<(), Fault>;

    /// Asks for the move of the side to move. The clocks are White's and Black's.
    fn choose(&mut self, game: &Game, clocks: &[Clock; 2]) -> Result<Answer, Fault>;

    /// Tells the engine that its game is over, if its dialect has a word for that.
    fn end(&mut self, _winner: Colour) {}

    /// Asks the engine to end. One that is only dropped is killed.
    fn dismiss(&mut self);
}

impl Seat {
    pub fn start(&self) -> Result<Box<dyn Driver>, Fault> {
        Ok(match self.contestant.dialect {
            Dialect::Gtp | Dialect::Staged => Box::new(gtp::Gtp::start(self)?),
            Dialect::Uci => Box::new(uci::Uci::start(self)?),
            Dialect::Sau => Box::new(sau::Sau::start(self)?),
            Dialect::Botzone => Box::new(botzone::Botzone::start(self)?),
        })
    }

    fn open(&self) -> Result<Pipes, Fault> {
        Pipes::open(&self.contestant, &self.transcript).map_err(|error| Fault::new(Reason::Crash, error.to_string()))
    }

    fn deadline(&self) -> Deadline {
        Deadline::after(self.timeout, Reason::Hang)
    }

    fn move_deadline(&self, allowance: Option<Duration>) -> Deadline {
        match allowance {
            Some(allowance) => Deadline::after(allowance, Reason::Time),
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
