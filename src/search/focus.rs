//! What a search is asked beyond the best move.

use crate::game::Move;

/// The most lines that a search ranks.
pub const MAX_LINES: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Focus {
    /// How many of the best moves get a value of their own.
    pub lines: usize,
    /// The legal moves to choose from, or none for all. The solver is then not asked, since it answers for them all.
    pub among: Vec<Move>,
}

impl Focus {
    pub const BEST: Focus = Focus::lines(1);

    pub const fn lines(lines: usize) -> Focus {
        Focus { lines, among: Vec::new() }
    }

    pub fn among(among: Vec<Move>) -> Focus {
        Focus { lines: 1, among }
    }
}
