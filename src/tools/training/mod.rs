//! Games for the trainer: playing them, keeping them, and turning them into rows. `docs/training.md` is the manual.

mod rows;
mod samples;
mod selfplay;

pub use rows::{Columns, Kind, Rows};
pub use samples::{Recipe, SampleFile};
pub use selfplay::SelfPlay;
