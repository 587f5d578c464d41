//! Otrera, a tournament engine for the Game of the Amazons.
//!
//! [`game`] has the rules and [`engine`] finds moves. The rest of the crate serves the `otrera` program;
//! `docs/architecture.md` is its map.

pub mod engine;
pub mod game;

#[doc(hidden)]
pub mod cli;

mod eval;
mod ordering;
mod protocol;
mod record;
mod search;
mod solver;
mod sys;
mod tools;
mod ui;

#[doc(hidden)]
pub use engine::workload;
#[cfg(fuzzing)]
#[doc(hidden)]
pub use tools::fuzzing;
