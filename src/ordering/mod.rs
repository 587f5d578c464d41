//! Choosing the few moves of a position that are worth a search, out of hundreds or thousands.
//!
//! The step network and cheaper guesses ([`mobility`], [`History`], [`shortlist`]) decide what is evaluated at all;
//! the evaluation then ranks that.

mod candidates;
mod history;
mod mobility;
mod rated;
mod shortlist;

pub use candidates::{Breadth, Candidates, Node};
pub use history::{History, Killers};
pub use rated::{Rated, keep_best, rate_all};
