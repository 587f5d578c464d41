//! What last won with the amazons standing as they do now.
//!
//! Most of a defender's moves differ from their neighbours only in the arrow, and the same reply refutes them.

use crate::game::{Board, Move, SquareSet};

/// The table has no keys, since a move is tested before it is believed.
const SLOTS: usize = 1 << 13;

#[derive(Clone, Copy)]
pub struct Reply {
    /// Moves that won by counting, newest first. The second serves when an arrow blocks the first.
    pub seals: [Move; 2],
    /// A move that won by search.
    pub attack: Move,
}

impl Reply {
    #[inline(always)]
    pub fn promote_seal(&mut self, seal: Move) {
        if self.seals[0] != seal {
            self.seals = [seal, self.seals[0]];
        }
    }
}

pub struct Replies(Vec<Reply>);

impl Replies {
    pub fn new() -> Replies {
        Replies(vec![Reply { seals: [Move::NONE; 2], attack: Move::NONE }; SLOTS])
    }

    #[inline(always)]
    pub fn at<S: SquareSet>(&mut self, board: &Board<S>) -> &mut Reply {
        &mut self.0[Board { empty: S::EMPTY, ..*board }.key() as usize % SLOTS]
    }
}
