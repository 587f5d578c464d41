//! Otrera, a tournament engine for the Game of the Amazons.
//!
//! [`game`] has the rules and [`engine`] finds moves. The rest of the crate serves the `otrera` program;
//! `docs/architecture.md` is its map.

pub mod engine;
pub mod game;

#[doc(hidden)]
pub mod cli;
#[cfg(fuzzing)]
#[doc(hidden)]
pub mod fuzzing;
#[doc(hidden)]
pub mod workload;

mod analysis;
mod arena;
mod console;
mod cpu;
mod endgame;
mod eval;
mod limits;
mod openings;
mod ordering;
mod protocol;
mod record;
mod reduction;
mod render;
mod search;
mod store;
mod table;
mod training;
#[cfg(feature = "web")]
mod web;
