//! The Go Text Protocol, version 2, for Amazons. `protocol.md` documents every command.

mod arguments;
mod board;
pub mod bot;
mod commands;
mod failure;
mod files;
mod scoring;
mod serve;
mod session;
pub mod staged;
pub mod syntax;
mod thinking;
mod time;

pub use serve::{refusal, serve};
