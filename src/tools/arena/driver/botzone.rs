//! A Botzone bot in simple mode, which is started afresh for each move unless it asks to be kept.

use super::{Answer, Driver, EngineSetup, Identity, Started};
use crate::game::{Clock, Colour, Game, Move, Position};
use crate::protocol::botzone::{Coordinates, KEEP_RUNNING, SIDE};
use crate::tools::arena::fault::{Fault, quote};
use crate::tools::arena::pipes::{Deadline, EXIT_WAIT, Pipes};
use crate::tools::arena::result::Reason;
use crate::tools::arena::time_limit::TimeLimit;

pub struct Botzone {
    setup: EngineSetup,
    /// A process that knows the game but for the opponent's last move.
    kept: Option<Pipes>,
    has_moved: bool,
}

impl Botzone {
    /// There is no handshake, so all that can be checked is that the program runs.
    pub fn start(setup: &EngineSetup) -> Started {
        drop(setup.open()?);
        Ok((Box::new(Botzone { setup: setup.clone(), kept: None, has_moved: false }), Identity::default()))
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
    let plays = game.history();
    let opener = plays.len().is_multiple_of(2).then(|| Coordinates::of(None).line());
    [(plays.len() / 2 + 1).to_string()].into_iter().chain(opener).chain(plays.iter().map(write_move)).collect()
}

/// Lines of debugging text may come between the move and the request.
fn asks_to_be_kept(pipes: &mut Pipes) -> bool {
    let deadline = Deadline::after(EXIT_WAIT, Reason::Hang);
    std::iter::from_fn(|| pipes.line(deadline).ok()).any(|line| line == KEEP_RUNNING)
}

impl Driver for Botzone {
    fn begin(&mut self, game: &Game) -> Result<(), Fault> {
        if Position::start(SIDE, SIDE) != Ok(*game.start()) {
            return Err(Fault::new(Reason::ProtocolError, "plays only from the standard 8x8 start: give --size 8"));
        }
        (self.kept, self.has_moved) = (None, false);
        Ok(())
    }

    fn choose(&mut self, game: &Game, clocks: &[Option<Clock>; 2]) -> Result<Answer, Fault> {
        let (mut pipes, request) = match self.kept.take().zip(game.history().last()) {
            Some((pipes, last)) => (pipes, vec![write_move(last)]),
            None => (self.setup.open()?, history(game)),
        };

        // Botzone gives twice the time on the first turn, and bots count on it.
        let clock = match self.setup.spec.time_limit {
            Some(TimeLimit::PerMove { ms }) if !self.has_moved => Some(TimeLimit::PerMove { ms: 2 * ms }.clock()),
            _ => clocks[game.position().turn().index()],
        };
        self.has_moved = true;
        let deadline = self.setup.move_deadline(clock);
        request.iter().for_each(|line| pipes.send(line));
        let mut line = String::new();
        while line.is_empty() {
            line = pipes.line(deadline)?;
        }
        let answer = Answer { choice: read_move(&line)?, time: deadline.elapsed(), ..Answer::default() };
        self.kept = asks_to_be_kept(&mut pipes).then_some(pipes);
        Ok(answer)
    }

    fn quit(&mut self) {
        self.kept = None;
    }
}
