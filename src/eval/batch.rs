//! Sibling positions, laid out for the lanes.

use bytemuck::Zeroable;

use super::BATCH;
use super::lanes::{Lanes, Row, Sides, Word};
use super::plane::Plane;
use crate::game::{Board, Move, Square, SquareSet};

/// Each side's amazons are divided into this many groups, whose mobility is counted apart. With the usual army each
/// amazon is alone in its group; with a larger one, the cost stays the same.
pub const GROUPS: usize = 4;

/// In [`Sides`], the side that is to move after the moves of a batch.
pub const REPLIER: usize = 0;
/// In [`Sides`], the side that made the moves of a batch.
pub const MOVER: usize = 1;

#[repr(C, align(64))]
pub struct Batch<W, const SIDE: usize> {
    groups: [[Sides<W>; SIDE]; GROUPS],
    empty: [Row<W>; SIDE],
    /// Where the last amazon of each group stands.
    pub files: [Sides<u16>; GROUPS],
    pub ranks: [Sides<u16>; GROUPS],
    /// The group of the amazon that moved in each position.
    pub moved_groups: Row<u16>,
}

impl<W: Word, const SIDE: usize> Batch<W, SIDE> {
    #[inline(always)]
    pub fn blank() -> Self {
        let (files, ranks, moved_groups) = Zeroable::zeroed();
        Batch { groups: Zeroable::zeroed(), empty: Zeroable::zeroed(), files, ranks, moved_groups }
    }

    /// Copies the parent into every lane of a blank batch, then makes one move in each. Returning a filled batch
    /// instead would cost a copy of it.
    #[inline(always)]
    pub fn fill<S: SquareSet>(&mut self, parent: &Board<S>, moves: &[Move]) {
        for rank in 0..SIDE {
            self.empty[rank] = [W::truncate(parent.empty.rank(rank)); BATCH];
        }
        let mut group_on = [[0; SIDE]; SIDE];
        for (side, amazons) in [(REPLIER, parent.enemy), (MOVER, parent.own)] {
            for (index, amazon) in amazons.iter().enumerate() {
                group_on[amazon.rank()][amazon.file()] = (index % GROUPS) as u8;
                let row = &mut self.groups[index % GROUPS][amazon.rank()][side];
                *row = [with(row[0], amazon); BATCH];
                self.files[index % GROUPS][side] = [amazon.file() as u16; BATCH];
                self.ranks[index % GROUPS][side] = [amazon.rank() as u16; BATCH];
            }
        }
        for (lane, mv) in moves.iter().take(BATCH).enumerate() {
            let (from, to, arrow) = (mv.from(), mv.to(), mv.arrow());
            let (empty, group) = (&mut self.empty, usize::from(group_on[from.rank()][from.file()]) % GROUPS);
            empty[from.rank()][lane] = with(empty[from.rank()][lane], from);
            empty[to.rank()][lane] = without(empty[to.rank()][lane], to);
            empty[arrow.rank()][lane] = without(empty[arrow.rank()][lane], arrow);
            self.moved_groups[lane] = group as u16;
            (self.files[group][MOVER][lane], self.ranks[group][MOVER][lane]) = (to.file() as u16, to.rank() as u16);
            let group = &mut self.groups[group];
            group[from.rank()][MOVER][lane] = without(group[from.rank()][MOVER][lane], from);
            group[to.rank()][MOVER][lane] = with(group[to.rank()][MOVER][lane], to);
        }
    }

    /// The empty squares of the positions from `first` on.
    #[inline(always)]
    pub fn empty<V: Lanes<Word = W>>(&self, first: usize) -> Plane<V, SIDE> {
        let mut plane = Plane::zero();
        for (lanes, row) in plane.0.iter_mut().zip(&self.empty) {
            *lanes = V::load([row, row], first);
        }
        plane
    }

    /// One group of each side, in the positions from `first` on.
    #[inline(always)]
    pub fn group<V: Lanes<Word = W>>(&self, group: usize, first: usize) -> Plane<V, SIDE> {
        let mut plane = Plane::zero();
        for (lanes, [replier, mover]) in plane.0.iter_mut().zip(&self.groups[group]) {
            *lanes = V::load([replier, mover], first);
        }
        plane
    }
}

#[inline(always)]
fn with<W: Word>(rank: W, square: Square) -> W {
    W::truncate(rank.into() | 1 << square.file())
}

#[inline(always)]
fn without<W: Word>(rank: W, square: Square) -> W {
    W::truncate(rank.into() & !(1 << square.file()))
}
