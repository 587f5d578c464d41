//! What has worked elsewhere in the tree.

use crate::eval::BATCH;
use crate::game::{Move, Square};

/// How often lately one side's best moves landed on each square, and burnt it.
///
/// There are too many whole moves for a table of them to fill, so the two halves are counted apart.
pub struct History {
    landings: [u16; Square::CODES],
    arrows: [u16; Square::CODES],
    total: u16,
}

impl History {
    /// Counts are halved whenever their sum reaches this, so that the recent past weighs most.
    const HALF_LIFE: u16 = 512;
    /// No count is better than this, so that one square cannot crowd out the rest.
    const MAX_COUNT: u16 = History::HALF_LIFE / 8;

    pub fn new() -> History {
        History { landings: [0; Square::CODES], arrows: [0; Square::CODES], total: 0 }
    }

    pub fn reward(&mut self, mv: Move) {
        self.landings[mv.to().code()] += 1;
        self.arrows[mv.arrow().code()] += 1;
        self.total += 1;
        if self.total >= History::HALF_LIFE {
            self.total /= 2;
            self.landings.iter_mut().chain(&mut self.arrows).for_each(|count| *count /= 2);
        }
    }

    /// The record of a landing square, from 0 to `most`.
    pub fn landing(&self, square: Square, most: i32) -> i32 {
        History::scale(self.landings[square.code()], most)
    }

    /// The record of a target, from 0 to `most`.
    pub fn arrow(&self, square: Square, most: i32) -> i32 {
        History::scale(self.arrows[square.code()], most)
    }

    fn scale(count: u16, most: i32) -> i32 {
        i32::from(count.min(History::MAX_COUNT)) * most / i32::from(History::MAX_COUNT)
    }
}

/// The latest best moves at one ply, newest first. A batch costs the same full as with one move, and many are illegal
/// in the next position, so there are enough to fill one.
#[derive(Clone)]
pub struct Killers([Move; Killers::KEPT]);

impl Killers {
    const KEPT: usize = 2 * BATCH;

    pub fn new() -> Killers {
        Killers([Move::NONE; Killers::KEPT])
    }

    pub fn promote(&mut self, mv: Move) {
        let place = self.0.iter().position(|&killer| killer == mv).unwrap_or(Killers::KEPT - 1);
        self.0.copy_within(..place, 1);
        self.0[0] = mv;
    }

    pub fn moves(&self) -> &[Move; Killers::KEPT] {
        &self.0
    }
}
