//! One thread's state in a proof, and the steps that both proof searches take at every node.

use super::history::MoveHistory;
use super::replies::Replies;
use crate::game::{Move, SquareSet};
use crate::ordering::Killers;
use crate::solver::fill::Filling;
use crate::solver::goal::{Goal, Turn};
use crate::solver::static_bounds::StaticBounds;
use crate::solver::territory::Territory;
use crate::sys::{Claims, OrStopped, with_simd};

/// Deeper plies share the killers of this one.
pub const MAX_PLY: usize = 63;

/// The state of one thread.
pub struct Prover<'a> {
    pub(super) bounds: StaticBounds<'a>,
    pub(super) claims: &'a Claims,
    /// By ply: the moves that won by counting, and those that decided a search.
    pub(super) seals: Vec<Killers>,
    pub(super) killers: Vec<Killers>,
    pub(super) replies: Replies,
    pub(super) attacks: MoveHistory,
    pub(super) defences: MoveHistory,
}

/// Each step goes through `Simd::run`, which compiles it with the machine's bit instructions.
impl<'a> Prover<'a> {
    pub fn new(bounds: StaticBounds<'a>, claims: &'a Claims) -> Prover<'a> {
        let killers = vec![Killers::new(); MAX_PLY + 1];
        Prover {
            bounds,
            claims,
            seals: killers.clone(),
            killers,
            replies: Replies::new(),
            attacks: MoveHistory::new(),
            defences: MoveHistory::new(),
        }
    }

    pub fn set_effort(&mut self, effort: u32) {
        self.bounds.effort = effort;
    }

    pub fn spend<S: SquareSet>(&mut self, nodes: usize) -> OrStopped<()> {
        self.bounds.filler.spend::<S>(nodes)
    }

    pub fn best_run<S: SquareSet>(&mut self, territory: &Territory<S>, effort: u32) -> Filling {
        self.bounds.filler.best_run(territory, effort)
    }

    /// The moves that the prover needs to win by counting: none, or one that has just won in a similar position.
    pub fn wins_at_once<S: SquareSet>(&mut self, goal: &Goal<S>, ply: usize) -> OrStopped<Option<u32>> {
        with_simd!(self.bounds.filler.simd, {
            self.bounds.filler.spend::<S>(1)?;
            if self.bounds.is_won(goal, Turn::Prover) {
                return Ok(Some(0));
            }
            let reply = self.replies.at(&goal.board);
            if let Some(seal) = self.bounds.first_seal(goal, &reply.seals)? {
                reply.promote_seal(seal);
                return Ok(Some(1));
            }
            let seal = self.bounds.first_seal(goal, self.seals[ply].moves())?;
            Ok(seal.inspect(|&seal| self.note_seal(goal, seal, ply)).map(|_| 1))
        })
    }

    pub fn sealing_move<S: SquareSet>(&mut self, goal: &Goal<S>, ply: usize) -> OrStopped<Option<Move>> {
        let seal = with_simd!(self.bounds.filler.simd, self.bounds.sealing_move(goal))?;
        Ok(seal.inspect(|&seal| self.note_seal(goal, seal, ply)))
    }

    #[inline(always)]
    fn note_seal<S: SquareSet>(&mut self, goal: &Goal<S>, seal: Move, ply: usize) {
        self.seals[ply].promote(seal);
        self.replies.at(&goal.board).promote_seal(seal);
    }

    pub fn serious_defences<S: SquareSet>(&mut self, goal: &Goal<S>, ply: usize) -> OrStopped<Vec<Move>> {
        with_simd!(self.bounds.filler.simd, self.bounds.serious_defences(goal, &self.seals[(ply + 1).min(MAX_PLY)]))
    }

    /// It is charged for the look-up that follows, too.
    pub fn settle<S: SquareSet>(&mut self, goal: &Goal<S>) -> OrStopped<(Goal<S>, bool)> {
        self.bounds.filler.spend::<S>(5)?;
        Ok(with_simd!(self.bounds.filler.simd, self.bounds.settle(goal)))
    }
}
