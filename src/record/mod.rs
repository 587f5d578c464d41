//! A game with its tags, and the files that hold one. `docs/records.md` describes the formats.
//!
//! A [`Record`] is shaped like SGF, which can hold all that the other formats do. Whatever is read has been checked
//! against the rules, variations included.

mod championship;
mod error;
mod file;
mod properties;
pub mod render;
mod replay;
mod scoresheet;
pub mod sgf;
mod tags;
pub mod text;

pub use championship::write as write_championship;
pub use error::WriteError;
pub use file::{Parsed, Source};
pub use properties::Properties;
pub use scoresheet::Scoresheet;
pub use tags::{Tag, today};

use crate::game::{Colour, Game, Move, Position};

/// One game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Record {
    pub start: Position,
    /// Players, date, result and whatever else the file said, but nothing that `start` says.
    pub tags: Properties,
    pub line: Vec<Node>,
}

/// A move, a remark, or both.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Node {
    pub play: Option<(Colour, Move)>,
    pub properties: Properties,
    /// Lines that could have been played instead of this node and all after it.
    pub variations: Vec<Vec<Node>>,
}

impl Node {
    pub fn of(colour: Colour, mv: Move) -> Node {
        Node { play: Some((colour, mv)), ..Node::default() }
    }
}

impl Record {
    pub fn of(game: &Game) -> Record {
        let line = game.plays().iter().map(|&(colour, mv)| Node::of(colour, mv)).collect();
        Record { start: *game.start(), tags: Properties::default(), line }
    }

    /// The moves of the main line.
    pub fn plays(&self) -> impl Iterator<Item = (Colour, Move)> {
        self.line.iter().filter_map(|node| node.play)
    }

    /// The game after at most `plies` moves of the main line.
    pub fn game(&self, plies: usize) -> Game {
        let mut game = Game::new(self.start);
        self.plays().take(plies).try_for_each(|(colour, mv)| game.play(colour, mv)).ok();
        game
    }

    pub fn last_position(&self) -> Position {
        *self.game(usize::MAX).position()
    }

    pub fn winner(&self) -> Option<Colour> {
        Colour::from_name(self.tags.text(Tag::RESULT.sgf)?.split_once('+')?.0)
    }

    /// Formats that name no colours need the sides to take turns.
    pub fn check_turns(&self) -> Result<(), WriteError> {
        let turns = [self.start.turn(), !self.start.turn()].into_iter().cycle();
        match self.plays().zip(turns).position(|((colour, _), turn)| colour != turn) {
            Some(index) => Err(WriteError::OutOfTurn(index + 1)),
            None => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests;
