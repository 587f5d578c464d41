//! Proving the winner while active areas remain.
//!
//! There are two searches over the same counts. [`deepening`] looks for the shortest proof, and is best in real games,
//! where one side is usually a few moves from sealing its win. [`best_first`] follows the evaluation to the end of the
//! game, and is best in a close position on a crowded board. [`root`] starts either.

mod best_first;
mod deepening;
mod freedom;
mod history;
mod notes;
mod numbers;
mod prover;
mod ranking;
mod replies;
mod root;

pub use deepening::ProofStatus;
pub use notes::restore;
pub use prover::Prover;
pub use root::{CROWDED_SQUARES, Proof, ProofRoot};
