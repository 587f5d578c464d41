//! The noise that weaker levels add to the values of root moves.
//!
//! A step or a target gets the same noise in every move that uses it, because people misjudge ideas, not single moves.

use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use crate::game::{Coded, Move, Step, Target};

#[derive(Clone, Copy)]
pub struct Noise {
    /// Made from the player's seed and the position.
    pub seed: u128,
    pub most: i32,
}

impl Noise {
    /// What is added to the move's value.
    pub fn of(self, mv: Move) -> i32 {
        if self.most == 0 {
            return 0;
        }
        // The generator ignores the lowest bit of its state.
        let noise = |code: u32| Pcg64Mcg::new(self.seed ^ (u128::from(code) << 1)).random_range(-self.most..=self.most);
        noise(Step::new(mv.from(), mv.to()).code()) + noise(Target(mv.arrow()).code())
    }
}
