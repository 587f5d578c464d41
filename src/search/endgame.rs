//! The solver's part in choosing a move: when it is asked, what it may spend, and what is carried to the next move.

use std::sync::Arc;

use crate::game::{Board, Colour, Move, Position, SquareSet, Wide};
use crate::solver::{
    Advice, MarginBounds, MoveMargins, PlayCounters, Purpose, Solution, Solver, SolverTable, is_separated,
};
use crate::sys::{Budget, SharedCounter};

/// With more squares than this open to both sides, a proof is too rare to get more than a first try.
const MAX_CONTESTED: u32 = 36;
/// Even that waits until one square in this many is burnt.
const FIRST_TRY_BURNT_SHARE: u32 = 3;

/// Shares of a move's budget, in percent. Time is counted from the start of the move, so a later step has a later end.
const FIRST_TRY_SHARE: u32 = 2;
const EXACT_SHARE: u32 = 10;
const USUAL_SHARE: u32 = 20;
const CHOICE_SHARE: u32 = 30;
/// For the margins of an analysis's lines.
const LINES_SHARE: u32 = 50;
/// To keep hold of a win that has been proved.
const WINNING_SHARE: u32 = 90;

/// The most for a first try, and for an exact margin.
const FIRST_TRY_NODES: u64 = 20_000;
const EXACT_NODES: u64 = 200_000;

/// Once the game is decided, the search begins no iteration after so many nodes; or so many, if the margin is known.
const DECIDED_NODES: u64 = 400_000;
const EXACT_SEARCH_NODES: u64 = 10_000;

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
    let is_early = position.board().contested().len() > MAX_CONTESTED && !was_winning;
    let squares = position.area() as u32;
    if is_early && FIRST_TRY_BURNT_SHARE * (squares - position.board().unburnt().len()) < squares {
        return None;
    }
    let nodes = |nodes| Budget { nodes: Some(nodes), ..Budget::default() };
    let share = |percent| share(counter, percent);
    let at_most =
        |most, budget: Budget| Budget { nodes: Some(budget.nodes.map_or(most, |nodes| nodes.min(most))), ..budget };
    let (all, margin) = match is_separated(position) {
        true => (nodes(10 * FILLING_NODES), nodes(FILLING_NODES)),
        false => (share(WINNING_SHARE), share(USUAL_SHARE)),
    };
    let proof = match is_early {
        true => at_most(FIRST_TRY_NODES, share(FIRST_TRY_SHARE)),
        false => share(if was_winning { WINNING_SHARE } else { USUAL_SHARE }),
    };
    let counter = counter.part(all);
    let counters = PlayCounters {
        exact: counter.part(at_most(EXACT_NODES, share(EXACT_SHARE))),
        proof: counter.part(proof),
        margin: counter.part(margin),
        choice: counter.part(share(CHOICE_SHARE)),
    };
    Some(Solver::new(position, Purpose::Play(counters), &carried.plan, table.clone(), counter))
}

/// The work on the margins of the best `lines` moves, if the verdict makes that worth while.
pub fn move_margins(
    position: &Position,
    verdict: &Verdict,
    lines: usize,
    table: &SolverTable,
    counter: &Arc<SharedCounter>,
) -> Option<MoveMargins> {
    let known = |mv| verdict.bounds_of_move(position.turn(), mv);
    (verdict.solution.winner.is_some() || verdict.solution.separated)
        .then(|| MoveMargins::new(position, lines, known, table.clone(), counter.part(share(counter, LINES_SHARE))))
}

fn share(counter: &SharedCounter, percent: u32) -> Budget {
    let whole = counter.budget();
    let by_depth = whole.depth.map(|plies| NODES_AT_NO_DEPTH.saturating_mul(4u64.saturating_pow(plies)));
    let unlimited = (whole.time.is_none() && whole.nodes.is_none()).then_some(UNLIMITED_NODES);
    let whole = Budget { nodes: [whole.nodes, by_depth, unlimited].into_iter().flatten().min(), ..whole };
    whole.share(percent).unwrap_or_default()
}

/// What the solver has found, as the search needs it.
#[derive(Default)]
pub struct Verdict {
    pub solution: Solution,
    pub advice: Advice,
    /// The first move of the mover's filling, in a separated position.
    filling_move: Option<Move>,
}

impl Verdict {
    pub fn of(solver: &Solver, mover: Colour) -> Verdict {
        let (solution, advice) = solver.solution_and_advice();
        let filling_move = solution.separated.then(|| solution.filling(mover).first().copied()).flatten();
        Verdict { solution, advice, filling_move }
    }

    pub fn is_hopeless(&self, mover: Colour) -> bool {
        self.solution.winner == Some(!mover) && (self.solution.separated || self.advice.is_hopeless)
    }

    /// The move to play, if it leaves the search nothing to decide.
    pub fn only_move(&self) -> Option<Move> {
        match self.advice.moves[..] {
            _ if self.solution.separated => self.filling_move,
            [mv] => Some(mv),
            _ => None,
        }
    }

    /// Whether more search would only waste the clock, after `nodes` of the solver's and the search's.
    pub fn has_had_enough(&self, mover: Colour, nodes: u64) -> bool {
        let searched = nodes.saturating_sub(self.solution.nodes);
        let is_decided = self.solution.winner == Some(mover) || self.advice.is_hopeless;
        self.advice.is_exact && searched >= EXACT_SEARCH_NODES || is_decided && searched >= DECIDED_NODES
    }

    /// Those of the position.
    pub fn bounds(&self, mover: Colour) -> MarginBounds {
        let bounds = self.solution.margin_bounds(mover);
        bounds.sure().filter(|_| self.advice.is_exact).map_or(bounds, MarginBounds::exactly)
    }

    /// No move is better than the position, and the moves of a proof are no worse. A defence may well be.
    pub fn bounds_of_move(&self, mover: Colour, mv: Move) -> MarginBounds {
        let is_proof = self.solution.winner == Some(mover) && self.advice.moves.contains(&mv);
        let bounds = self.bounds(mover);
        if is_proof || self.filling_move == Some(mv) { bounds } else { MarginBounds::at_most(bounds.most) }
    }
}
