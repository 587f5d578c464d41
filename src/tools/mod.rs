//! Programs built on the engine: matches between engines, training data, and Hearn's reduction.

pub mod arena;
pub(crate) mod book;
#[cfg(fuzzing)]
pub mod fuzzing;
pub mod reduction;
pub mod solving;
pub mod training;
