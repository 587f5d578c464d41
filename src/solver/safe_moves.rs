//! Moves that the prover is sure to get inside the defender's area.
//!
//! An amazon with no territory can step there, shoot back and stay. That opens nothing, and counts twice: the prover
//! gains a move, and the defender loses a square. The term is from Song and Müller (2015).

use super::goal::{Partition, Turn};
use super::territory::Territory;
use crate::game::SquareSet;

/// The defender's move takes two squares at the most: one to stand on and one to burn.
const TAKEN_EACH_TURN: u32 = 2;

pub struct SafeMoves<S> {
    pub moves: i32,
    /// The squares that they count on.
    pub targets: S,
    /// The prover's territory without the amazons that make safe moves, so that none is counted twice.
    pub home: Territory<S>,
}

/// Divides the idle amazons into groups with neighbouring squares of their own, one group for each move.
///
/// A group whose squares outnumber all that the defender can take before its turn still has one to step to.
#[inline(always)]
pub fn safe_moves<S: SquareSet>(partition: &Partition<S>, turn: Turn) -> SafeMoves<S> {
    let Partition { ours, theirs } = partition;
    let all_idle = partition.idle();
    let mut idle = all_idle;
    let mut safe_moves = SafeMoves { moves: 0, targets: S::EMPTY, home: *ours };
    let mut at_risk = if turn == Turn::Prover { 0 } else { TAKEN_EACH_TURN };
    let mut group = S::EMPTY;
    while !idle.is_empty() {
        // The most cramped goes first, since a later turn needs more squares.
        let free = theirs.empty - safe_moves.targets;
        let mut next = (u32::MAX, S::EMPTY);
        for amazon in idle.iter() {
            let liberties = (S::of(amazon).grow() & free).len();
            if liberties < next.0 {
                next = (liberties, S::of(amazon));
            }
        }
        idle = idle - next.1;
        group = group | (next.1.grow() & free);
        if group.len() > at_risk {
            for square in group.iter().take(at_risk as usize + 1) {
                safe_moves.targets = safe_moves.targets | S::of(square);
            }
            safe_moves.home.amazons = ours.amazons - (all_idle - idle);
            safe_moves.home.blockers = ours.blockers & safe_moves.home.amazons;
            (safe_moves.moves, at_risk, group) = (safe_moves.moves + 1, at_risk + TAKEN_EACH_TURN, S::EMPTY);
        }
    }
    safe_moves
}
