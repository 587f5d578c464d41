//! One thread's work at the root of a proof: both sides' attempts, and the moves that are still in question.

use std::ops::ControlFlow;

use super::deepening::{Finding, ProofStatus};
use super::prover::Prover;
use crate::eval::MOVE_VALUE;
use crate::game::{Board, Move, Position, Square, SquareSet};
use crate::ordering::{ScoredMove, evaluate_all, keep_best};
use crate::solver::counts::TerritoryCounts;
use crate::solver::goal::Goal;
use crate::solver::solution::Solution;
use crate::solver::table::{Depth, HOPELESS};
use crate::sys::OrStopped;

/// At depth 1 the prover can only look for a move that wins by counting, which the root does at any depth.
const FIRST_DEPTH: Depth = 2;

/// The side that the evaluation prefers gets one more share of the work for each move of its lead, up to this.
const MAX_BIAS: i32 = 7;

/// On a board with at most so many empty squares, the best-first search is the better one for a close position.
pub const CROWDED_SQUARES: u32 = 24;
/// How hard it fills territories.
const BEST_FIRST_EFFORT: u32 = 5;

/// So many moves are tried, to give the search a choice among wins.
const OTHER_WINS: usize = 24;

/// How far the proof for one side has got.
struct Attempt {
    depth: Depth,
    /// Only failures count, so a side that keeps refuting moves keeps its turn.
    wasted_nodes: u64,
    price: u64,
}

impl Attempt {
    fn new(depth: Depth, lead: i32) -> Attempt {
        Attempt { depth, wasted_nodes: 0, price: 1 + (-lead / MOVE_VALUE).clamp(0, MAX_BIAS) as u64 }
    }

    /// The attempt with the lower precedence goes next.
    fn precedence(&self) -> u64 {
        if self.depth == HOPELESS { u64::MAX } else { self.wasted_nodes * self.price }
    }

    fn failed(&mut self, status: ProofStatus, nodes: u64) {
        self.depth = if status == ProofStatus::Hopeless { HOPELESS } else { self.depth + 1 };
        self.wasted_nodes += nodes;
    }
}

/// What a proof shows, for the side to move.
pub enum Proof {
    /// With the depth at which it was found.
    Win(Move, Depth),
    /// The depth at which the last move was refuted.
    Loss(Depth),
}

pub struct ProofRoot<'a, S> {
    pub prover: Prover<'a>,
    pub position: &'a Position,
    pub board: Board<S>,
    pub territories: &'a TerritoryCounts,
}

