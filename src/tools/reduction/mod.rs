//! Hearn's reduction: a formula becomes a circuit of amazons. `docs/reduction.md` has the proof.
//!
//! A formula is read (`dimacs`), drawn as a coarse `schematic` (`circuit`), spaced out and wired (`layout`), and given
//! its `rooms`. What makes the result right is checked by `lemma` for each gadget, and by `contact` for each board.

mod catalogue;
mod circuit;
mod compile;
mod contact;
#[cfg(test)]
mod converse;
mod crossover;
mod dimacs;
mod explore;
mod formula;
mod gadget;
mod geometry;
mod grid;
mod layout;
mod lemma;
mod oracle;
mod picture;
mod retreat;
mod rooms;
mod schematic;
#[cfg(test)]
mod tests;
mod witness;

pub use catalogue::Kind;
pub use compile::{Reduction, compile};
pub use crossover::check as check_crossover;
pub use formula::{Formula, Problem};
pub use lemma::check as check_gadget;
pub use picture::{MAX_DRAWN_SIZE, draw_gadgets, draw_position};
pub use witness::{check_size as check_witness_size, witness};
