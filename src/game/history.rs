//! A game in progress, whose moves can be taken back.

use super::{Colour, IllegalMove, Move, Position};

#[derive(Clone, Debug, Default)]
pub struct Game {
    position: Position,
    earlier: Vec<Position>,
    plays: Vec<(Colour, Move)>,
}

impl Game {
    pub fn new(start: Position) -> Game {
        Game { position: start, earlier: Vec::new(), plays: Vec::new() }
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn start(&self) -> &Position {
        self.earlier.first().unwrap_or(&self.position)
    }

    pub fn plays(&self) -> &[(Colour, Move)] {
        &self.plays
    }

    /// Plays for `colour` whether or not it is that side's turn, as GTP allows.
    pub fn play(&mut self, colour: Colour, mv: Move) -> Result<(), IllegalMove> {
        let next = self.position.with_turn(colour).play(mv)?;
        self.earlier.push(std::mem::replace(&mut self.position, next));
        self.plays.push((colour, mv));
        Ok(())
    }

    /// Plays for the side to move.
    pub fn play_in_turn(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.play(self.position.turn(), mv)
    }

    /// Takes the last move back, if there is one.
    pub fn undo(&mut self) -> Option<&Position> {
        self.position = self.earlier.pop()?;
        self.plays.pop();
        Some(&self.position)
    }
}
