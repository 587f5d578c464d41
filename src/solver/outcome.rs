//! Ending a game by counting, in the same way on every machine.

use std::fmt;
use std::sync::Arc;

use super::counts::TerritoryCounts;
use super::fill::Filler;
use super::region::is_separated;
use super::solution::Solution;
use super::table::SolverTable;
use crate::game::{Colour, Position};
use crate::sys::{HashTable, LocalCounter, SharedCounter, Simd};

/// Changing either of these changes the ply at which some games are ended.
const NODES: u64 = 2_000_000;
const TABLE_BYTES: usize = 1 << 20;

/// The result of a game that is over, or as good as over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub winner: Colour,
    /// The winner's moves left less the loser's; a low bound unless it is exact.
    pub margin: u32,
    pub is_exact: bool,
}

impl Outcome {
    /// `None` if the solution has no winner.
    pub fn of(solution: &Solution, is_counted: bool) -> Option<Outcome> {
        let is_exact = is_counted && solution.counts.iter().all(|count| count.moves.is_exact());
        Some(Outcome { winner: solution.winner?, margin: solution.margin, is_exact })
    }
}

impl fmt::Display for Outcome {
    /// `W+7`, or `W+` if the margin is not exact.
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}+", self.winner.letter())?;
        if self.is_exact { write!(formatter, "{}", self.margin) } else { Ok(()) }
    }
}

/// The result, if [`count`] proves a winner.
pub fn adjudicate(position: &Position) -> Option<Outcome> {
    Outcome::of(&count(position)?, true)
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
    Some(Solution::by_counting(territories.counts(), position.turn()))
}
