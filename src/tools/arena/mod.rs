//! Matches between engines. `docs/matches.md` is the manual.
//!
//! A [`Plan`] says who plays what. The [`runner`] hands its games to [`table`]s, each of which seats two engines, each
//! behind the [`driver`] of its dialect, and has the [`referee`] run their game. Results go into a [`Folder`], and add up to [`standings`].

mod clock;
mod contestant;
mod driver;
mod elo;
mod fault;
mod folder;
mod merge;
mod pin;
mod pipes;
mod plan;
mod process;
mod referee;
mod result;
mod runner;
mod sprt;
mod standings;
mod table;
mod transcript;

pub use clock::Pace;
pub use contestant::Contestant;
#[cfg(feature = "web")]
pub use folder::read_game_files;
pub use merge::Merged;
pub use plan::{MAX_GAMES, Openings, Plan, Settings};
pub use runner::{Conduct, Match};
pub use sprt::Sprt;
