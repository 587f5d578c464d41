//! What a position is worth, a whole game reviewed move by move, and what many reviews add up to.

mod annotate;
mod assessment;
pub mod json;
pub mod puzzle;
mod review;
mod reviewer;
pub mod summary;

pub use annotate::{annotate, graph, title};
#[cfg(any(feature = "web", feature = "site"))]
pub use annotate::{annotate_move, mark_of};
pub use assessment::AssessedLine;
pub use review::{Cost, Mark, MoveReview, Review};
pub use reviewer::{QUICK_REVIEW_NODES, Reviewer};

#[cfg(test)]
mod tests;
