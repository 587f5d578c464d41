//! What the solver remembers of territories and goals, packed into the words of a shared table.
//!
//! A stored proof has no move that could be checked, so keys are 128 bits. Every field is a fact on its own, so two
//! threads that update one entry at once can lose a fact but never invent one.

use std::sync::Arc;

use super::goal::{Goal, Turn};
use super::journal::Journal;
use super::territory::{Bounds, Territory};
use crate::game::{Board, Coded, Move, SquareSet};
use crate::sys::{Field, HashTable, Key};

/// The depth of a proof, as the number of moves that the prover may still make, not counting extensions.
pub type Depth = u32;

/// A failure at this depth is one at every depth.
pub const HOPELESS: Depth = FAILED_DEPTH.max();

/// Roughly what an entry cost to find. Entries of all kinds compete for slots by it. It is never zero.
pub const WORTH: Field = Field::lowest(5);
const HINT: Field = WORTH.then(Move::BITS);

const LOW: Field = HINT.then(10);
const HIGH: Field = LOW.then(10);
const EFFORT: Field = HIGH.then(6);

const PROVED_LEAD: Field = HINT.then(LEAD_BITS);
const FAILED_LEAD: Field = PROVED_LEAD.then(LEAD_BITS);
const FAILED_DEPTH: Field = FAILED_LEAD.then(7);

const IS_SHOWN: Field = HINT.then(1);
const PLIES: Field = IS_SHOWN.then(6);

/// Beyond any lead, since a board has at most 625 squares.
pub const LEAD_LIMIT: i32 = 1023;
pub const LEAD_BITS: u32 = 11;

/// A lead as it is stored, in the same order.
pub fn lead_bits(lead: i32) -> u32 {
    (lead.clamp(-LEAD_LIMIT, LEAD_LIMIT) + LEAD_LIMIT) as u32
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TerritoryEntry {
    pub bounds: Bounds,
    /// The first move of a run as long as the low bound, if one is known.
    pub hint: Move,
    /// How hard the territory has been tried.
    pub effort: u32,
}

/// A goal that is won with some lead is won with any greater, so one entry serves every lead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GoalEntry {
    /// The least lead with which it has been proved.
    pub proved_lead: i32,
    /// How deep that proof was.
    pub proof_depth: Depth,
    /// With this lead or less, no proof was found at `failed_depth`.
    pub failed_lead: i32,
    pub failed_depth: Depth,
    /// The move that proved it, or that last spoiled a proof.
    pub hint: Move,
}

impl GoalEntry {
    const UNKNOWN: GoalEntry = GoalEntry {
        proved_lead: LEAD_LIMIT,
        proof_depth: 0,
        failed_lead: -LEAD_LIMIT,
        failed_depth: 0,
        hint: Move::NONE,
    };
}

/// One claim about the margin of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MarginEntry {
    pub is_shown: bool,
    /// How deeply it was searched.
    pub plies: u32,
    pub hint: Move,
}

#[derive(Clone)]
pub struct SolverTable(Arc<HashTable>, Option<Arc<Journal>>);

impl SolverTable {
    pub fn new(table: Arc<HashTable>) -> SolverTable {
        SolverTable(table, None)
    }

    /// The same table, for searches that also tell a journal what they find.
    pub fn noting_in(self, journal: Option<Arc<Journal>>) -> SolverTable {
        SolverTable(self.0, journal)
    }

    #[inline(always)]
    pub fn journal(&self) -> Option<&Journal> {
        self.1.as_deref()
    }

    #[inline(always)]
    pub fn territory_key<S: SquareSet>(territory: &Territory<S>) -> Key {
        Key::of(0, [territory.empty, territory.amazons, territory.blockers].into_iter().flat_map(S::words))
    }

    #[inline(always)]
    pub fn goal_key<S: SquareSet>(goal: &Goal<S>, turn: Turn) -> Key {
        let sets = [goal.board.empty, goal.board.own, goal.board.enemy, goal.blockers];
        Key::of(1 + turn as u64, sets.into_iter().flat_map(S::words))
    }

    /// For the best-first search, which has entries of its own.
    #[inline(always)]
    pub fn numbers_key<S: SquareSet>(goal: &Goal<S>) -> Key {
        Key::of(3, [goal.board.empty, goal.board.own, goal.board.enemy].into_iter().flat_map(S::words))
    }

    /// For the claim that the side to move `reaches` a margin, or else falls short of it.
    pub fn margin_key<S: SquareSet>(board: &Board<S>, margin: i32, reaches: bool) -> Key {
        let words = [board.empty, board.own, board.enemy].into_iter().flat_map(S::words);
        Key::of(4 + u64::from(reaches), words.chain([lead_bits(margin).into()]))
    }

    pub fn margin(&self, key: Key) -> MarginEntry {
        let unknown = MarginEntry { is_shown: false, plies: 0, hint: Move::NONE };
        self.0.get(key).map_or(unknown, |word| MarginEntry {
            is_shown: IS_SHOWN.unpack(word) == 1,
            plies: PLIES.unpack(word),
            hint: Move::from_code(HINT.unpack(word)),
        })
    }

    pub fn store_margin(&self, key: Key, entry: MarginEntry) {
        let fields = IS_SHOWN.pack(entry.is_shown.into()) | PLIES.pack(entry.plies) | HINT.pack(entry.hint.code());
        self.store(key, fields, entry.plies / 2);
    }

    #[inline]
    pub fn territory(&self, key: Key) -> Option<TerritoryEntry> {
        self.0.get(key).map(|word| TerritoryEntry {
            bounds: Bounds { low: LOW.unpack(word), high: HIGH.unpack(word) },
            hint: Move::from_code(HINT.unpack(word)),
            effort: EFFORT.unpack(word),
        })
    }

    #[inline]
    pub fn store_territory(&self, key: Key, entry: TerritoryEntry) {
        let Bounds { low, high } = entry.bounds;
        let fields = LOW.pack(low) | HIGH.pack(high) | EFFORT.pack(entry.effort.min(EFFORT.max()));
        self.store(key, fields | HINT.pack(entry.hint.code()), high / 16 + entry.effort / 2);
    }

    #[inline]
    pub fn goal(&self, key: Key) -> GoalEntry {
        self.0.get(key).map_or(GoalEntry::UNKNOWN, |word| GoalEntry {
            proved_lead: PROVED_LEAD.unpack(word) as i32 - LEAD_LIMIT,
            proof_depth: WORTH.unpack(word) - 1,
            failed_lead: FAILED_LEAD.unpack(word) as i32 - LEAD_LIMIT,
            failed_depth: FAILED_DEPTH.unpack(word),
            hint: Move::from_code(HINT.unpack(word)),
        })
    }

    /// `proof_depth` is kept as the entry's worth, so an entry that is not proved may put its cost there.
    #[inline]
    pub fn store_goal(&self, key: Key, entry: GoalEntry) {
        let fields = PROVED_LEAD.pack(lead_bits(entry.proved_lead))
            | FAILED_LEAD.pack(lead_bits(entry.failed_lead))
            | FAILED_DEPTH.pack(entry.failed_depth);
        self.store(key, fields | HINT.pack(entry.hint.code()), entry.proof_depth);
    }

    #[inline]
    pub fn word(&self, key: Key) -> Option<u64> {
        self.0.get(key)
    }

    /// The entry's worth rises to `cost`.
    #[inline]
    pub fn store(&self, key: Key, word: u64, cost: u32) {
        let worth = (cost + 1).clamp(WORTH.unpack(word), WORTH.max());
        self.0.put(key, WORTH.replace(word, worth), |old| WORTH.unpack(old) as i32);
    }
}
