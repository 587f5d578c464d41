//! Talking to a controller: one input loop, and a handler for each dialect.

pub mod gtp;
mod inbox;
pub mod number;
mod settings;

pub use settings::{Setting, Settings};
