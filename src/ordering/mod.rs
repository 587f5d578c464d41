//! Choosing the few moves of a position that are worth a search, out of hundreds or thousands.
//!
//! The step network and cheaper guesses ([`mobility`], [`History`], [`step_history`]) decide what is evaluated at all;
//! the evaluation then ranks that.

mod correction;
mod history;
mod mobility;
mod picker;
mod scored;
mod step_history;

pub use correction::Corrections;
pub use history::{History, Killers};
pub use picker::{Breadth, MovePicker, NodeContext};
pub use scored::{Scored, ScoredMove, evaluate_all, keep_best};
