//! What the machine offers: vector instructions, threads, shared memory, time, files and lines of input.
//!
//! Nothing here knows the game.

mod budget;
mod claims;
mod field;
mod hash_table;
mod inbox;
pub mod line;
pub mod number;
mod record_table;
mod simd;
#[cfg(not(target_family = "wasm"))]
pub mod store;
mod text_serde;
mod threads;
pub mod tunable;

pub use budget::{Budget, LocalCounter, OrStopped, SharedCounter, Stopped, TimeBudget, Timer, start_timer};
pub use claims::{Claim, Claims};
pub use field::Field;
pub use hash_table::{HashTable, Key};
pub use inbox::{Inbox, Wake};
pub use record_table::RecordTable;
pub(crate) use simd::with_simd;
pub use simd::{InstructionSet, Simd};
pub(crate) use text_serde::stored_as_text;
#[cfg(not(target_family = "wasm"))]
pub use threads::rayon_pool;
pub use threads::{MAX_THREADS, Pool, available_threads};
