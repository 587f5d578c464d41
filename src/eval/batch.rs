//! Sibling positions, laid out for the lanes.

use bytemuck::must_cast;

use super::BATCH;
use super::lanes::{Lanes, MOVER, REPLIER, Row, Word};
use super::plane::Plane;
use crate::game::{Board, Move, Square, SquareSet};

/// Each side's amazons are divided into this many groups, whose squares are counted apart. With the usual army each
/// amazon is alone in its group; with a larger one, the cost stays the same.
pub const GROUPS: usize = 4;

/// The largest board whose ranks fit 16-bit lanes.
pub const MEDIUM_SIDE: usize = 15;

/// The rows of a [`Batch`] for boards of `SIDE` ranks: each group's, then the empty squares'.
pub type Rows<W, const SIDE: usize> = [[Row<W>; SIDE]; GROUPS + 1];

pub struct Batch<'a, W, const SIDE: usize> {
    rows: &'a Rows<W, SIDE>,
    /// Where the last amazon of each group stands.
    pub files: [Row<u16>; GROUPS],
    pub ranks: [Row<u16>; GROUPS],
    /// The group of the amazon that moved in each position.
    pub moved_groups: [u8; BATCH],
    pub positions: usize,
}

impl<'a, W: Word, const SIDE: usize> Batch<'a, W, SIDE> {
    /// Copies the parent into every lane, then makes one move in each.
    #[inline(always)]
    pub fn new<V: Lanes<Word = W>, S: SquareSet>(
        rows: &'a mut Rows<W, SIDE>,
        parent: &Board<S>,
        moves: &[Move],
    ) -> Self {
        let (mut words, mut squares) = ([[[W::zeroed(); 2]; SIDE]; GROUPS + 1], [[Square::at(0, 0); 2]; GROUPS]);
        let mut group_on = [[0; SIDE]; SIDE];
        for rank in 0..SIDE {
            words[GROUPS][rank] = [W::truncate(parent.empty.rank(rank)); 2];
        }
        for (side, amazons) in [(REPLIER, parent.enemy), (MOVER, parent.own)] {
            for (index, amazon) in amazons.iter().enumerate() {
                group_on[amazon.rank()][amazon.file()] = (index % GROUPS) as u8;
                flip(&mut words[index % GROUPS][amazon.rank()][side], amazon);
                squares[index % GROUPS][side] = amazon;
            }
        }
        for pass in 0..moves.len().min(BATCH).div_ceil(V::POSITIONS) {
            for group in 0..GROUPS + 1 {
                for rank in 0..SIDE {
                    V::splat(words[group][rank]).store_words(&mut rows[group][rank], pass * V::POSITIONS);
                }
            }
        }
        let [mut files, mut ranks] = [[[[0; 2]; BATCH]; GROUPS]; 2];
        for group in 0..GROUPS {
            let [replier, mover] = squares[group];
            files[group] = must_cast([must_cast::<_, u32>([replier.file() as u16, mover.file() as u16]); BATCH]);
            ranks[group] = must_cast([must_cast::<_, u32>([replier.rank() as u16, mover.rank() as u16]); BATCH]);
        }
        let mut moved_groups = [0; BATCH];
        for (lane, mv) in moves.iter().take(BATCH).enumerate() {
            let (from, to, arrow) = (mv.from(), mv.to(), mv.arrow());
            let group = usize::from(group_on[from.rank()][from.file()]) % GROUPS;
            for square in [from, to] {
                flip(&mut rows[group][square.rank()][lane][MOVER], square);
            }
            for (square, is_empty) in [(from, true), (to, false), (arrow, false)] {
                let (sides, bit) = (&mut rows[GROUPS][square.rank()][lane], 1 << square.file());
                *sides = [W::truncate(if is_empty { sides[0].into() | bit } else { sides[0].into() & !bit }); 2];
            }
            moved_groups[lane] = group as u8;
            (files[group][lane][MOVER], ranks[group][lane][MOVER]) = (to.file() as u16, to.rank() as u16);
        }
        Batch { rows, files, ranks, moved_groups, positions: moves.len().min(BATCH) }
    }

    /// The empty squares of the positions from `first` on.
    #[inline(always)]
    pub fn empty<V: Lanes<Word = W>>(&self, first: usize) -> Plane<V, SIDE> {
        self.group(GROUPS, first)
    }

    /// One group of each side, in the positions from `first` on.
    #[inline(always)]
    pub fn group<V: Lanes<Word = W>>(&self, group: usize, first: usize) -> Plane<V, SIDE> {
        let mut plane = Plane::zero();
        for rank in 0..SIDE {
            plane.0[rank] = V::load(&self.rows[group][rank], first);
        }
        plane
    }
}

#[inline(always)]
fn flip<W: Word>(rank: &mut W, square: Square) {
    *rank = W::truncate((*rank).into() ^ 1 << square.file());
}
