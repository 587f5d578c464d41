//! Lists of moves: PGN, forum posts, mail, and the body of a championship record.

mod draft;
mod line;
mod paragraphs;
mod read;
mod tokens;
mod write;

pub(super) use read::{Reader, quotes};
pub use write::write;
