//! How much room the defender has, which makes a proof large however far ahead the prover is.
//!
//! The weights are in the evaluation's units. They are a fit to which of the prover's 20 likeliest moves had the
//! cheapest proof, in 1,500 positions from inside other proofs.

use crate::game::{Board, SquareSet};
use crate::solver::region::components;

/// For each square within two queen moves of the defender.
const RANGE: i32 = 84;
/// For each square within one king's step, and again within two.
const NEARBY: i32 = 42;
const CONTESTED: i32 = 20;
/// For each of the defender's amazons in its largest active area.
const FIGHTER: i32 = 224;

/// `board` is from the prover's side.
#[inline(always)]
pub fn defenders_freedom<S: SquareSet>(board: &Board<S>) -> i32 {
    let Board { empty, own, enemy } = *board;
    let (liberties, reach) = (enemy.grow() & empty, empty.reach_of_all(enemy));
    let (areas, mut largest) = (enemy.flood(empty), S::EMPTY);
    for area in components(areas) {
        if area.len() > largest.len() && area.grow().intersects(own) {
            largest = area;
        }
    }
    RANGE * (reach | empty.reach_of_all(reach)).len() as i32
        + NEARBY * (liberties.len() + (liberties.grow() & empty).len()) as i32
        + CONTESTED * (areas & board.reachable()).len() as i32
        + FIGHTER * (largest & enemy).len() as i32
}
