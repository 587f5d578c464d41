//! Proving the winner while fights remain.
//!
//! There are two searches over the same counts. [`deepening`] looks for the shortest proof, and is best in real games,
//! where one side is usually a few moves from sealing its win. [`best_first`] follows the evaluation to the end of the
//! game, and is best in a close fight on a crowded board. [`root`] chooses between them.

mod best_first;
mod deepening;
mod numbers;
mod ranking;
mod record;
mod root;

pub use root::{Proof, Root};

use self::record::Record;
use super::duel::{Duel, Turn};
use super::judge::Judge;
use crate::game::{Move, SquareSet};
use crate::ordering::Killers;
use crate::sys::{Claims, Stopped};

/// Deeper plies share the killers of this one.
const MAX_PLY: usize = 63;

/// The state of one thread.
pub struct Prover<'a> {
    judge: Judge<'a>,
    claims: &'a Claims,
    /// By ply: the moves that won by counting, and those that decided a search.
    seals: Vec<Killers>,
    killers: Vec<Killers>,
    attacks: Record,
    defences: Record,
}

/// The steps that both searches take at every node, compiled for the machine's bit instructions.
impl<'a> Prover<'a> {
    pub fn new(judge: Judge<'a>, claims: &'a Claims) -> Prover<'a> {
        let killers = vec![Killers::new(); MAX_PLY + 1];
        Prover { judge, claims, seals: killers.clone(), killers, attacks: Record::new(), defences: Record::new() }
    }

    /// If the prover, to move, wins by counting now or after a move that has just done so nearby: after how many.
    fn wins_at_once<S: SquareSet>(&mut self, duel: &Duel<S>, ply: usize) -> Result<Option<u32>, Stopped> {
        self.judge.filler.simd.run(
            #[inline(always)]
            || {
                self.judge.filler.spend::<S>(1)?;
                if self.judge.is_won(duel, Turn::Prover) {
                    return Ok(Some(0));
                }
                let seal = self.judge.winning_killer(duel, &self.seals[ply])?;
                Ok(seal.inspect(|&seal| self.seals[ply].promote(seal)).map(|_| 1))
            },
        )
    }

    fn sealing_move<S: SquareSet>(&mut self, duel: &Duel<S>, ply: usize) -> Result<Option<Move>, Stopped> {
        let seal = self.judge.filler.simd.run(
            #[inline(always)]
            || self.judge.sealing_move(duel),
        )?;
        Ok(seal.inspect(|&seal| self.seals[ply].promote(seal)))
    }

    fn serious_defences<S: SquareSet>(&mut self, duel: &Duel<S>, ply: usize) -> Result<Vec<Move>, Stopped> {
        self.judge.filler.simd.run(
            #[inline(always)]
            || self.judge.serious_defences(duel, &self.seals[(ply + 1).min(MAX_PLY)]),
        )
    }

    /// It is charged for the look-up that follows, too.
    fn settle<S: SquareSet>(&mut self, duel: &Duel<S>) -> Result<(Duel<S>, bool), Stopped> {
        self.judge.filler.spend::<S>(5)?;
        Ok(self.judge.filler.simd.run(
            #[inline(always)]
            || self.judge.settle(duel),
        ))
    }
}
