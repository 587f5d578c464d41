//! The misjudgements of a level.
//!
//! People err about ideas and not about single moves, so a step or a target is misjudged alike in every move that has it.

use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use crate::game::Move;

#[derive(Clone, Copy)]
pub struct Misjudgement {
    /// Of the player's seed and the position.
    pub seed: u128,
    pub most: i32,
}

impl Misjudgement {
    /// What is added to the move's value.
    pub fn of(self, mv: Move) -> i32 {
        if self.most == 0 {
            return 0;
        }
        let ideas = [Move::new(mv.from(), mv.to(), mv.to()), Move::new(mv.arrow(), mv.arrow(), mv.arrow())];
        // The generator ignores the lowest bit of its state.
        let error =
            |idea: Move| Pcg64Mcg::new(self.seed ^ (u128::from(idea.code()) << 1)).random_range(-self.most..=self.most);
        ideas.into_iter().map(error).sum()
    }
}
