//! An engine for the SAU Game Platform, which can be told neither an opening nor its time.

use super::{Answer, Driver, Identity, Seat, word_after};
use crate::game::{Colour, Game, Position};
use crate::protocol::sau::{read_move, write_move};
use crate::tools::arena::clock::Clock;
use crate::tools::arena::fault::{Fault, quote};
use crate::tools::arena::pipes::{Deadline, Pipes};
use crate::tools::arena::result::Reason;

pub struct Sau {
    seat: Seat,
    pipes: Pipes,
    identity: Identity,
    is_in_game: bool,
}

impl Sau {
    pub fn start(seat: &Seat) -> Result<Sau, Fault> {
        let mut sau = Sau { seat: seat.clone(), pipes: seat.open()?, identity: Identity::default(), is_in_game: false };
        sau.identity.name = Some(sau.exchange(&["name?".to_owned()], "name", seat.deadline())?);
        Ok(sau)
    }

    /// The word after `key`, wherever that next comes.
    fn exchange(&mut self, commands: &[String], key: &str, deadline: Deadline) -> Result<String, Fault> {
        commands.iter().for_each(|command| self.pipes.send(command));
        loop {
            let line = self.pipes.line(deadline).map_err(|fault| fault.after(&commands.join("; ")))?;
            if let Some(word) = word_after(&line, key) {
                return Ok(word.to_owned());
            }
        }
    }
}

impl Driver for Sau {
    fn identity(&self) -> Identity {
        self.identity.clone()
    }

    fn begin(&mut self, game: &Game, _: &Clock) -> Result<(), Fault> {
        match *game.position() == Position::default() {
            true => Ok(()),
            false => Err(Fault::new(Reason::ProtocolError, "plays only from the standard 10x10 start")),
        }
    }

    /// `new black` asks for a move at once, so `new` waits until the engine's clock runs. Its Black is our White.
    fn choose(&mut self, game: &Game, clocks: &[Clock; 2]) -> Result<Answer, Fault> {
        let colour = game.position().turn();
        let new = (!std::mem::replace(&mut self.is_in_game, true)).then(|| format!("new {}", !colour));
        let last = game.plays().last().map(|&(_, mv)| format!("move {}", write_move(mv)));
        let deadline = self.seat.move_deadline(clocks[colour.index()].allowance());
        let letters = self.exchange(&Vec::from_iter(new.into_iter().chain(last)), "move", deadline)?;
        let fault = || Fault::new(Reason::IllegalMove, format!("played {}: a move is six letters", quote(&letters)));
        Ok(Answer {
            choice: Some(read_move(&letters).ok_or_else(fault)?),
            time: deadline.elapsed(),
            ..Answer::default()
        })
    }

    fn end(&mut self, winner: Colour) {
        if std::mem::take(&mut self.is_in_game) {
            self.pipes.send(&format!("end {}", !winner));
        }
    }

    fn dismiss(&mut self) {
        self.pipes.close(Some("quit"));
    }
}
