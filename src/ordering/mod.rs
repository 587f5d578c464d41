//! Choosing the few moves of a position that are worth a search, out of hundreds or thousands.
//!
//! The step network, the arrow policy and cheaper guesses ([`mobility`], [`History`], [`step_history`]) decide what is
//! evaluated at all; the evaluation then ranks that.

mod arrows;
mod correction;
mod history;
mod mobility;
mod node;
mod picker;
mod scored;
mod step_history;

pub use correction::Corrections;
pub use history::{History, Killers};
pub use node::{Breadth, NodeContext};
pub use picker::MovePicker;
pub use scored::{Scored, ScoredMove, evaluate_all, keep_best};
