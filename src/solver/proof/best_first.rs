//! Depth-first proof-number search (df-pn), steered by the evaluation and ended by counting.
//!
//! A node works on the move that looks cheapest to prove, until the node looks dearer than its parent allows. Here the
//! two sides are alike: each duel is from the side to move, and has no doors.

use super::numbers::{NEVER, Numbers, NumbersEntry};
use super::{MAX_PLY, Prover};
use crate::game::{Move, Square, SquareSet};
use crate::ordering::rate_all;
use crate::solver::cache::Cache;
use crate::solver::duel::{Duel, PASS, Turn};
use crate::sys::{Claim, Key, Stopped};

/// The moves that last won at a ply look this many times cheaper, divided by their place.
const KILLER_DISCOUNT: u64 = 16;
const KILLERS: usize = 8;

/// In a smaller fight, threads seldom meet.
const MIN_CLAIMED_SQUARES: u32 = 8;

/// A move, with the numbers of the opponent who must answer it.
#[derive(Clone, Copy)]
struct Child {
    mv: Move,
    numbers: Numbers,
}

impl<'a> Prover<'a> {
    /// One of `moves` that wins, or `None` if they all lose.
    pub(super) fn best_first<S: SquareSet>(&mut self, duel: &Duel<S>, moves: &[Move]) -> Result<Option<Move>, Stopped> {
        let mut children = self.children(duel, moves, false, 0)?;
        self.develop(duel, None, &mut children, Numbers::UNLIMITED, 0)?;
        Ok(children.iter().find(|child| child.numbers == Numbers::LOST).map(|child| child.mv))
    }

    /// Works on a duel until its numbers reach one of `limits`, and returns them.
    fn visit<S: SquareSet>(&mut self, duel: &Duel<S>, limits: Numbers, ply: usize) -> Result<Numbers, Stopped> {
        if self.wins_at_once(duel, ply)?.is_some() {
            return Ok(Numbers::WON);
        }
        let (duel, key) = self.locate(duel)?;
        let earlier = self.entry(key).numbers(duel.lead);
        if let Some(numbers) = earlier.filter(|numbers| numbers.reaches(limits)) {
            return Ok(numbers);
        }
        let before = self.judge.filler.tally.total();
        let counted = if earlier.is_some() { None } else { self.counted_numbers(&duel, ply)? };
        let numbers = match counted {
            Some(numbers) => numbers,
            None => {
                let mut moves = self.serious_defences(&duel.opposed(), ply)?;
                moves.extend((duel.lead > 0).then_some(PASS));
                let mut children = self.children(&duel, &moves, earlier.is_some(), ply)?;
                self.develop(&duel, Some(key), &mut children, limits, ply)?
            }
        };
        let work = (self.judge.filler.tally.total() - before + 1).ilog2();
        self.judge.filler.cache.store(key, self.entry(key).with(duel.lead, numbers).0, work);
        Ok(numbers)
    }

    fn counted_numbers<S: SquareSet>(&mut self, duel: &Duel<S>, ply: usize) -> Result<Option<Numbers>, Stopped> {
        Ok(match self.judge.verdict(&duel.opposed(), Turn::Defender) {
            Some(is_lost) => Some(if is_lost { Numbers::LOST } else { Numbers::WON }),
            None => self.sealing_move(duel, ply)?.map(|_| Numbers::WON),
        })
    }

    /// Neither side may be short-changed here, so rooms leave the board only if they are counted exactly.
    fn locate<S: SquareSet>(&mut self, duel: &Duel<S>) -> Result<(Duel<S>, Key), Stopped> {
        let (settled, is_exact) = self.settle(duel)?;
        let duel = if is_exact { settled } else { *duel };
        Ok((duel, Cache::numbers_key(&duel)))
    }

    fn entry(&self, key: Key) -> NumbersEntry {
        self.judge.filler.cache.word(key).map_or(NumbersEntry::unknown(), NumbersEntry)
    }

