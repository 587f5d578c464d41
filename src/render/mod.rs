//! Boards drawn for people.

mod text;

pub use text::{board, marked_board};
