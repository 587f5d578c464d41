//! One solve of one position, shared by its threads.

use std::sync::Arc;

use parking_lot::Mutex;

use super::counts::TerritoryCounts;
use super::fill::Filler;
use super::margin::MarginSearch;
use super::proof::{CROWDED_SQUARES, Proof, ProofRoot, Prover};
use super::region::is_separated;
use super::solution::Solution;
use super::static_bounds::StaticBounds;
use super::table::SolverTable;
use crate::game::{Board, Move, Position, SquareSet, on_board};
use crate::sys::{Budget, Claims, LocalCounter, OrStopped, SharedCounter, Simd, Stopped};

/// A crowded position that has no short proof after so many nodes is a close one.
const SHORT_PROOF_NODES: u64 = 2_000_000;

/// How far to go once the winner is known.
pub enum Purpose {
    /// No further, except to make the counts of a separated position exact.
    Winner,
    /// On to the best way to play: the widest win, or the most stubborn defences.
    Play(PlayCounters),
}

/// What each step may spend. All are parts of the solver's own counter.
pub struct PlayCounters {
    /// For the exact margin of a position that is all but separated.
    pub exact: Arc<SharedCounter>,
    /// For the winner, and the loser's defences.
    pub proof: Arc<SharedCounter>,
    /// For a wider win, or a closer count once the winner is known.
    pub margin: Arc<SharedCounter>,
    /// For other moves that win as widely.
    pub choice: Arc<SharedCounter>,
}

/// How a position that is not separated should be played.
#[derive(Clone, Debug, Default)]
pub struct Advice {
    /// The search should choose among these: wins, or the defences that are hardest to refute. Empty for all moves.
    pub moves: Vec<Move>,
    /// The margin of the [`Solution`] is exact.
    pub is_exact: bool,
    /// No plausible error of the opponent's can save the game.
    pub is_hopeless: bool,
}

/// What the searches have found.
#[derive(Default)]
struct Findings {
    /// Whether the side to move wins, and the margin that the winner is sure of.
    result: Option<(bool, u32)>,
    advice: Advice,
}

/// Each thread calls [`Solver::work`]. The first to finish stops the counter.
pub struct Solver {
    position: Position,
    separated: bool,
    purpose: Purpose,
    table: SolverTable,
    counter: Arc<SharedCounter>,
    /// The part of it that the search for a short proof may spend, when only the winner is wanted.
    short_proof: Arc<SharedCounter>,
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
        let nodes = (position.board().empty.len() <= CROWDED_SQUARES).then_some(SHORT_PROOF_NODES);
        let short_proof = counter.part(Budget { nodes, ..Budget::default() });
        Solver { position: *position, separated, purpose, table, counter, short_proof, claims, territories, findings }
    }

    /// Solves on the calling thread. Threads are numbered from 0.
    pub fn work(&self, simd: Simd, thread: usize) {
        if self.separated {
            let mut filler = Filler::new(simd, &self.table, LocalCounter::new(&self.counter));
            self.territories.complete(&mut filler, thread, || {
                if let Purpose::Play(counters) = &self.purpose
                    && counters.margin.budget().nodes.is_some_and(|nodes| self.counter.nodes() >= nodes)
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
        self.solution_and_advice().0
    }

    /// Both of one moment, so that they agree.
    pub fn solution_and_advice(&self) -> (Solution, Advice) {
        let (turn, counts) = (self.position.turn(), self.territories.counts());
        let findings = self.findings.lock();
        let solution = match findings.result {
            _ if self.separated => Solution::by_counting(counts, turn),
            Some((is_win, margin)) => {
                let best = findings.advice.moves.first().copied().filter(|_| is_win);
                let winner = Some(if is_win { turn } else { !turn });
                Solution { winner, best, margin, counts, ..Solution::default() }
            }
            None => Solution { counts, ..Solution::default() },
        };
        let (nodes, elapsed) = (self.counter.nodes(), self.counter.elapsed());
        (Solution { separated: self.separated, nodes, elapsed, ..solution }, findings.advice.clone())
    }

    fn prove<S: SquareSet>(&self, simd: Simd, board: Board<S>) -> OrStopped<()> {
        let root = |counter| {
            let prover = Prover::new(StaticBounds::new(simd, &self.table, counter), &self.claims);
            ProofRoot { prover, position: &self.position, board, territories: &self.territories }
        };
        let Purpose::Play(counters) = &self.purpose else {
            let proof = match root(&self.short_proof).prove() {
                Err(Stopped) if !self.counter.is_stopped() => Some(root(&self.counter).prove_best_first()?),
                proof => proof?,
            };
            match proof {
                Some(Proof::Win(mv, _)) => _ = self.record_win(mv, 1),
                Some(Proof::Loss(_)) => self.record_loss(),
                None => {}
            }
            return Ok(());
        };
        if self.decide_by_margin(MarginSearch::new(StaticBounds::new(simd, &self.table, &counters.exact)), &board) {
            return Ok(());
        }
        let mut main = root(&counters.proof);
        match main.prove()? {
            Some(Proof::Win(mv, mut depth)) => {
                let (mut margin, mut widener) = (self.record_win(mv, 1), root(&counters.margin));
                while let Ok(Some((mv, needed))) = widener.win_at_handicap(margin) {
                    (margin, depth) = (self.record_win(mv, margin + 1), needed);
                }
                root(&counters.choice).find_other_wins(margin - 1, depth, |mv| _ = self.record_win(mv, margin))?;
            }
            Some(Proof::Loss(depth)) => {
                self.record_loss();
                let moves = main.stubborn_moves(depth)?;
                self.findings.lock().advice.moves = moves;
            }
            None => {}
        }
        Ok(())
    }

    /// Says whether that leaves a proof nothing to add. A loss in which the opponent can still go wrong needs defences.
    fn decide_by_margin<S: SquareSet>(&self, mut search: MarginSearch, board: &Board<S>) -> bool {
        let (is_hopeless, exact) = (search.is_hopeless(board), search.exact(board).ok().flatten());
        let is_decided = is_hopeless || exact.is_some_and(|(margin, _)| margin > 0);
        let mut findings = self.findings.lock();
        if let Some((margin, mv)) = exact {
            let moves = if is_decided { vec![mv] } else { Vec::new() };
            let advice = Advice { moves, is_exact: true, is_hopeless };
            *findings = Findings { result: Some((margin > 0, margin.unsigned_abs())), advice };
        } else if is_hopeless {
            findings.result.get_or_insert((false, 0));
            findings.advice.is_hopeless = true;
        }
        is_decided
    }

    /// Keeps the moves of the widest win that any thread has found, and returns its margin.
    fn record_win(&self, mv: Move, margin: u32) -> u32 {
        let Findings { result, advice } = &mut *self.findings.lock();
        let known = result.map_or(0, |(_, known)| known);
        if margin > known {
            (*result, advice.moves) = (Some((true, margin)), vec![mv]);
        } else if margin == known && !advice.moves.contains(&mv) {
            advice.moves.push(mv);
        }
        margin.max(known)
    }

    fn record_loss(&self) {
        self.findings.lock().result.get_or_insert((false, 0));
    }
}
