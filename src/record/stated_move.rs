//! A move as a file gives it, which may leave the amazon to be found.

use super::error::{Problem, excerpt};
use crate::game::{Content, Move, Position, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StatedMove {
    Whole(Move),
    /// Fairy-Stockfish's `Qge1,a5`. It gives only as much of the amazon's square as tells it from the others.
    San {
        file: Option<usize>,
        rank: Option<usize>,
        to: Square,
        arrow: Square,
    },
}

impl StatedMove {
    /// The move that is meant, and the position after it. `number` and `text` are for the error.
    pub fn play(self, position: &Position, number: usize, text: &str) -> Result<(Move, Position), Problem> {
        let mv = self.resolve(position).map_err(|cause| Problem::unreadable(number, text, cause))?;
        let next = position.play(mv).map_err(|cause| Problem::Illegal { number, text: excerpt(text), cause })?;
        Ok((mv, next))
    }

    fn resolve(self, position: &Position) -> Result<Move, String> {
        let (file, rank, to, arrow) = match self {
            StatedMove::Whole(mv) => return Ok(mv),
            StatedMove::San { file, rank, to, arrow } => (file, rank, to, arrow),
        };
        let is_meant = |&from: &Square| {
            position.content(from) == Some(Content::Amazon(position.turn()))
                && file.is_none_or(|file| file == from.file())
                && rank.is_none_or(|rank| rank == from.rank())
        };
        let moves = position.squares().filter(is_meant).map(|from| Move::new(from, to, arrow));
        match moves.filter(|&mv| position.play(mv).is_ok()).collect::<Vec<_>>()[..] {
            [mv] => Ok(mv),
            [] => Err(format!("{} has no such amazon that can step to {to} and shoot at {arrow}", position.turn())),
            [first, second, ..] => Err(format!("it could be {first} or {second}")),
        }
    }
}
