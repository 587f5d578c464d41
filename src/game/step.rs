//! The two halves of a move: the amazon's step and the arrow's target.

use bytemuck::TransparentWrapper;

use super::{Move, Square};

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

    #[inline(always)]
    pub fn new(from: Square, to: Square) -> Step {
        Step(Move::new(from, to, to))
    }

    #[inline(always)]
    pub fn from(self) -> Square {
        self.0.from()
    }

    #[inline(always)]
    pub fn to(self) -> Square {
        self.0.to()
    }
}

/// The square at which an arrow is shot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target(pub Square);

/// A move, a step or a target as a number of [`Move::BITS`] bits, for sorting and hashing.
pub trait Coded: Copy {
    fn code(self) -> u32;

    /// The inverse of [`Coded::code`]. Higher bits are dropped.
    fn from_code(code: u32) -> Self;
}

macro_rules! coded_as_move {
    ($type:ty, $to_move:expr, $from_move:expr) => {
        impl Coded for $type {
            #[inline(always)]
            fn code(self) -> u32 {
                Move::code($to_move(self))
            }

            #[inline(always)]
            fn from_code(code: u32) -> $type {
                $from_move(Move::from_code(code))
            }
        }
    };
}

coded_as_move!(Move, std::convert::identity, std::convert::identity);
coded_as_move!(Step, Step::peel, Step);
coded_as_move!(Target, |Target(square)| Move::null(square), |mv: Move| Target(mv.arrow()));
