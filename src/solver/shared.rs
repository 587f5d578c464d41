//! One solve of one position, shared by its threads.

use std::sync::Arc;

use parking_lot::Mutex;

use super::counts::TerritoryCounts;
use super::fill::Filler;
use super::proof::{Proof, ProofRoot, Prover};
use super::region::is_separated;
use super::solution::Solution;
use super::static_bounds::StaticBounds;
use super::table::SolverTable;
use crate::game::{Board, Move, Position, SquareSet, on_board};
use crate::sys::{Claims, LocalCounter, OrStopped, SharedCounter, Simd, Stopped};

/// How far to go once the winner is known.
pub enum Purpose {
    /// No further, except to make the counts of a separated position exact.
    Winner,
    /// On to the best way to play: the widest win, for as long as `margin_counter` allows, or the most stubborn defences.
    Play { margin_counter: Arc<SharedCounter> },
}

/// What the proof search has found.
#[derive(Default)]
struct Findings {
    /// A winning move, and the margin that it is sure of.
    win: Option<(Move, u32)>,
    is_lost: bool,
    stubborn_moves: Vec<Move>,
}

/// Each thread calls [`Solver::work`]. The first to finish stops the counter.
pub struct Solver {
    position: Position,
    separated: bool,
    purpose: Purpose,
    table: SolverTable,
    counter: Arc<SharedCounter>,
    claims: Claims,
    territories: TerritoryCounts,
    findings: Mutex<Findings>,
}

impl Solver {
    /// `plan` is the rest of an earlier filling, which this one will at least equal.
    pub fn new(
        position: &Position,
        purpose: Purpose,
        plan: &[Move],
        table: SolverTable,
        counter: Arc<SharedCounter>,
    ) -> Solver {
        let (separated, territories) = (is_separated(position), TerritoryCounts::new(position, plan));
        let (claims, findings) = (Claims::new(), Mutex::default());
        Solver { position: *position, separated, purpose, table, counter, claims, territories, findings }
    }

    /// Solves on the calling thread. Threads are numbered from 0.
    pub fn work(&self, simd: Simd, thread: usize) {
        if self.separated {
            let mut filler = Filler::new(simd, &self.table, LocalCounter::new(&self.counter));
            self.territories.complete(&mut filler, thread, || {
                if let Purpose::Play { margin_counter } = &self.purpose
                    && margin_counter.budget().nodes.is_some_and(|nodes| self.counter.nodes() >= nodes)
                    && self.solution().winner.is_some()
                {
                    self.counter.stop();
                }
            });
        } else {
            let (Ok(()) | Err(Stopped)) = on_board!(self.position, |board| self.prove(simd, board));
        }
        self.counter.stop();
    }

    pub fn solution(&self) -> Solution {
        let (turn, counts) = (self.position.turn(), self.territories.counts());
        let findings = self.findings.lock();
        let solution = match findings.win {
            _ if self.separated => Solution::by_counting(counts, turn),
            Some((mv, margin)) => {
                Solution { winner: Some(turn), best: Some(mv), margin, counts, ..Solution::default() }
            }
            None => Solution { winner: findings.is_lost.then_some(!turn), counts, ..Solution::default() },
        };
        let (nodes, elapsed) = (self.counter.nodes(), self.counter.elapsed());
        Solution { separated: self.separated, nodes, elapsed, ..solution }
    }

    /// In a lost position, the moves whose refutation is deepest. It is empty if that is not known.
    pub fn stubborn_moves(&self) -> Vec<Move> {
        self.findings.lock().stubborn_moves.clone()
    }

    fn prove<S: SquareSet>(&self, simd: Simd, board: Board<S>) -> OrStopped<()> {
        let root = |counter| {
            let prover = Prover::new(StaticBounds::new(simd, &self.table, counter), &self.claims);
            ProofRoot { prover, position: &self.position, board, territories: &self.territories }
        };
        let mut main = root(&self.counter);
        match (main.prove(matches!(self.purpose, Purpose::Winner))?, &self.purpose) {
            (None, _) => {}
            (Some(Proof::Win(mv)), purpose) => {
                let mut margin = self.record_win(mv, 1);
                if let Purpose::Play { margin_counter } = purpose {
                    let mut widener = root(margin_counter);
                    while let Some(mv) = widener.win_at_handicap(margin)? {
                        margin = self.record_win(mv, margin + 1);
                    }
                }
            }
            (Some(Proof::Loss(depth)), purpose) => {
                self.findings.lock().is_lost = true;
                if let Purpose::Play { .. } = purpose {
                    let moves = main.stubborn_moves(depth)?;
                    self.findings.lock().stubborn_moves = moves;
                }
            }
        }
        Ok(())
    }

    /// Keeps the widest win that any thread has found, and returns its margin.
    fn record_win(&self, mv: Move, margin: u32) -> u32 {
        let mut findings = self.findings.lock();
        let widest = findings.win.filter(|&(_, known)| known >= margin).unwrap_or((mv, margin));
        findings.win.insert(widest).1
    }
}
