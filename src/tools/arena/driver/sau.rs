//! An engine for the SAU Game Platform, which can be told neither an opening nor its time.

use super::{Answer, Driver, EngineSetup, Identity, Started, word_after};
use crate::game::{Clock, Colour, Game, Position};
use crate::record::{read_letter_move, write_letter_move};
use crate::tools::arena::fault::{Fault, quote};
use crate::tools::arena::pipes::{Deadline, Pipes};
use crate::tools::arena::result::Reason;

pub struct Sau {
    setup: EngineSetup,
    pipes: Pipes,
    is_in_game: bool,
}

impl Sau {
    pub fn start(setup: &EngineSetup) -> Started {
        let mut sau = Sau { setup: setup.clone(), pipes: setup.open()?, is_in_game: false };
        let name = Some(sau.exchange(&["name?".to_owned()], "name", setup.deadline())?);
        Ok((Box::new(sau), Identity { name, ..Identity::default() }))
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
    fn begin(&mut self, game: &Game) -> Result<(), Fault> {
        match *game.position() == Position::default() {
            true => Ok(()),
            false => Err(Fault::new(Reason::ProtocolError, "plays only from the standard 10x10 start")),
        }
    }

    /// `new black` asks for a move at once, so `new` waits until the engine's clock runs. Its Black is our White.
    fn choose(&mut self, game: &Game, clocks: &[Option<Clock>; 2]) -> Result<Answer, Fault> {
        let colour = game.position().turn();
        let new = (!std::mem::replace(&mut self.is_in_game, true)).then(|| format!("new {}", !colour));
        let last = game.history().last().map(|&(_, mv)| format!("move {}", write_letter_move(mv)));
        let deadline = self.setup.move_deadline(clocks[colour.index()]);
        let letters = self.exchange(&Vec::from_iter(new.into_iter().chain(last)), "move", deadline)?;
        let fault = || Fault::new(Reason::IllegalMove, format!("played {}: a move is six letters", quote(&letters)));
        Ok(Answer {
            choice: Some(read_letter_move(&letters).ok_or_else(fault)?),
            time: deadline.elapsed(),
            ..Answer::default()
        })
    }

    fn end(&mut self, winner: Colour) {
        if std::mem::take(&mut self.is_in_game) {
            self.pipes.send(&format!("end {}", !winner));
        }
    }

    fn quit(&mut self) {
        self.pipes.close(Some("quit"));
    }
}
