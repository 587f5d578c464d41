//! What the machine offers: its vector instructions and its cores.

mod pool;
mod simd;

pub use pool::{MAX_THREADS, available_threads, pool};
pub use simd::{Level, Simd};
