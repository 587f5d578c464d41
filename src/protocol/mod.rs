//! The dialects in which a controller talks to the engine.

pub mod botzone;
mod dialect;
pub mod gtp;
pub mod sau;
pub mod uci;

pub use dialect::Dialect;
