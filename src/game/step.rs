//! The two halves of a move: the amazon's step and the arrow's target.

use bytemuck::TransparentWrapper;

use super::{Coded, Move, Square};

/// An amazon's queen move, before its arrow is shot.
///
/// It is held as a move whose arrow is on the landing square. Making such a move burns nothing, so the evaluation
/// takes steps and moves alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, TransparentWrapper)]
#[repr(transparent)]
pub struct Step(Move);

impl Step {
    /// No legal step is this one, so it fills empty slots.
    pub const NONE: Step = Step(Move::NONE);

    pub fn new(from: Square, to: Square) -> Step {
        Step(Move::new(from, to, to))
    }

    pub fn from(self) -> Square {
        self.0.from()
    }

    pub fn to(self) -> Square {
        self.0.to()
    }
}

/// The square at which an arrow is shot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target(pub Square);

impl Coded for Step {
    fn code(self) -> u32 {
        self.0.code()
    }

    fn from_code(code: u32) -> Step {
        Step(Move::from_code(code))
    }
}

impl Coded for Target {
    fn code(self) -> u32 {
        Move::null(self.0).code()
    }

    fn from_code(code: u32) -> Target {
        Target(Move::from_code(code).arrow())
    }
}
