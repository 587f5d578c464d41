//! Bounds on the margin of every move, narrowed until the best few moves are known exactly.
//!
//! A proof at a handicap shows by how much a winner wins at least, even in an open position. Only the search for a
//! margin can show that it wins by no more.

use std::cmp::Reverse;
use std::sync::Arc;

use parking_lot::Mutex;

use super::goal::Goal;
use super::margin::MarginSearch;
use super::margin_bounds::MarginBounds;
use super::proof::{ProofStatus, Prover};
use super::region::is_separated;
use super::static_bounds::StaticBounds;
use super::table::{HOPELESS, SolverTable};
use crate::game::{Board, Move, Position, SquareSet, on_board};
use crate::ordering::{evaluate_all, keep_best};
use crate::sys::{Budget, Claims, OrStopped, SharedCounter, Simd, Stopped};

/// In the first round the best move gets so many nodes for each of its searches. Each round doubles that. The second
/// move gets half, the third a third, and so on for as long as a move gets the least that is of use.
const FIRST_NODES: u64 = 4000;
const LEAST_NODES: u64 = 1000;
const MAX_ROUNDS: u32 = 40;

/// Each thread calls [`MoveMargins::work`].
pub struct MoveMargins {
    position: Position,
    /// How many of the best moves are wanted.
    wanted: usize,
    table: SolverTable,
    counter: Arc<SharedCounter>,
    claims: Claims,
    /// Best first by the linear evaluation.
    moves: Vec<Move>,
    bounds: Mutex<Vec<MarginBounds>>,
}

impl MoveMargins {
    /// `known` is what has been proved of each move already.
    pub fn new(
        position: &Position,
        wanted: usize,
        known: impl Fn(Move) -> MarginBounds,
        table: SolverTable,
        counter: Arc<SharedCounter>,
    ) -> MoveMargins {
        let mut scored =
            on_board!(position, |board| evaluate_all(Simd::active().into(), &board, &position.legal_moves()));
        keep_best(&mut scored, usize::MAX);
        let moves: Vec<Move> = scored.into_iter().map(|scored| scored.item()).collect();
        let bounds = Mutex::new(moves.iter().map(|&mv| known(mv)).collect());
        MoveMargins { position: *position, wanted, table, counter, claims: Claims::new(), moves, bounds }
    }

    pub fn work(&self, simd: Simd) {
        let (Ok(()) | Err(Stopped)) = on_board!(self.position, |board| self.narrow_all(simd, &board));
        self.counter.stop();
    }

    pub fn nodes(&self) -> u64 {
        self.counter.nodes()
    }

    pub fn of(&self, mv: Move) -> MarginBounds {
        let index = self.moves.iter().position(|&other| other == mv);
        index.map_or(MarginBounds::UNKNOWN, |index| self.bounds.lock()[index])
    }

    pub fn of_position(&self) -> MarginBounds {
        let better =
            |a: MarginBounds, b: MarginBounds| MarginBounds { least: a.least.max(b.least), most: a.most.max(b.most) };
        self.bounds.lock().iter().copied().reduce(better).unwrap_or(MarginBounds::UNKNOWN)
    }

    /// As many moves as are wanted, of those that are sure of the most.
    pub fn surest_moves(&self) -> Vec<Move> {
        surest(&self.bounds.lock(), self.wanted).into_iter().map(|index| self.moves[index]).collect()
    }

    /// The moves that may be among the best, and whose margins are not exact.
    pub fn open_moves(&self) -> Vec<Move> {
        self.open().into_iter().map(|(index, _)| self.moves[index]).collect()
    }

    /// Those moves, proved wins first. Each has the margin at or below which it would not be wanted.
    fn open(&self) -> Vec<(usize, i32)> {
        let bounds = self.bounds.lock();
        let surest = surest(&bounds, self.wanted);
        let (last, none) = (surest.last().map(|&index| bounds[index].least), MarginBounds::UNKNOWN.least - 1);
        let floor = |index| last.filter(|_| !surest.contains(&index)).unwrap_or(none);
        let mut open: Vec<(usize, i32)> = (0..bounds.len()).map(|index| (index, floor(index))).collect();
        open.retain(|&(index, floor)| !bounds[index].is_exact() && bounds[index].most > floor);
        open.sort_by_key(|&(index, _)| Reverse(bounds[index].least.max(0)));
        open
    }

