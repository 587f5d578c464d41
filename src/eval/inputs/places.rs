//! Inputs that follow from the amazons' squares alone.

use bytemuck::must_cast;
use serde::Deserialize;

use crate::eval::BATCH;
use crate::eval::batch::{Batch, GROUPS};
use crate::eval::lanes::Counts;
use crate::eval::vector::Vector;

/// A distance is twice the longer way, in files or ranks, plus the shorter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Place {
    /// To the nearest enemy amazon.
    FoeDistance,
    /// To the nearest other amazon of its side.
    FriendDistance,
    /// To the centre of its side's amazons, in quarters of a square.
    CentreDistance,
    /// 1 if it has just moved.
    Moved,
}

impl Place {
    #[inline(always)]
    pub fn measure<M: Vector, W, const SIDE: usize>(self, batch: &Batch<W, SIDE>, group: usize, counts: &mut Counts) {
        if self == Place::Moved {
            let mut flags = [0u32; BATCH];
            for lane in 0..BATCH {
                flags[lane] = if usize::from(batch.moved_groups[lane]) == group { must_cast([0u16, 1]) } else { 0 };
            }
            *counts = must_cast(flags);
            return;
        }
        for part in 0..batch.positions.div_ceil(M::POSITIONS) {
            let first = part * M::POSITIONS;
            let mut squares = [[M::zeroed(); 2]; GROUPS];
            for (index, square) in squares.iter_mut().enumerate() {
                let other = (group + index) % GROUPS;
                *square = [M::load(&batch.files[other], first), M::load(&batch.ranks[other], first)];
            }
            self.of_first(squares).store(counts, first);
        }
    }

    /// Takes the file and rank of each amazon.
    #[inline(always)]
    fn of_first<M: Vector>(self, squares: [[M; 2]; GROUPS]) -> M {
        let (own, mut nearest) = (squares[0], M::splat(-1));
        match self {
            Place::FoeDistance => {
                for &[file, rank] in &squares {
                    nearest = nearest.min_halves(distance(own, [file.swap_halves(), rank.swap_halves()]));
                }
                nearest
            }
            Place::FriendDistance => {
                for &friend in &squares[1..] {
                    nearest = nearest.min_halves(distance(own, friend));
                }
                nearest
            }
            _ => {
                let mut sum = [M::zeroed(); 2];
                for &[file, rank] in &squares {
                    sum = [sum[0].add(file), sum[1].add(rank)];
                }
                distance([own[0].shift_left(2), own[1].shift_left(2)], sum)
            }
        }
    }
}

#[inline(always)]
fn distance<M: Vector>(from: [M; 2], to: [M; 2]) -> M {
    let (across, along) = (from[0].difference_of_halves(to[0]), from[1].difference_of_halves(to[1]));
    across.add(along).add(across.max_halves(along))
}
