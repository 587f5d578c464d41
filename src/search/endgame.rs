//! The solver's part in choosing a move: when it is asked, what it may spend, and what is carried to the next move.

use std::sync::Arc;

use super::score::Score;
use crate::eval::MOVE_VALUE;
use crate::game::{Board, Colour, Move, Position, SquareSet, Wide};
use crate::solver::{Purpose, Solution, Solver, SolverTable, is_separated};
use crate::sys::{Budget, SharedCounter};

/// With more squares than this open to both sides, a proof is too rare to pay for the attempts.
const MAX_CONTESTED: u32 = 36;

/// The solver's share of a move's budget in percent: at first, and to keep hold of a win that it has proved.
const USUAL_SHARE: u32 = 20;
const WINNING_SHARE: u32 = 90;

/// What a share is taken of when there is no limit of time or nodes.
const UNLIMITED_NODES: u64 = 10_000_000;

/// Under a limit of depth, a share is taken of at most this many nodes, times four for each ply. A search grows alike.
const NODES_AT_NO_DEPTH: u64 = 2_000;

/// After separation a move should look instant. It may take ten times this while the winner is in doubt.
const FILLING_NODES: u64 = 100_000;

/// What one side's last search proved, which its next must not throw away.
#[derive(Clone, Debug, Default)]
pub struct CarriedProof {
    /// The position, if it was proved won.
    won: Option<Board<Wide>>,
    /// The moves that fill its own regions.
    plan: Vec<Move>,
}

impl CarriedProof {
    pub fn of(solution: &Solution, position: &Position) -> CarriedProof {
        let won = (solution.winner == Some(position.turn())).then(|| position.board());
        CarriedProof { won, plan: solution.filling(position.turn()) }
    }

    /// A controller may have set up another position since, or taken moves back.
    fn was_winning_before(&self, position: &Position) -> bool {
        self.won.is_some_and(|won| (position.board().unburnt() - won.unburnt()).is_empty())
    }
}

/// A solver that spends part of `counter`, if the position is late enough for one.
pub fn solver(
    position: &Position,
    carried: &CarriedProof,
    table: &SolverTable,
    counter: &Arc<SharedCounter>,
) -> Option<Solver> {
    let was_winning = carried.was_winning_before(position);
    if position.board().contested().len() > MAX_CONTESTED && !was_winning {
        return None;
    }
    let nodes = |nodes| Budget { nodes: Some(nodes), ..Budget::default() };
    let whole = counter.budget();
    let by_depth = whole.depth.map(|plies| NODES_AT_NO_DEPTH.saturating_mul(4u64.saturating_pow(plies)));
    let unlimited = (whole.time.is_none() && whole.nodes.is_none()).then_some(UNLIMITED_NODES);
    let whole = Budget { nodes: [whole.nodes, by_depth, unlimited].into_iter().flatten().min(), ..whole };
    let share = |percent| whole.share(percent).unwrap_or_default();
    let (budget, margin_counter) = match is_separated(position) {
        true => (nodes(10 * FILLING_NODES), nodes(FILLING_NODES)),
        false => (share(if was_winning { WINNING_SHARE } else { USUAL_SHARE }), share(USUAL_SHARE)),
    };
    let counter = counter.part(budget);
    Some(Solver::new(
        position,
        Purpose::Play { margin_counter: counter.part(margin_counter) },
        &carried.plan,
        table.clone(),
        counter,
    ))
}

/// The solver's move and its worth, if it leaves the search nothing to decide.
pub fn solved_line(solution: &Solution, mover: Colour) -> Option<(Vec<Move>, Score)> {
    let line = if solution.separated { solution.filling(mover).first().copied() } else { solution.best };
    let counted = solution.moves_left(mover).low as i32 - solution.moves_left(!mover).low as i32;
    let margin = solution.margin as i32 * MOVE_VALUE;
    let score = match solution.winner {
        Some(winner) => Score::proved(winner == mover, margin),
        None => Score::estimate(counted * MOVE_VALUE),
    };
    line.map(|mv| (vec![mv], score))
}
