//! Otrera, a tournament engine for the Game of the Amazons.
//!
//! [`game`] has the rules, [`record`] reads and writes games, and [`engine`] finds moves. These three also compile for
//! `wasm32-unknown-unknown`. `bot` makes a GTP engine of a function. The rest of the crate serves the `otrera` program, and
//! `docs/architecture.md` is its map.

// WebAssembly leaves out the program, and with it the only users of some of the core.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

pub mod engine;
pub mod game;
pub mod record;

#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub mod cli;

mod certificate;
mod eval;
mod ordering;
#[cfg(not(target_family = "wasm"))]
mod protocol;

mod search;
mod solver;
mod sys;
#[cfg(not(target_family = "wasm"))]
mod tools;
#[cfg(any(not(target_family = "wasm"), feature = "site"))]
mod ui;

#[cfg(not(target_family = "wasm"))]
pub use protocol::gtp::bot;

#[doc(hidden)]
pub use engine::workload;
#[cfg(fuzzing)]
#[doc(hidden)]
pub use tools::fuzzing;
