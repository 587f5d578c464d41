//! A selective alpha-beta search, run by several threads over one table (Lazy SMP).
//!
//! The threads share a [`Search`] and otherwise work alone: each deepens on its own ([`root`]) through the tree
//! ([`tree`]), and profits from what the others leave in the table ([`memory`]).

mod allot;
mod depth;
mod endplay;
mod error;
mod focus;
mod forecast;
mod memory;
mod report;
mod root;
mod score;
mod shared;
mod tree;

pub use allot::{Outlook, allot};
pub use depth::MAX_PLIES;
pub use endplay::Legacy;
pub use focus::{Focus, MAX_LINES};
pub use forecast::Forecast;
pub use memory::Memory;
pub use report::{Report, Variation};
pub use score::Score;
pub use shared::{Search, Task};
