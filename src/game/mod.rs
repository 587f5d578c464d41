//! The rules: squares, moves, positions and their notation.
//!
//! ```
//! use otrera::game::{Colour, Position};
//!
//! // q . .      White steps from a1 to c1,
//! // . * .      and burns the square that it left.
//! // Q . .
//! let before: Position = "q2/1*1/Q2 w".parse()?;
//! let after = before.play("a1-c1/a1".parse()?)?;
//! assert_eq!(after.to_string(), "q2/1*1/*1Q b");
//! assert_eq!(after.turn(), Colour::Black);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(test)]
pub(crate) mod arbitrary;
mod board;
mod clock;
mod colour;
mod fen;
mod move_list;
mod moves;
mod narrow;
mod perft;
mod play;
mod position;
mod result;
mod set;
mod square;
mod start;
mod step;
mod symmetry;
mod wide;

pub(crate) use board::Board;
pub use clock::Clock;
pub(crate) use clock::{Overtime, TimeControl};
pub use colour::Colour;
pub use fen::FenError;
pub(crate) use fen::find_layout;
pub use move_list::MoveList;
pub(crate) use moves::Coded;
pub(crate) use moves::find_move;
pub use moves::{Move, NotationError};
pub(crate) use narrow::Narrow;
pub use perft::perft;
pub use play::Game;
pub(crate) use position::on_board;
pub use position::{Content, IllegalMove, Position};
pub use result::{GameResult, ResultError, Victory};
pub(crate) use set::SquareSet;
pub(crate) use square::Direction;
pub use square::{MAX_SIDE, Square};
pub use start::SizeError;
pub(crate) use step::{Step, Target};
pub(crate) use symmetry::Symmetry;
pub(crate) use wide::Wide;
