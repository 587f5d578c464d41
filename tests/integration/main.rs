//! Tests of the built program and of the public library. They link as one binary, which saves minutes.

mod analyze;
mod architecture;
mod book;
mod cli;
mod common;
mod gtp;
mod library;
mod long_solves;
#[cfg(unix)]
mod match_engines;
mod match_folder;
mod match_openings;
mod play;
mod protocol_examples;
mod rate;
mod records;
mod reduce;
mod solve;
mod training;
mod uci;
mod venues;
#[cfg(feature = "web")]
mod web;
