//! Small integer networks over the counts: one values a position, and one ranks queen steps.

mod file;
mod inputs;
mod layers;
pub mod sums;

pub use file::{Networks, WeightsError};
pub use inputs::Inputs;
pub use layers::{Network, Outputs};

#[cfg(test)]
mod tests;
