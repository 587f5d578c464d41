//! Lists of moves: PGN, forum posts, mail, and the body of a championship record.

mod draft;
mod read;
mod tokens;
mod write;

pub(super) use read::{next_game, quotes};
pub use write::write;
