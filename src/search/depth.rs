//! Depth in fractions of a ply, and how selective the search is at each.

use crate::eval::MOVE_VALUE;
use crate::ordering::Breadth;

/// Quarters of a ply, so that small reductions add up along a line.
pub type Depth = i32;

pub const PLY: Depth = 4;

/// The deepest iteration.
pub const MAX_PLIES: u32 = 60;

/// Below this, a node evaluates its moves and searches none.
pub const INTERIOR: Depth = 2 * PLY;

/// How many of a node's moves are evaluated. Deep nodes are few, so they can afford to look further down the list.
pub fn breadth(depth: Depth) -> Breadth {
    if depth < INTERIOR {
        return Breadth { steps: 8, full_steps: 3 };
    }
    let extra = 2 * (depth / PLY) as usize;
    Breadth { steps: 16 + extra, full_steps: 4 + extra }
}

/// How many of the evaluated moves are searched.
pub fn width(depth: Depth) -> usize {
    12 + (3 * depth / PLY) as usize
}

/// How much less deeply the move of this rank is searched at first: half a ply for each doubling of the rank.
pub fn reduction(rank: usize) -> Depth {
    // The logarithm of a power counts in fractions, and unlike `ln` is the same on every platform.
    (rank as u64 + 1).saturating_pow(PLY as u32 / 2).ilog2() as Depth
}

/// A move whose evaluation is this far below the best so far is not searched.
pub fn futility_margin(depth: Depth) -> i32 {
    MOVE_VALUE / 4 * depth / PLY
}
