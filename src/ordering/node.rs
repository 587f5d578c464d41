//! What the move picker is told about a node.

use super::{Corrections, History};
use crate::eval::Evaluator;
use crate::game::Board;

/// How many of a node's moves are evaluated.
#[derive(Clone, Copy, Debug)]
pub struct Breadth {
    /// This many steps are scored by the step network, or more if many are new to it.
    pub scored_steps: usize,
    /// This many of the best steps get arrows.
    pub steps: usize,
    /// At most this many of their moves are evaluated.
    pub moves: usize,
    /// A move is not evaluated if its score is more than this below the value to beat.
    pub gap: i32,
    /// How much the differences between a step's arrows count, against those between steps.
    pub arrow_eighths: i32,

    /// A step's stored score rises by this each time that it is skipped, so that it is scored again in the end.
    pub step_drift: i32,
}

pub struct NodeContext<'a, S> {
    pub evaluator: Evaluator<'a>,
    pub board: &'a Board<S>,
    pub history: &'a History,
    pub corrections: &'a Corrections,
    pub breadth: Breadth,
}
