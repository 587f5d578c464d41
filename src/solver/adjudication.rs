//! Ending a game by counting, in the same way on every machine.

use std::sync::Arc;

use super::counts::TerritoryCounts;
use super::fill::Filler;
use super::region::is_separated;
use super::solution::Solution;
use super::table::SolverTable;
use crate::game::{GameResult, Position};
use crate::sys::{HashTable, LocalCounter, SharedCounter, Simd};

/// Changing either of these changes the ply at which some games are ended.
const NODES: u64 = 2_000_000;
const TABLE_BYTES: usize = 1 << 20;

/// The result of a position that counting decides: the side to move is stuck, or the two sides are separated.
///
/// It gives the same answer on every machine. It is `None` while the sides can still meet, and in the rare separated
/// position whose winner is too hard to count.
///
/// ```
/// // White has three squares to fill, and Black has one.
/// let result = otrera::engine::adjudicate(&"Q3*q1 w".parse()?);
/// assert_eq!(result, Some("W+2".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn adjudicate(position: &Position) -> Option<GameResult> {
    count(position)?.result()
}

/// Each side's moves, if the side to move is stuck or the position is separated.
///
/// It runs on one thread, with a fixed budget and an empty table.
pub fn count(position: &Position) -> Option<Solution> {
    let territories = if !position.can_move() {
        TerritoryCounts::of_waiting_side(position)
    } else if is_separated(position) {
        TerritoryCounts::new(position, &[])
    } else {
        return None;
    };
    let table = SolverTable::new(Arc::new(HashTable::new(TABLE_BYTES).ok()?));
    let counter = SharedCounter::untimed(Some(NODES));
    territories.complete(&mut Filler::new(Simd::active(), &table, LocalCounter::new(&counter)), 0, || {});
    // A side that is stuck has lost, so it is as good as separated.
    Some(Solution { separated: true, ..Solution::by_counting(territories.counts(), position.turn()) })
}
