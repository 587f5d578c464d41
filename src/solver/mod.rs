//! The exact endgame: counting the moves in separated regions, and proving the winner while active areas remain.
//!
//! From the bottom up: [`region`] divides a board; [`territory`] and [`fill`] bound one side's moves; [`goal`] states a
//! position as one side's task, which [`bounds`] decides by counting and [`proof`] by search; [`solver`] runs all that
//! on several threads. `docs/endgame.md` says why each bound is sound.

mod counts;
mod fill;
mod fill_order;
mod goal;
mod outcome;
mod proof;
mod region;
mod safe_moves;
mod shared;
mod solution;
mod static_bounds;
mod table;
mod territory;

pub use outcome::{Outcome, adjudicate, count};
pub use region::{active_areas, is_separated};
pub use shared::{Purpose, Solver};
pub use solution::{Count, Solution};
pub use table::SolverTable;
pub use territory::Bounds;

#[cfg(test)]
mod tests;
