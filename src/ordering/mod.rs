//! Choosing the few moves of a position that are worth a search, out of hundreds or thousands.
//!
//! Cheap guesses ([`mobility`], [`History`]) decide what is evaluated at all; the evaluation then ranks that.

mod candidates;
mod history;
mod mobility;
mod rated;

pub use candidates::{Breadth, Candidates, Node};
pub use history::{History, Killers};
pub use rated::{Rated, keep_best, rate_all};
