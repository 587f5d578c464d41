//! The exact endgame: counting the moves in separated regions, and proving the winner while fights remain.
//!
//! From the bottom up: [`region`] divides a board; [`room`] and [`fill`] bound one side's moves; [`duel`] states a
//! position as one side's task, which [`judge`] decides by counting and [`proof`] by search; [`solver`] runs all that
//! on several threads. `docs/endgame.md` says why each bound is sound.

mod cache;
mod census;
mod choices;
mod duel;
mod fill;
mod judge;
mod outcome;
mod proof;
mod raid;
mod region;
mod room;
mod solution;
mod solver;

pub use cache::Cache;
pub use outcome::{Outcome, adjudicate, count};
pub use region::{fights, is_separated};
pub use room::Bounds;
pub use solution::{Count, Solution};
pub use solver::{Purpose, Solver};

#[cfg(test)]
mod tests;
