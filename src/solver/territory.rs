//! Squares that one side has to itself, and the quick bounds on how many moves they hold.

use super::region::components;
use crate::game::{Move, Square, SquareSet};

/// Empty squares and the amazons that can use them, with nobody to interfere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Territory<S> {
    pub empty: S,
    pub amazons: S,
    /// The amazons that keep the opponent out. One that leaves must shoot straight back, so the way stays shut.
    pub blockers: S,
}

/// What is known of the longest run of moves.
///
/// ```
/// # use std::ops::ControlFlow;
/// # use otrera::engine::{Engine, Limits, Options};
/// # use otrera::game::Colour;
/// # let mut engine = Engine::new(Options::default())?;
/// let solution = engine.solve(&"Q3*q1 w".parse()?, Limits::default(), |_| ControlFlow::Continue(()));
/// let moves = solution.moves_left(Colour::White);
/// assert_eq!((moves.low, moves.high), (3, 3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bounds {
    /// This many moves can be made.
    pub low: u32,
    /// No more can.
    pub high: u32,
}

impl Bounds {
    /// Whether the count is known.
    pub fn is_exact(self) -> bool {
        self.low == self.high
    }
}

impl std::iter::Sum for Bounds {
    fn sum<I: Iterator<Item = Bounds>>(parts: I) -> Bounds {
        parts.fold(Bounds::default(), |sum, part| Bounds { low: sum.low + part.low, high: sum.high + part.high })
    }
}

impl std::fmt::Display for Bounds {
    /// `7`, or `7 to 9`.
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if self.is_exact() {
            write!(formatter, "{}", self.low)
        } else {
            write!(formatter, "{} to {}", self.low, self.high)
        }
    }
}

impl<S: SquareSet> Territory<S> {
    pub fn new(empty: S, amazons: S) -> Territory<S> {
        Territory { empty, amazons, blockers: S::EMPTY }
    }

    /// The squares that an amazon may some day pass through.
    #[inline(always)]
    pub fn open(&self) -> S {
        self.empty | (self.amazons - self.blockers)
    }

    /// Where the arrow may go after a step.
    #[inline(always)]
    pub fn arrows(&self, from: Square, to: Square) -> S {
        if self.blockers.contains(from) { S::of(from) } else { (self.empty | S::of(from)).reach(to) }
    }

    #[inline(always)]
    pub fn allows(&self, mv: Move) -> bool {
        self.amazons.contains(mv.from())
            && self.empty.reaches(mv.from(), mv.to())
            && self.arrows(mv.from(), mv.to()).contains(mv.arrow())
    }

    #[inline(always)]
    pub fn play(&self, mv: Move) -> Territory<S> {
        let step = S::of(mv.from()) | S::of(mv.to());
        Territory {
            empty: self.empty ^ step ^ S::of(mv.arrow()),
            amazons: self.amazons ^ step,
            blockers: self.blockers - step,
        }
    }

    /// The independent territories that this one consists of, leaving out those that hold no move.
    #[inline(always)]
    pub fn parts(&self) -> impl Iterator<Item = Territory<S>> {
        components(self.empty | self.amazons)
            .map(|part| Territory {
                empty: self.empty & part,
                amazons: self.amazons & part,
                blockers: self.blockers & part,
            })
            .filter(|part| !part.empty.is_empty() && !part.amazons.is_empty())
    }

    /// No run is longer than this: each move burns a square, and a blocker can leave by only one of its sides.
    #[inline(always)]
    pub fn upper_bound(&self) -> u32 {
        let free = (self.amazons - self.blockers).flood(self.open()) & self.empty;
        if self.blockers.is_empty() {
            return free.len();
        }
        let behind_blockers = self.blockers.flood(self.empty - free) - self.blockers;
        let best_side = |blocker: Square| {
            let sides = components(S::of(blocker).flood(behind_blockers) & behind_blockers);
            sides.map(S::len).max().unwrap_or(0)
        };
        free.len() + self.blockers.iter().map(best_side).sum::<u32>().min(behind_blockers.len())
    }

    /// The cheapest certificate: each amazon walks by king steps and burns each square that it leaves.
    ///
    /// It stops after `wanted` moves, tells `on_move` of each, and returns the squares walked to, one for each move.
    #[inline(always)]
    pub fn greedy_walk(&self, wanted: u32, mut on_move: impl FnMut(Move)) -> S {
        let (mut left, mut moves) = (self.empty, 0);
        for mut at in (self.amazons & self.empty.grow()).iter() {
            while moves < wanted {
                // Warnsdorff's rule: go where there are fewest ways on, but into a dead end only when nothing else is
                // left. Subtracting one wraps a dead end round to the largest number.
                let mut best = (u64::MAX, at);
                for next in (S::of(at).grow() & left).iter() {
                    let ways_on = (S::of(next).grow() & left).len() - 1;
                    best = best.min((u64::from(ways_on.wrapping_sub(1)), next));
                }
                if best.1 == at {
                    break;
                }
                on_move(Move::new(at, best.1, at));
                (at, left, moves) = (best.1, left - S::of(best.1), moves + 1);
            }
        }
        self.empty - left
    }
}
