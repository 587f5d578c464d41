//! Lists of moves: PGN, forum posts, mail, and the body of a championship record.

mod draft;
mod read;
mod tokens;
mod write;

pub(super) use read::next_game;
pub use write::write;
