//! A selective alpha-beta search, run by several threads over one table (Lazy SMP).
//!
//! It starts no threads and reads no clock. The caller makes a [`Search`] and calls [`run`] on each of its threads.
//! Each deepens at the [`root`], searches below it with a [`worker`], and gains from what the others leave in the
//! [`transposition`] table. The margins and reductions are in [`params`].

mod calibration;
mod endgame;
mod forecast;
mod lines;
mod move_lists;
mod noise;
mod params;
mod report;
mod root;
mod score;
mod shared;
mod task;
mod time;
mod transposition;
mod worker;

pub use crate::ordering::Corrections;
pub use endgame::CarriedProof;
pub use forecast::Forecast;
pub use move_lists::MoveListTable;
pub use noise::Errors;
pub use params::MAX_PLIES;
#[cfg(feature = "tune")]
pub use params::TUNABLES;
pub use report::{Report, Variation};
pub use root::run;
pub use score::Score;
pub use shared::Search;
pub use task::{MAX_LINES, SearchRequest, Task};
pub use time::{MovesToGo, allocate_time};
pub use transposition::TranspositionTable;
