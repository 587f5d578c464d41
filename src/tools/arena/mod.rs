//! Matches between engines. `docs/matches.md` is the manual.
//!
//! A [`Plan`] says who plays what. The [`runner`] hands each game to a [`game_runner`], which starts two engines, talks
//! to each through the [`driver`] of its dialect, and has the [`referee`] run their game. Results are saved in a
//! [`folder`], and add up to [`standings`], or over many short matches to a [`rating`].

mod driver;
mod elo;
mod engine_spec;
mod fault;
mod fingerprint;
mod folder;
mod game_runner;
mod merge;
mod pin;
mod pipes;
mod plan;
mod process;
mod process_tree;
mod rating;
mod referee;
mod result;
mod runner;
mod sprt;
mod standings;
mod time_limit;
mod transcript;

pub use engine_spec::EngineSpec;
#[cfg(feature = "web")]
pub use folder::read_game_files;
pub use folder::{game_folders, is_in_folder, is_match_folder, read_results, round_folder};
pub use merge::Merged;
pub use plan::{DRAWN_PLIES, MAX_GAMES, MatchSettings, Openings, Plan};
pub use rating::Rating;
pub use referee::is_over;
pub use result::{FinishedGame, Reason};
pub use runner::{Match, RunOptions};
pub use sprt::Sprt;
pub use time_limit::TimeLimit;
