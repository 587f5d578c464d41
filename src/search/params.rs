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

// Values and margins are in hundredths of a move. Where there is a `_per_ply`, the value is that at `INTERIOR`, and
// grows by so much with each further ply of depth.
crate::sys::tunable::tunables! {
    // How many moves are evaluated at the last ply. `Breadth` explains each.
    leaf_step_batches = 2, 1..=4;
    leaf_steps = 9, 2..=20;
    leaf_move_batches = 4, 1..=8;
    leaf_gap = 100, -50..=250;
    // The same at other nodes.
    step_batches = 3, 1..=6;
    steps = 25, 6..=36;
    steps_per_ply = 2, 0..=8;
    move_batches = 8, 2..=16;
    gap = 245, 50..=450;
    gap_per_ply = 26, 0..=80;
    // The same at every node.
    arrow_eighths = 16, 6..=28;
    step_drift = 10, 0..=32;
    /// This many of a node's best evaluations become killers, since its best move alone would not fill a batch.
    runners_up = 2, 0..=12;
    /// A stored list of moves serves a node up to this many quarters of a ply deeper, and with an alpha this much lower.
    list_depth_slack = 5, -1..=24;
    list_alpha_slack = 60, 0..=200;
    searched_moves = 23, 4..=36;
    searched_moves_per_ply = 3, 0..=10;
    /// The root's width, in percent of another node's. It is searched only once, so it can afford more.
    root_width_percent = 280, 100..=500;
    /// In hundredths of a ply, for each doubling of a move's rank.
    reduction_per_doubling = 50, 20..=100;
    /// In hundredths of a ply, for each move by which a move's evaluation is behind the best.
    reduction_per_move_behind = 23, 0..=120;
    /// Likewise, for each move by which it is below a null window, and for a refutation above one.
    reduction_per_move_below = 38, 0..=120;
    reduction_per_move_above = 72, 0..=240;
    /// In hundredths of a ply, what is taken off every reduction in a null window, and off the others.
    null_window_allowance = 70, 0..=200;
    allowance = 38, 0..=150;
    /// How much of the error that a search finds in a move's evaluation is added to that move's correction.
    correction_percent = 27, 0..=60;
    /// How much of each correction is left for the next search.
    kept_correction_percent = 45, 0..=100;
    futility = 92, 0..=180;
    futility_per_ply = 29, 0..=80;
    razor = 107, 0..=280;
    razor_per_ply = 64, 0..=140;
    early_search = 40, -40..=140;
    early_search_per_ply = 30, 0..=80;
    reverse_futility = 200, 30..=370;
    reverse_futility_per_ply = 60, 0..=140;
    /// A move's time on an empty board and in the middle game, in percent of an even share of the clock.
    opening_time = 50, 10..=150;
    middle_time = 165, 80..=260;
    /// The hard limit, in percent of a move's time.
    hard_time = 300, 150..=500;
    /// The soft limit in percent, just after the best move has changed and once it has long been the same.
    unstable_time = 140, 100..=220;
    stable_time = 75, 40..=100;
    /// The soft limit falls by this percentage as the best move's share of an iteration's nodes goes from none to all.
    time_by_effort = 90, 0..=150;
}

fn at_depth(depth: Depth, least: i32, per_ply: i32) -> i32 {
    least + per_ply * (depth - INTERIOR).max(0) / PLY
}

/// How many of a node's moves are evaluated. Deep nodes are few, so they can afford to look further down the list.
pub fn breadth(depth: Depth) -> Breadth {
    let (scored_steps, steps, moves, gap) = match depth {
        ..INTERIOR => {
            (leaf_step_batches() * BATCH as i32, leaf_steps(), leaf_move_batches() * BATCH as i32, leaf_gap())
        }
        _ => (
            at_depth(depth, step_batches() * BATCH as i32, BATCH as i32),
            at_depth(depth, steps(), steps_per_ply()),
            at_depth(depth, move_batches() * BATCH as i32, 2 * BATCH as i32),
            at_depth(depth, gap(), gap_per_ply()),
        ),
    };
    Breadth {
        scored_steps: scored_steps as usize,
        steps: steps as usize,
        moves: moves as usize,
        gap,
        arrow_eighths: arrow_eighths(),
        step_drift: step_drift(),
    }
}

/// Enough for every move of a 10x10 game, unless the budget `is_small`.
pub fn root_breadth(is_small: bool) -> Breadth {
    let moves = if is_small { 12 * BATCH } else { usize::MAX };
    Breadth { scored_steps: 160, steps: 160, moves, gap: i32::MAX, ..breadth(INTERIOR) }
}

/// How many of the evaluated moves are searched.
pub fn width(depth: Depth) -> usize {
    at_depth(depth, searched_moves(), searched_moves_per_ply()) as usize
}

pub fn root_width(depth: Depth) -> usize {
    width(depth) * root_width_percent() as usize / 100
}

/// How much less deeply a move is searched at first, by its rank and by how far its evaluation is `behind` the best.
/// In a null window, it also counts how far that is `below` the window.
pub fn reduction(rank: usize, behind: i32, below: Option<i32>) -> Depth {
    // The logarithm of a power counts in fractions, and unlike `ln` is the same on every platform.
    let doublings_in_eighths = (rank as u64 + 1).saturating_pow(8).ilog2() as i32;
    let by_window = match below {
        Some(below) => per_move(below, reduction_per_move_below()) - null_window_allowance(),
        None => -allowance(),
    };
    in_depth(
        doublings_in_eighths * reduction_per_doubling() / 8 + per_move(behind, reduction_per_move_behind()) + by_window,
    )
}

/// The same for a move whose evaluation is this far `above` a null window.
pub fn refutation_reduction(above: i32) -> Depth {
    in_depth(per_move(above, reduction_per_move_above()))
}

fn per_move(value: i32, rate: i32) -> i32 {
    value.clamp(0, 4 * MOVE_VALUE) * rate / MOVE_VALUE
}

fn in_depth(hundredths_of_a_ply: i32) -> Depth {
    hundredths_of_a_ply.max(0) * PLY / 100
}

/// A move whose evaluation is this far below the best so far is not searched.
pub fn futility_margin(depth: Depth) -> i32 {
    at_depth(depth, futility(), futility_per_ply())
}

/// A node whose best evaluation is this far below the window is not searched.
pub fn razor_margin(depth: Depth) -> i32 {
    at_depth(depth, razor(), razor_per_ply())
}

/// A move whose evaluation is this far above the window is searched before any more are evaluated.
pub fn early_search_margin(depth: Depth) -> i32 {
    at_depth(depth, early_search(), early_search_per_ply())
}

/// A move whose evaluation is this far above the window is believed without a search.
pub fn reverse_futility_margin(depth: Depth) -> i32 {
    at_depth(depth, reverse_futility(), reverse_futility_per_ply())
}
