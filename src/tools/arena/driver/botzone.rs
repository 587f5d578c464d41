//! A Botzone bot in simple mode, which is started afresh for each move unless it asks to be kept.

use std::time::Duration;

use super::{Answer, Driver, Identity, Seat};
use crate::game::{Colour, Game, Move, Position};
use crate::protocol::botzone::{Coordinates, KEEP_RUNNING, SIDE};
use crate::tools::arena::clock::{Clock, Pace};
use crate::tools::arena::fault::{Fault, quote};
use crate::tools::arena::pipes::{Deadline, FAREWELL, Pipes};
use crate::tools::arena::result::Reason;

pub struct Botzone {
    seat: Seat,
    /// A process that knows the game but for the opponent's last move.
    kept: Option<Pipes>,
    has_moved: bool,
}

impl Botzone {
    /// There is no handshake, so all that can be checked is that the program runs.
    pub fn start(seat: &Seat) -> Result<Botzone, Fault> {
        drop(seat.open()?);
        Ok(Botzone { seat: seat.clone(), kept: None, has_moved: false })
    }
}

fn write_move(&(_, mv): &(Colour, Move)) -> String {
    Coordinates::of(Some(mv)).line()
}

fn read_move(line: &str) -> Result<Option<Move>, Fault> {
    let coordinates = Coordinates::read(line).filter(|read| read.is_none() || read.to_move().is_some());
    let fault = || Fault::new(Reason::IllegalMove, format!("played {}: a move is six coordinates", quote(line)));
    coordinates.map(Coordinates::to_move).ok_or_else(fault)
}

/// The turn's number, then every request and response.
fn history(game: &Game) -> Vec<String> {
    let plays = game.plays();
    let opener = plays.len().is_multiple_of(2).then(|| Coordinates::of(None).line());
    [(plays.len() / 2 + 1).to_string()].into_iter().chain(opener).chain(plays.iter().map(write_move)).collect()
}

/// Lines of debugging text may come between the move and the request.
fn asks_to_be_kept(pipes: &mut Pipes) -> bool {
    let deadline = Deadline::after(FAREWELL, Reason::Hang);
    std::iter::from_fn(|| pipes.line(deadline).ok()).any(|line| line == KEEP_RUNNING)
}

impl Driver for Botzone {
    fn identity(&self) -> Identity {
        Identity::default()
    }

    fn begin(&mut self, game: &Game, _: &Clock) -> Result<(), Fault> {
        if Position::start(SIDE, SIDE) != Ok(*game.start()) {
            return Err(Fault::new(Reason::ProtocolError, "plays only from the standard 8x8 start: give --size 8"));
        }
        (self.kept, self.has_moved) = (None, false);
        Ok(())
    }

    fn choose(&mut self, game: &Game, clocks: &[Clock; 2]) -> Result<Answer, Fault> {
        let (mut pipes, request) = match self.kept.take().zip(game.plays().last()) {
            Some((pipes, last)) => (pipes, vec![write_move(last)]),
            None => (self.seat.open()?, history(game)),
        };
        let clock = clocks[game.position().turn().index()];
        // Botzone gives twice the time on the first turn, and bots count on it.
        let bonus = match clock.pace {
            Some(Pace::PerMove { ms }) if !self.has_moved => Duration::from_millis(ms),
            _ => Duration::ZERO,
        };
        self.has_moved = true;
        let deadline = self.seat.move_deadline(clock.allowance().map(|allowance| allowance + bonus));
        request.iter().for_each(|line| pipes.send(line));
        let mut line = String::new();
        while line.is_empty() {
            line = pipes.line(deadline)?;
        }
        let answer = Answer { choice: read_move(&line)?, time: deadline.elapsed(), ..Answer::default() };
        self.kept = asks_to_be_kept(&mut pipes).then_some(pipes);
        Ok(answer)
    }

    fn dismiss(&mut self) {
        self.kept = None;
    }
}
