//! A position and the side to be proved the winner. That side's moves may be restricted, which is sound.
//!
//! Every simplification here takes options from the prover alone, or gives some to the defender alone, so a win that is
//! proved after it is a win before it. `docs/endgame.md` has the arguments in full.

use super::region::components;
use super::territory::Territory;
use crate::game::{Board, Move, Square, SquareSet};

/// Stands for a move in a territory that has been taken off the board and counted in the lead.
pub const PASS: Move = Move::NONE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Goal<S> {
    /// From the prover's side, whoever is to move.
    pub board: Board<S>,
    /// The prover's amazons that must shoot straight back when they move.
    pub blockers: S,
    /// The prover's moves in territories off this board, less the defender's. The side that is ahead may pass.
    pub lead: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Prover,
    Defender,
}

/// The board shared out as if the prover stayed behind its blockers and the defender took all the rest.
pub struct Partition<S> {
    pub ours: Territory<S>,
    pub theirs: Territory<S>,
}

impl<S: SquareSet> Partition<S> {
    /// The prover's amazons that can move only into the defender's area.
    #[inline(always)]
    pub fn idle(&self) -> S {
        (self.ours.amazons & self.theirs.empty.grow()) - self.ours.empty.grow()
    }
}

impl<S: SquareSet> Goal<S> {
    pub fn new(board: Board<S>, lead: i32) -> Goal<S> {
        Goal { board, blockers: S::EMPTY, lead }
    }

    #[inline(always)]
    pub fn with_lead(&self, lead: i32) -> Goal<S> {
        Goal { lead, ..*self }
    }

    /// Where the prover's arrow may go after a step.
    #[inline(always)]
    pub fn arrows(&self, from: Square, to: Square) -> S {
        if self.blockers.contains(from) { S::of(from) } else { self.board.step(from, to).arrows }
    }

    /// Whether the prover may play this.
    #[inline(always)]
    pub fn allows(&self, mv: Move) -> bool {
        self.board.is_legal(mv) && (mv.arrow() == mv.from() || !self.blockers.contains(mv.from()))
    }

    #[inline(always)]
    pub fn after_prover(&self, mv: Move) -> Goal<S> {
        if mv == PASS {
            return self.with_lead(self.lead - 1);
        }
        Goal { board: self.board.play(mv).pass(), blockers: self.blockers - S::of(mv.from()), lead: self.lead }
    }

    #[inline(always)]
    pub fn after_defender(&self, mv: Move) -> Goal<S> {
        if mv == PASS { self.with_lead(self.lead + 1) } else { Goal { board: self.board.pass().play(mv), ..*self } }
    }

    /// The same position with the other side as the prover, and no blockers.
    #[inline(always)]
    pub fn opposed(&self) -> Goal<S> {
        Goal::new(self.board.pass(), -self.lead)
    }

    /// The position after the prover's move or pass, with the other side as the prover.
    #[inline(always)]
    pub fn play(&self, mv: Move) -> Goal<S> {
        self.after_prover(mv).opposed()
    }

    #[inline(always)]
    pub fn within(&self, squares: S) -> Goal<S> {
        Goal { board: self.board.within(squares), blockers: self.blockers & squares, lead: self.lead }
    }

    #[inline(always)]
    pub fn partition(&self) -> Partition<S> {
        let Board { empty, own, enemy } = self.board;
        let reached = enemy.flood(empty);
        Partition {
            ours: Territory { empty: empty - reached, amazons: own, blockers: self.blockers | (own & reached.grow()) },
            theirs: Territory::new(empty & reached, enemy),
        }
    }

    /// Cuts the defender's smallest area off from its others, if only the prover's amazons join them.
    ///
    /// The amazons on the cut become blockers, so the two goals are independent. The first has no lead.
    pub fn split(&self) -> Option<(Goal<S>, Goal<S>)> {
        let Board { empty, own, enemy } = self.board;
        let theirs = enemy.flood(empty);
        let area = components(theirs).filter(|area| area.intersects(empty)).min_by_key(|&area| (area & empty).len())?;
        let other_areas = theirs - area;
        if !other_areas.intersects(empty) {
            return None;
        }
        let attached = other_areas.flood(self.board.unburnt() - theirs);
        // An amazon that can only move into the small area belongs there.
        let rest = attached - ((own & area.grow()) - (attached - own).grow());
        let small = self.board.unburnt() - rest;
        let blockers = self.blockers | (own & rest & small.grow());
        Some((self.within(small).with_lead(0), Goal { blockers, ..*self }.within(rest)))
    }
}
