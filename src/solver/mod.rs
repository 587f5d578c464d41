//! The exact endgame: counting the moves in separated regions, and proving the winner while active areas remain.
//!
//! [`region`] divides a board. [`territory`] and [`fill`] bound one side's moves. A [`goal`] is decided by counting in
//! [`static_bounds`], or by search in [`proof`]. [`margin`] finds the exact result when little is shared. [`shared`] is
//! the entry, and [`move_margins`] goes on from it for analysis. A [`journal`] lets a solve outlast its process, and a
//! [`strategy`] makes it checkable. `docs/endgame.md` says why this is sound.

mod adjudication;
mod counts;
mod fill;
mod fill_order;
mod goal;
mod journal;
mod margin;
mod margin_bounds;
mod move_margins;
mod proof;
mod region;
mod safe_moves;
mod shared;
mod solution;
mod static_bounds;
mod strategy;
mod table;
mod territory;

pub use adjudication::{adjudicate, certain_result, count};
pub use journal::{Journal, Note};
pub use margin_bounds::MarginBounds;
pub use move_margins::MoveMargins;
pub use proof::restore;
pub use region::{active_areas, is_separated};
pub use shared::{Advice, PlayCounters, Purpose, Solver};
pub use solution::{Count, Solution};
pub use strategy::Strategy;
pub use table::SolverTable;
pub use territory::Bounds;

#[cfg(test)]
pub mod brute_force;
#[cfg(test)]
mod tests;
