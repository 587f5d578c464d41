//! The transposition table. Each entry is packed into one word of the shared hash table.

use std::sync::Arc;

use super::params::{Depth, PLY};
use super::score::INFINITY;
use crate::game::{Coded, Move};
use crate::sys::{Field, HashTable, Key};

/// How a stored value relates to the true one. None is zero, since the table takes a zero word for an empty slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Lower = 1,
    Upper = 2,
    Exact = 3,
}

impl Bound {
    pub fn of(value: i32, alpha: i32, beta: i32) -> Bound {
        match (value > alpha, value < beta) {
            (true, true) => Bound::Exact,
            (true, false) => Bound::Lower,
            (false, _) => Bound::Upper,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// It may belong to another position with the same hash: check that it is legal.
    pub best: Move,
    pub value: i32,
    pub depth: Depth,
    pub bound: Bound,
}

impl Entry {
    /// Whether this makes a search to `depth` in the window needless.
    pub fn answers(&self, depth: Depth, alpha: i32, beta: i32) -> bool {
        self.depth >= depth && (self.bound == Bound::Exact || self.bound == Bound::of(self.value, alpha, beta))
    }
}

const BEST: Field = Field::lowest(Move::BITS);
const VALUE: Field = BEST.then(20);
const DEPTH: Field = VALUE.then(8);
const BOUND: Field = DEPTH.then(2);
const GENERATION: Field = BOUND.then(4);
const _: () = assert!(2 * INFINITY as u32 <= VALUE.max());

/// An entry from the search before counts as this much shallower when one must be dropped.
const AGE_PENALTY: Depth = 4 * PLY;

/// The table as one search sees it.
#[derive(Clone)]
pub struct TranspositionTable {
    table: Arc<HashTable>,
    generation: u32,
}

impl TranspositionTable {
    /// `generation` counts the searches that have used the table.
    pub fn new(table: Arc<HashTable>, generation: u32) -> TranspositionTable {
        TranspositionTable { table, generation }
    }

    #[inline]
    pub fn probe(&self, key: u64) -> Option<Entry> {
        let word = self.table.get(Key::from(key))?;
        Some(Entry {
            best: Move::from_code(BEST.unpack(word)),
            value: VALUE.unpack(word) as i32 - INFINITY,
            depth: DEPTH.unpack(word) as Depth,
            bound: match BOUND.unpack(word) {
                1 => Bound::Lower,
                2 => Bound::Upper,
                _ => Bound::Exact,
            },
        })
    }

    #[inline]
    pub fn store(&self, key: u64, entry: Entry) {
        debug_assert!(entry.value.abs() <= INFINITY && (0..=DEPTH.max() as Depth).contains(&entry.depth));
        let word = BEST.pack(entry.best.code())
            | VALUE.pack((entry.value + INFINITY) as u32)
            | DEPTH.pack(entry.depth as u32)
            | BOUND.pack(entry.bound as u32)
            | GENERATION.pack(self.generation);
        self.table.put(Key::from(key), word, |old| {
            let age = self.generation.wrapping_sub(GENERATION.unpack(old)) & GENERATION.max();
            DEPTH.unpack(old) as Depth - age as Depth * AGE_PENALTY
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::MAX_PLIES;

    #[test]
    fn extreme_entries_come_back_whole() {
        let transpositions = TranspositionTable::new(Arc::new(HashTable::new(0).unwrap()), u32::MAX);
        let best = "y25-y24/x25".parse().unwrap();
        for (value, bound) in [(-INFINITY, Bound::Upper), (0, Bound::Exact), (INFINITY, Bound::Lower)] {
            let entry = Entry { best, value, depth: MAX_PLIES as Depth * PLY, bound };
            transpositions.store(7, entry);
            assert_eq!(transpositions.probe(7), Some(entry));
        }
    }
}
