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
mod simd;
pub mod store;
mod threads;

pub use budget::{Budget, LocalCounter, SharedCounter, Stopped, TimeBudget, start_timer};
pub use claims::{Claim, Claims};
pub use field::Field;
pub use hash_table::{HashTable, Key};
pub use inbox::{Inbox, Line, MAX_LINE_BYTES, Wake};
pub use simd::{InstructionSet, Simd};
pub use threads::{MAX_THREADS, Pool, STACK_BYTES, available_threads};