    /// On a first visit, the table is asked about a move only when its turn comes.
    fn children<S: SquareSet>(
        &mut self,
        duel: &Duel<S>,
        moves: &[Move],
        is_revisit: bool,
        ply: usize,
    ) -> Result<Vec<Child>, Stopped> {
        let mut children = Vec::with_capacity(moves.len());
        // To the evaluation, a pass is an amazon that stays where it is.
        let stay = duel.board.own.iter().next().unwrap_or(Square::at(0, 0));
        let mut unknown = Vec::with_capacity(moves.len());
        for &mv in moves {
            let place = if is_revisit { Some(self.locate(&duel.play(mv))?) } else { None };
            match place.and_then(|(child, key)| self.entry(key).numbers(child.lead)) {
                Some(numbers) => children.push(Child { mv, numbers }),
                None => unknown.push(if mv == PASS { Move::new(stay, stay, stay) } else { mv }),
            }
        }
        self.judge.filler.spend::<S>(unknown.len())?;
        let (simd, killers) = (self.judge.filler.simd, &self.killers[ply].moves()[..KILLERS]);
        simd.run(
            #[inline(always)]
            || {
                for rated in rate_all(simd, &duel.board, &unknown) {
                    let mv = if rated.mv().from() == rated.mv().to() { PASS } else { rated.mv() };
                    let mut numbers = Numbers::guess(&duel.play(mv), -rated.value());
                    if let Some(place) = killers.iter().position(|&killer| killer == mv && mv != PASS) {
                        numbers.loss = numbers.loss.div_ceil(KILLER_DISCOUNT >> (place + 1).ilog2());
                    }
                    children.push(Child { mv, numbers });
                }
            },
        );
        Ok(children)
    }

    fn develop<S: SquareSet>(
        &mut self,
        duel: &Duel<S>,
        key: Option<Key>,
        children: &mut Vec<Child>,
        limits: Numbers,
        ply: usize,
    ) -> Result<Numbers, Stopped> {
        loop {
            children.retain(|child| child.numbers != Numbers::WON);
            let (mut best, mut second, mut numbers) = (0, NEVER, Numbers::LOST);
            for (index, child) in children.iter().enumerate() {
                numbers.loss = (numbers.loss + child.numbers.win).min(NEVER - 1);
                second = second.min(child.numbers.loss.max(numbers.win));
                if child.numbers.loss < numbers.win {
                    (best, numbers.win) = (index, child.numbers.loss);
                }
            }
            if numbers.win == 0 {
                self.killers[ply].promote(children[best].mv);
                return Ok(Numbers::WON);
            }
            // Another thread may have finished this duel meanwhile.
            let shared = key.and_then(|key| self.entry(key).numbers(duel.lead));
            let numbers = shared.filter(|shared| shared.reaches(Numbers::UNLIMITED)).unwrap_or(numbers);
            if numbers.reaches(limits) {
                return Ok(numbers);
            }
            let (chosen, _claim) = self.choose(duel, children, best, numbers);
            let child = &mut children[chosen];
            // Going well past the second best saves coming back again and again (Pawlewicz and Lew's 1 + epsilon).
            let widen = |number: u64| (number * 5 / 2 + 1).min(NEVER);
            let child_limits = Numbers {
                win: if limits.loss == NEVER { NEVER } else { limits.loss - numbers.loss + child.numbers.win },
                loss: if chosen == best { limits.win.min(widen(second)) } else { widen(child.numbers.loss) },
            };
            child.numbers = self.visit(&duel.play(child.mv), child_limits, (ply + 1).min(MAX_PLY))?;
        }
    }

    /// Where the mover looks lost, every move must be refuted anyway, so a thread takes the best that is unclaimed.
    fn choose<S: SquareSet>(
        &self,
        duel: &Duel<S>,
        children: &[Child],
        best: usize,
        numbers: Numbers,
    ) -> (usize, Option<Claim<'a>>) {
        if numbers.win <= numbers.loss || duel.board.empty.len() < MIN_CLAIMED_SQUARES {
            return (best, None);
        }
        let claim = |index: usize| Some((index, Some(self.claims.claim(duel.play(children[index].mv).board.key())?)));
        let next_best = || {
            let mut order: Vec<usize> = (0..children.len()).collect();
            order.sort_by_key(|&index| children[index].numbers.loss);
            order.into_iter().find_map(claim)
        };
        claim(best).or_else(next_best).unwrap_or((best, None))
    }
}
