//! Depth-first proof-number search (df-pn), steered by the evaluation and ended by counting.
//!
//! A node works on the move that looks cheapest to prove, until the node looks dearer than its parent allows. Here the
//! two sides are alike: each goal is from the side to move, and has no blockers.

use super::numbers::{NEVER, NumbersEntry, ProofNumbers};
use super::prover::{MAX_PLY, Prover};
use crate::game::{Move, Square, SquareSet};
use crate::ordering::evaluate_all;
use crate::solver::goal::{Goal, PASS, Turn};
use crate::solver::table::SolverTable;
use crate::sys::{Claim, Key, OrStopped, with_simd};

/// The moves that last won at a ply look this many times cheaper, divided by their place.
const KILLER_DISCOUNT: u64 = 16;
const KILLERS: usize = 8;

/// In a smaller active area, threads seldom meet.
const MIN_CLAIMED_SQUARES: u32 = 8;

/// A move, with the numbers of the opponent who must answer it.
#[derive(Clone, Copy)]
struct Child {
    mv: Move,
    numbers: ProofNumbers,
}

impl<'a> Prover<'a> {
    /// One of `moves` that wins, or `None` if they all lose.
    pub(super) fn best_first<S: SquareSet>(&mut self, goal: &Goal<S>, moves: &[Move]) -> OrStopped<Option<Move>> {
        let mut children = self.children(goal, moves, false, 0)?;
        self.develop(goal, None, &mut children, ProofNumbers::UNLIMITED, 0)?;
        Ok(children.iter().find(|child| child.numbers == ProofNumbers::LOST).map(|child| child.mv))
    }

    /// Works on a goal until its numbers reach one of `limits`, and returns them.
    fn visit<S: SquareSet>(&mut self, goal: &Goal<S>, limits: ProofNumbers, ply: usize) -> OrStopped<ProofNumbers> {
        if self.wins_at_once(goal, ply)?.is_some() {
            return Ok(ProofNumbers::WON);
        }
        let (goal, key) = self.locate(goal)?;
        let earlier = self.entry(key).numbers(goal.lead);
        if let Some(numbers) = earlier.filter(|numbers| numbers.reaches(limits)) {
            return Ok(numbers);
        }
        let before = self.bounds.filler.nodes.total();
        let counted = if earlier.is_some() { None } else { self.counted_numbers(&goal, ply)? };
        let numbers = match counted {
            Some(numbers) => numbers,
            None => {
                let mut moves = self.serious_defences(&goal.opposed(), ply)?;
                moves.extend((goal.lead > 0).then_some(PASS));
                let mut children = self.children(&goal, &moves, earlier.is_some(), ply)?;
                self.develop(&goal, Some(key), &mut children, limits, ply)?
            }
        };
        let work = (self.bounds.filler.nodes.total() - before + 1).ilog2();
        self.bounds.filler.table.store(key, self.entry(key).with(goal.lead, numbers).0, work);
        self.note_numbers(&goal, numbers, before);
        Ok(numbers)
    }

    fn counted_numbers<S: SquareSet>(&mut self, goal: &Goal<S>, ply: usize) -> OrStopped<Option<ProofNumbers>> {
        Ok(match self.bounds.decide(&goal.opposed(), Turn::Defender) {
            Some(is_lost) => Some(if is_lost { ProofNumbers::LOST } else { ProofNumbers::WON }),
            None => self.sealing_move(goal, ply)?.map(|_| ProofNumbers::WON),
        })
    }

    /// Neither side may be short-changed here, so territories leave the board only if they are counted exactly.
    fn locate<S: SquareSet>(&mut self, goal: &Goal<S>) -> OrStopped<(Goal<S>, Key)> {
        let (settled, is_exact) = self.settle(goal)?;
        let goal = if is_exact { settled } else { *goal };
        Ok((goal, SolverTable::numbers_key(&goal)))
    }

    fn entry(&self, key: Key) -> NumbersEntry {
        self.bounds.filler.table.word(key).map_or(NumbersEntry::unknown(), NumbersEntry)
    }

