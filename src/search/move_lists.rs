//! The best evaluated moves of interior nodes. Finding them is most of a node's cost, and each iteration, re-search
//! and thread would otherwise pay it again.

use super::params::Depth;
use crate::ordering::ScoredMove;
use crate::sys::RecordTable;

/// With the two words that the table adds, a list fills four cache lines.
const WORDS: usize = 30;

pub type MoveListTable = RecordTable<WORDS>;

pub struct MoveList([u64; WORDS]);

impl MoveList {
    pub const MOST_MOVES: usize = WORDS - 1;

    /// `moves` have their evaluations without corrections, and were sought at `depth` to beat `alpha`.
    pub fn new(moves: impl Iterator<Item = ScoredMove>, depth: Depth, alpha: i32) -> MoveList {
        let mut words = [0; WORDS];
        words[0] = u64::from(alpha as u32) << 32 | u64::from(depth as u32);
        words[1..].iter_mut().zip(moves).for_each(|(word, mv)| *word = mv.to_bits());
        MoveList(words)
    }

    pub fn probe(table: &MoveListTable, key: u64) -> Option<MoveList> {
        table.get(key).map(MoveList)
    }

    pub fn store(&self, table: &MoveListTable, key: u64) {
        table.put(key, &self.0);
    }

    pub fn depth(&self) -> Depth {
        self.0[0] as Depth
    }

    /// Steps that were unlikely to beat this, or the best move, got no arrows.
    pub fn alpha(&self) -> i32 {
        (self.0[0] >> 32) as i32
    }

    /// Best first. They may belong to another position with the same hash: check that they are legal.
    pub fn moves(&self) -> impl Iterator<Item = ScoredMove> {
        self.0[1..].iter().take_while(|&&word| word != 0).map(|&word| ScoredMove::from_bits(word))
    }
}
