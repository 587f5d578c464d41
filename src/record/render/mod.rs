//! Boards and graphs, drawn for people.

mod graph;
mod terminal;
mod text;

pub use graph::{Graph, Point};
pub use terminal::playing_board;
pub use text::{board, marked_board};