    /// On a first visit, the table is asked about a move only when its turn comes.
    fn children<S: SquareSet>(
        &mut self,
        goal: &Goal<S>,
        moves: &[Move],
        is_revisit: bool,
        ply: usize,
    ) -> OrStopped<Vec<Child>> {
        let mut children = Vec::with_capacity(moves.len());
        let null_move = Move::null(goal.board.own.iter().next().unwrap_or(Square::at(0, 0)));
        let mut unknown = Vec::with_capacity(moves.len());
        for &mv in moves {
            let place = if is_revisit { Some(self.locate(&goal.play(mv))?) } else { None };
            match place.and_then(|(child, key)| self.entry(key).numbers(child.lead)) {
                Some(numbers) => children.push(Child { mv, numbers }),
                None => unknown.push(if mv == PASS { null_move } else { mv }),
            }
        }
        self.bounds.filler.spend::<S>(unknown.len())?;
        let (simd, killers) = (self.bounds.filler.simd, &self.killers[ply].moves()[..KILLERS]);
        with_simd!(simd, {
            for scored in evaluate_all(simd.into(), &goal.board, &unknown) {
                let mv = if scored.item().from() == scored.item().to() { PASS } else { scored.item() };
                let mut numbers = ProofNumbers::guess(&goal.play(mv), -scored.value());
                if let Some(place) = killers.iter().position(|&killer| killer == mv && mv != PASS) {
                    numbers.loss = numbers.loss.div_ceil(KILLER_DISCOUNT >> (place + 1).ilog2());
                }
                children.push(Child { mv, numbers });
            }
        });
        Ok(children)
    }

    fn develop<S: SquareSet>(
        &mut self,
        goal: &Goal<S>,
        key: Option<Key>,
        children: &mut Vec<Child>,
        limits: ProofNumbers,
        ply: usize,
    ) -> OrStopped<ProofNumbers> {
        loop {
            children.retain(|child| child.numbers != ProofNumbers::WON);
            let (mut best, mut second, mut numbers) = (0, NEVER, ProofNumbers::LOST);
            for (index, child) in children.iter().enumerate() {
                numbers.loss = (numbers.loss + child.numbers.win).min(NEVER - 1);
                second = second.min(child.numbers.loss.max(numbers.win));
                if child.numbers.loss < numbers.win {
                    (best, numbers.win) = (index, child.numbers.loss);
                }
            }
            if numbers.win == 0 {
                self.killers[ply].promote(children[best].mv);
                return Ok(ProofNumbers::WON);
            }
            // Another thread may have finished this goal meanwhile.
            let shared = key.and_then(|key| self.entry(key).numbers(goal.lead));
            let numbers = shared.filter(|shared| shared.reaches(ProofNumbers::UNLIMITED)).unwrap_or(numbers);
            if numbers.reaches(limits) {
                return Ok(numbers);
            }
            let (chosen, _claim) = self.choose(goal, children, best, numbers);
            let child = &mut children[chosen];
            // Going well past the second best saves coming back again and again (Pawlewicz and Lew's 1 + epsilon).
            let widen = |number: u64| (number * 5 / 2 + 1).min(NEVER);
            let child_limits = ProofNumbers {
                win: if limits.loss == NEVER { NEVER } else { limits.loss - numbers.loss + child.numbers.win },
                loss: if chosen == best { limits.win.min(widen(second)) } else { widen(child.numbers.loss) },
            };
            child.numbers = self.visit(&goal.play(child.mv), child_limits, (ply + 1).min(MAX_PLY))?;
            if key.is_none() && child.numbers == ProofNumbers::WON {
                self.note_refutation(&goal.board.play(child.mv));
            }
        }
    }

    /// Where the mover looks lost, every move must be refuted anyway, so a thread takes the best that is unclaimed.
    fn choose<S: SquareSet>(
        &self,
        goal: &Goal<S>,
        children: &[Child],
        best: usize,
        numbers: ProofNumbers,
    ) -> (usize, Option<Claim<'a>>) {
        if numbers.win <= numbers.loss || goal.board.empty.len() < MIN_CLAIMED_SQUARES {
            return (best, None);
        }
        let claim = |index: usize| Some((index, Some(self.claims.claim(goal.play(children[index].mv).board.key())?)));
        let next_best = || {
            let mut order: Vec<usize> = (0..children.len()).collect();
            order.sort_by_key(|&index| children[index].numbers.loss);
            order.into_iter().find_map(claim)
        };
        claim(best).or_else(next_best).unwrap_or((best, None))
    }
}
