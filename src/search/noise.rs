//! The noise that weaker levels add to the values of root moves.
//!
//! A step or a target gets the same noise in every move that uses it, because people misjudge ideas, not single moves.

use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use crate::game::{Coded, Move, Step, Target};

/// With even noise, a slightly better level wins nearly every game. Lapses leave the weaker one some chances, so that
/// twenty levels can reach from random play to a real search.
const POSITIONS_PER_LAPSE: u32 = 8;
const LAPSE_FACTOR: i32 = 25;

/// How a level errs. The default is not at all.
#[derive(Clone, Copy, Default)]
pub struct Errors {
    /// The largest noise on a step, and likewise on a target, in the evaluation's units.
    pub noise: i32,
    /// Whether the noise is many times that in a few positions.
    pub lapses: bool,
}

#[derive(Clone, Copy)]
pub struct Noise {
    seed: u128,
    pub most: i32,
}

impl Noise {
    pub fn new(errors: Errors, player_seed: u64, position_key: u64) -> Noise {
        let seed = u128::from(player_seed) << 64 | u128::from(position_key);
        let is_lapse = errors.lapses && Pcg64Mcg::new(!seed).random_ratio(1, POSITIONS_PER_LAPSE);
        Noise { seed, most: errors.noise * if is_lapse { LAPSE_FACTOR } else { 1 } }
    }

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
