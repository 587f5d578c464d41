//! The search's parameters: depth in fractions of a ply, and the widths, reductions and pruning margins at each depth.

use crate::eval::{BATCH, MOVE_VALUE};
use crate::ordering::Breadth;

/// Quarters of a ply, so that small reductions add up along a line.
pub type Depth = i32;

pub const PLY: Depth = 4;

/// The deepest iteration.
pub const MAX_PLIES: u32 = 60;

/// Below this, a node evaluates its moves and searches none.
pub const INTERIOR: Depth = 2 * PLY;

/// A number that grows with a node's depth.
struct Slope {
    /// At [`INTERIOR`].
    least: i32,
    per_ply: i32,
}

impl Slope {
    fn at(self, depth: Depth) -> i32 {
        self.least + self.per_ply * (depth - INTERIOR).max(0) / PLY
    }
}

/// How many of a node's moves are evaluated. Deep nodes are few, so they can afford to look further down the list.
pub fn breadth(depth: Depth) -> Breadth {
    if depth < INTERIOR {
        return Breadth { scored_steps: 2 * BATCH, steps: 8, full_steps: 3, gap: MOVE_VALUE / 2 };
    }
    Breadth {
        scored_steps: Slope { least: 3 * BATCH as i32, per_ply: BATCH as i32 }.at(depth) as usize,
        steps: Slope { least: 18, per_ply: 2 }.at(depth) as usize,
        full_steps: Slope { least: 6, per_ply: 2 }.at(depth) as usize,
        gap: Slope { least: 250, per_ply: 25 }.at(depth),
    }
}

/// How many of the evaluated moves are searched.
pub fn width(depth: Depth) -> usize {
    Slope { least: 20, per_ply: 3 }.at(depth) as usize
}

/// How much less deeply a move is searched at first, by its rank and by how far its evaluation is behind the best.
pub fn reduction(rank: usize, behind: i32) -> Depth {
    // In hundredths of a ply.
    const PER_DOUBLING: i32 = 55;
    const PER_MOVE_BEHIND: i32 = 25;
    // The logarithm of a power counts in fractions, and unlike `ln` is the same on every platform.
    let doublings_in_eighths = (rank as u64 + 1).saturating_pow(8).ilog2() as i32;
    let behind = behind.clamp(0, 4 * MOVE_VALUE);
    (doublings_in_eighths * PER_DOUBLING * PLY / 8 + behind * PER_MOVE_BEHIND * PLY / MOVE_VALUE) / 100
}

/// A move whose evaluation is this far below the best so far is not searched.
pub fn futility_margin(depth: Depth) -> i32 {
    Slope { least: 70, per_ply: 25 }.at(depth)
}

/// A node whose best evaluation is this far below the window is not searched.
pub fn razor_margin(depth: Depth) -> i32 {
    Slope { least: 130, per_ply: 60 }.at(depth)
}

/// A move whose evaluation is this far above the window is searched before any more are evaluated.
pub fn early_search_margin(depth: Depth) -> i32 {
    Slope { least: 40, per_ply: 30 }.at(depth)
}

/// A move whose evaluation is this far above the window is believed without a search.
pub fn reverse_futility_margin(depth: Depth) -> i32 {
    Slope { least: 200, per_ply: 60 }.at(depth)
}