    fn learn(&self, index: usize, found: MarginBounds) -> MarginBounds {
        let known = &mut self.bounds.lock()[index];
        *known = known.and(found);
        *known
    }

    fn narrow_all<S: SquareSet>(&self, simd: Simd, board: &Board<S>) -> OrStopped<()> {
        let mut counting = MarginSearch::new(StaticBounds::new(simd, &self.table, &self.counter));
        for (index, _) in self.open() {
            self.learn(index, counting.count(&board.play(self.moves[index]))?.across_move());
        }
        for round in 0..MAX_ROUNDS {
            let shares = (1..).map(|rank| (FIRST_NODES << round) / rank).take_while(|&nodes| nodes >= LEAST_NODES);
            let key = |&((index, _), _): &((usize, i32), u64)| Some(board.play(self.moves[index]).key());
            for (((index, floor), nodes), _claim) in self.claims.share(self.open().into_iter().zip(shares), key) {
                self.narrow(simd, &board.play(self.moves[index]), index, floor, nodes);
                if self.counter.is_stopped() {
                    return Err(Stopped);
                }
            }
        }
        Ok(())
    }

    /// Gives one move, which leads to `child`, a turn at each kind of search.
    fn narrow<S: SquareSet>(&self, simd: Simd, child: &Board<S>, index: usize, floor: i32, nodes: u64) {
        let part = || self.counter.part(Budget { nodes: Some(nodes), ..Budget::default() });
        let is_open = |known: MarginBounds| !known.is_exact() && known.most > floor;
        let (counter, mut margin) = (part(), self.bounds.lock()[index].across_move());
        let search = MarginSearch::new(StaticBounds::new(simd, &self.table, &counter));
        let (Ok(()) | Err(Stopped)) = search.narrow(&self.table, child, &mut margin, 1 - floor);
        let mut known = self.learn(index, margin.across_move());
        // Counting has all the answers in a separated position.
        if is_separated(&self.position) {
            return;
        }
        for is_for_mover in [true, false] {
            let counter = part();
            let mut prover = Prover::new(StaticBounds::new(simd, &self.table, &counter), &self.claims);
            while is_open(known)
                && let Ok(Some(found)) = prove_more(&mut prover, child, known, is_for_mover)
            {
                known = self.learn(index, found);
            }
        }
    }
}

fn surest(bounds: &[MarginBounds], count: usize) -> Vec<usize> {
    let mut indices: Vec<usize> = (0..bounds.len()).collect();
    indices.sort_by_key(|&index| Reverse(bounds[index].least));
    indices.truncate(count);
    indices
}

/// Proves that the side which has moved to `child`, or else its opponent, wins by one move more than is `known`.
fn prove_more<S: SquareSet>(
    prover: &mut Prover,
    child: &Board<S>,
    known: MarginBounds,
    is_for_mover: bool,
) -> OrStopped<Option<MarginBounds>> {
    let own = if is_for_mover { known } else { known.across_move() };
    let handicap = own.least.max(0);
    if handicap >= own.most {
        return Ok(None);
    }
    let wider = MarginBounds::at_least(handicap + 1);
    for depth in 1..HOPELESS {
        prover.set_effort(depth / 2);
        let status = match is_for_mover {
            true => prover.defend(&Goal::new(child.pass(), -handicap), depth, 1)?,
            false => prover.attack(&Goal::new(*child, -handicap), depth, 2)?,
        };
        match status {
            ProofStatus::Proved(_) => return Ok(Some(if is_for_mover { wider } else { wider.across_move() })),
            ProofStatus::Open => {}
            ProofStatus::Hopeless => break,
        }
    }
    Ok(None)
}
