//! A solve in several steps under one budget: the winner, each move's result, the margin, and a certificate.

mod moves;
mod session;
mod state;

pub use moves::MoveResults;
pub use session::{Margin, Session};
pub use state::State;

#[cfg(test)]
mod tests;
