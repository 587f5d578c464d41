//! Moves that the prover is sure to get inside the defender's area.
//!
//! An amazon with no room of its own can step to a neighbouring square there, shoot back and stay for good. That opens
//! nothing, and counts twice: a move for the prover, and a square less for the defender. (Song and Müller, 2015, count
//! such safe moves too.)

use super::duel::{Partition, Turn};
use super::room::Room;
use crate::game::SquareSet;

/// The defender's move takes two squares at the most: one to stand on and one to burn.
const TAKEN_EACH_TURN: u32 = 2;

pub struct Raids<S> {
    pub moves: i32,
    /// The squares that they count on.
    pub targets: S,
    /// The prover's room without the raiders, who could otherwise follow a neighbour into it and be counted twice.
    pub home: Room<S>,
}

/// Deals the idle amazons into parties with neighbouring squares of their own, one party for each move.
///
/// A party whose squares outnumber all that the defender can take before its turn still has one to step to.
#[inline(always)]
pub fn raids<S: SquareSet>(partition: &Partition<S>, turn: Turn) -> Raids<S> {
    let Partition { ours, theirs } = partition;
    let all_idle = (ours.amazons & theirs.empty.grow()) - ours.empty.grow();
    let mut idle = all_idle;
    let mut raids = Raids { moves: 0, targets: S::EMPTY, home: *ours };
    let mut at_risk = if turn == Turn::Prover { 0 } else { TAKEN_EACH_TURN };
    let mut party = S::EMPTY;
    while !idle.is_empty() {
        // The most cramped goes first, since a later turn needs more squares.
        let free = theirs.empty - raids.targets;
        let mut next = (u32::MAX, S::EMPTY);
        for amazon in idle.iter() {
            let liberties = (S::of(amazon).grow() & free).len();
            if liberties < next.0 {
                next = (liberties, S::of(amazon));
            }
        }
        idle = idle - next.1;
        party = party | (next.1.grow() & free);
        if party.len() > at_risk {
            for square in party.iter().take(at_risk as usize + 1) {
                raids.targets = raids.targets | S::of(square);
            }
            raids.home.amazons = ours.amazons - (all_idle - idle);
            raids.home.doors = ours.doors & raids.home.amazons;
            (raids.moves, at_risk, party) = (raids.moves + 1, at_risk + TAKEN_EACH_TURN, S::EMPTY);
        }
    }
    raids
}
