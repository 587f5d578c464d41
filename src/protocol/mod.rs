//! Talking to a controller: one input loop, and a handler for each dialect.

pub mod gtp;
mod inbox;
mod line;
pub mod number;
mod settings;

pub use line::read_line;
pub use settings::{Setting, Settings};