impl<S: SquareSet> ProofRoot<'_, S> {
    /// Deepens a proof for each side in turn. `None` if neither has one at the greatest depth.
    pub fn prove(&mut self) -> OrStopped<Option<Proof>> {
        self.territories.improve(&mut self.prover.bounds.filler, 0, 0);
        let (mut unrefuted, lead) = match self.open_moves()? {
            ControlFlow::Continue(open) => open,
            ControlFlow::Break(proof) => return Ok(Some(proof)),
        };
        let (mut win, mut loss) = (Attempt::new(FIRST_DEPTH, lead), Attempt::new(FIRST_DEPTH - 1, -lead));
        while win.depth.min(loss.depth) < HOPELESS {
            let bounds = &mut self.prover.bounds;
            // By depth too, since a small active area spends too few nodes to get a hard territory counted.
            bounds.effort = ((bounds.filler.nodes.total() / 1024 + 1).ilog2() / 3).max(win.depth.min(loss.depth) / 4);
            self.territories.improve(&mut bounds.filler, bounds.effort + 2, u64::from(win.depth + loss.depth));
            let before = self.nodes();
            if win.precedence() <= loss.precedence() {
                match self.try_to_win(0, win.depth, |mv| unrefuted.contains(&mv))? {
                    (ProofStatus::Proved(_), mv) => return Ok(Some(Proof::Win(mv, win.depth))),
                    (status, _) => win.failed(status, self.nodes() - before),
                }
            } else if self.try_to_lose(&mut loss, &mut unrefuted)? {
                return Ok(Some(Proof::Loss(loss.depth)));
            }
            log::debug!(
                "depths {} and {}, {} moves unrefuted, {} nodes",
                win.depth,
                loss.depth,
                unrefuted.len(),
                self.nodes()
            );
        }
        Ok(None)
    }

    /// For a close position. Play does not use this, since it must be able to find its proof again on the next move.
    pub fn prove_best_first(&mut self) -> OrStopped<Proof> {
        self.prover.set_effort(BEST_FIRST_EFFORT);
        Ok(match self.open_moves()? {
            ControlFlow::Continue((open, _)) => {
                let best = self.prover.best_first(&Goal::new(self.board, 0), &open)?;
                best.map_or(Proof::Loss(FIRST_DEPTH), |mv| Proof::Win(mv, FIRST_DEPTH))
            }
            ControlFlow::Break(proof) => proof,
        })
    }

    /// The moves to be tried, best first, and the best evaluation; or else the proof that a journal's results make.
    fn open_moves(&mut self) -> OrStopped<ControlFlow<Proof, (Vec<Move>, i32)>> {
        let scored = self.distinct_moves()?;
        let lead = scored.first().map_or(-MAX_BIAS * MOVE_VALUE, |best| best.value());
        let mut open: Vec<Move> = scored.into_iter().map(ScoredMove::item).collect();
        if let Some(journal) = self.prover.bounds.filler.table.journal() {
            let result = |mv| journal.result(&self.board.play(mv));
            if let Some(mv) = self.board.moves().find(|&mv| result(mv) == Some(false)) {
                return Ok(ControlFlow::Break(Proof::Win(mv, FIRST_DEPTH)));
            }
            open.retain(|&mv| result(mv).is_none());
            if open.is_empty() {
                return Ok(ControlFlow::Break(Proof::Loss(FIRST_DEPTH)));
            }
        }
        Ok(ControlFlow::Continue((open, lead)))
    }

    /// A move that wins even if the opponent is given `handicap` extra moves, and its depth, if there is one.
    pub fn win_at_handicap(&mut self, handicap: u32) -> OrStopped<Option<(Move, Depth)>> {
        for depth in FIRST_DEPTH..HOPELESS {
            self.prover.bounds.effort = depth / 2;
            match self.try_to_win(handicap, depth, |_| true)? {
                (ProofStatus::Proved(_), mv) => return Ok(Some((mv, depth))),
                (ProofStatus::Open, _) => {}
                (ProofStatus::Hopeless, _) => break,
            }
        }
        Ok(None)
    }

    /// Reports each of the best-looking moves that wins at `handicap`, at the depth of a proof that is known.
    pub fn find_other_wins(&mut self, handicap: u32, depth: Depth, mut report: impl FnMut(Move)) -> OrStopped<()> {
        self.prover.bounds.effort = depth / 2;
        let goal = Goal::new(self.board, -(handicap as i32));
        for mv in self.distinct_moves()?.into_iter().take(OTHER_WINS).map(ScoredMove::item) {
            if self.prover.defend(&goal.after_prover(mv), depth - 1, 1)?.is_proved() {
                report(mv);
            }
        }
        Ok(())
    }

    /// In a position that was proved lost at `depth`, the moves whose refutation is deepest.
    pub fn stubborn_moves(&mut self, depth: Depth) -> OrStopped<Vec<Move>> {
        let theirs = Goal::new(self.board.pass(), 0);
        let mut resistances = Vec::new();
        for mv in self.board.moves() {
            // A deeper search may settle for a familiar move where there is a seal.
            let goal = theirs.after_defender(mv);
            let status = match self.prover.attack(&goal, 1, 2)? {
                ProofStatus::Open => self.prover.attack(&goal, depth, 2)?,
                status => status,
            };
            resistances.push((if let ProofStatus::Proved(depth) = status { depth } else { HOPELESS }, mv));
        }
        let most = resistances.iter().map(|&(resistance, _)| resistance).max();
        Ok(resistances.into_iter().filter(|&(resistance, _)| Some(resistance) == most).map(|(_, mv)| mv).collect())
    }

    fn nodes(&self) -> u64 {
        self.prover.bounds.filler.nodes.total()
    }

    fn try_to_win(&mut self, handicap: u32, depth: Depth, wanted: impl Fn(Move) -> bool) -> OrStopped<Finding> {
        let (goal, turn) = (Goal::new(self.board, -(handicap as i32)), self.position.turn());
        // The evaluation cannot tell which move wastes nothing, so two are taken from fillings: one in a separated
        // territory, which serves as a pass, and one behind the blockers.
        let spare = Solution::by_counting(self.territories.counts(), turn).filling(turn);
        let bounds = &mut self.prover.bounds;
        let behind_blockers = bounds.filler.best_run(&goal.partition().ours, bounds.effort);
        let extras: Vec<Move> = spare.first().copied().into_iter().chain(behind_blockers.moves().next()).collect();
        self.prover.winning_move(&goal, &extras, depth, wanted)
    }

    /// Refutes moves until one holds out, which is put first. It says whether none did.
    fn try_to_lose(&mut self, attempt: &mut Attempt, unrefuted: &mut Vec<Move>) -> OrStopped<bool> {
        let (theirs, mut wasted) = (Goal::new(self.board.pass(), 0), self.nodes());
        if self.prover.wins_in_parts(&theirs, attempt.depth, 1)? {
            return Ok(true);
        }
        wasted = self.nodes() - wasted;
        let key = |&mv: &Move| Some(self.board.play(mv).key());
        for (mv, _claim) in self.prover.claims.share(unrefuted.clone().into_iter(), key) {
            let before = self.nodes();
            let status = self.prover.attack(&theirs.after_defender(mv), attempt.depth, 2)?;
            unrefuted.retain(|&other| other != mv);
            if !status.is_proved() {
                unrefuted.insert(0, mv);
                attempt.failed(status, wasted + self.nodes() - before);
                return Ok(false);
            }
            self.prover.note_refutation(&self.board.play(mv));
        }
        Ok(true)
    }

    /// The legal moves, best first. Every start is the same from left and right, and there half of them will do.
    fn distinct_moves(&mut self) -> OrStopped<Vec<ScoredMove>> {
        let position = self.position;
        let mirror = |square: Square| Square::at(position.width() - 1 - square.file(), square.rank());
        let is_symmetric =
            position.squares().all(|square| position.content(square) == position.content(mirror(square)));
        let is_distinct =
            |&mv: &Move| !is_symmetric || mv <= Move::new(mirror(mv.from()), mirror(mv.to()), mirror(mv.arrow()));
        let (filler, mut scored) = (&mut self.prover.bounds.filler, Vec::new());
        for step in self.board.steps() {
            let moves: Vec<Move> = step.moves().filter(is_distinct).collect();
            filler.spend::<S>(moves.len())?;
            scored.extend(evaluate_all(filler.simd.into(), &self.board, &moves));
        }
        keep_best(&mut scored, usize::MAX);
        Ok(scored)
    }
}

impl Prover<'_> {
    /// A winning move in a position that is known to be won. On a crowded board, the best-first search's choice leads
    /// to a strategy of about half the size.
    pub fn find_win<S: SquareSet>(&mut self, board: &Board<S>) -> OrStopped<Move> {
        let goal = Goal::new(*board, 0);
        if board.empty.len() > CROWDED_SQUARES {
            for depth in FIRST_DEPTH..HOPELESS {
                self.set_effort(depth / 2);
                let spare = Vec::from_iter(self.best_run(&goal.partition().ours, depth / 2).moves().next());
                if let (ProofStatus::Proved(_), mv) = self.winning_move(&goal, &spare, depth, |_| true)? {
                    return Ok(mv);
                }
            }
        }
        self.set_effort(BEST_FIRST_EFFORT);
        Ok(self.best_first(&goal, &board.moves().collect::<Vec<_>>())?.expect("the position is won"))
    }
}

#[cfg(test)]
impl Prover<'_> {
    /// The best-first search alone, which a small position would otherwise never reach.
    pub fn wins_best_first<S: SquareSet>(&mut self, board: Board<S>) -> Option<Move> {
        self.best_first(&Goal::new(board, 0), &board.moves().collect::<Vec<_>>()).unwrap()
    }
}
