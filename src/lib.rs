//! Otrera, a tournament engine for the Game of the Amazons.
//!
//! [`game`] has the rules and [`engine`] finds moves. The rest of the crate serves the `otrera` program;
//! `docs/architecture.md` is its map.

pub mod engine;
pub mod game;

#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod workload;

mod cpu;
mod endgame;
mod eval;
mod limits;
mod ordering;
mod protocol;
mod render;
mod search;
mod table;
