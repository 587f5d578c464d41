//! What a position is worth, and a whole game reviewed move by move.

mod annotate;
pub mod json;
mod outlook;
mod review;

pub use annotate::{annotate, graph, title};
pub use outlook::Line;
pub use review::{Review, Verdict};
