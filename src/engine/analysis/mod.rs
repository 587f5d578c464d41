//! What a position is worth, and a whole game reviewed move by move.

mod annotate;
mod assessment;
pub mod json;
mod review;

pub use annotate::{annotate, graph, title};
pub use assessment::AssessedLine;
pub use review::{MoveReview, Review};
