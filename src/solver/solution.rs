//! What the solver knows of a position, as plain data.

use std::time::Duration;

use super::margin_bounds::MarginBounds;
use super::territory::Bounds;
use crate::game::{Colour, GameResult, Move, Position, Square, Victory};

/// A region with the amazons of one side only.
///
/// ```
/// # use std::ops::ControlFlow;
/// # use otrera::engine::{Engine, Limits, Options};
/// # use otrera::game::Colour;
/// # let mut engine = Engine::new(Options::default())?;
/// let solution = engine.solve(&"Q3*q1 w".parse()?, Limits::default(), |_| ControlFlow::Continue(()));
/// assert_eq!((solution.counts[1].owner, solution.counts[1].filling.len()), (Colour::Black, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// Whose amazons they are.
    pub owner: Colour,
    /// Its empty squares.
    pub squares: Vec<Square>,
    /// The longest run of moves in it.
    pub moves: Bounds,
    /// A run that achieves the low bound.
    pub filling: Vec<Move>,
}

/// What has been proved so far. Nothing in it is a guess.
///
/// ```
/// # use std::ops::ControlFlow;
/// # use otrera::engine::{Engine, Limits, Options};
/// # use otrera::game::Colour;
/// # let mut engine = Engine::new(Options::default())?;
/// let solution = engine.solve(&"Q3*q1 w".parse()?, Limits::default(), |_| ControlFlow::Continue(()));
/// assert_eq!((solution.winner, solution.result()), (Some(Colour::White), Some("W+2".parse()?)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The winner with best play.
    pub winner: Option<Colour>,
    /// A winning move, if the side to move is the winner.
    pub best: Option<Move>,
    /// The winner ends with at least so many moves more than the loser.
    pub margin: u32,
    /// No region has an empty square and amazons of both sides.
    pub separated: bool,
    /// The regions that belong to one side.
    pub counts: Vec<Count>,
    /// The work done, by all threads.
    pub nodes: u64,
    /// The time since the solver began.
    pub elapsed: Duration,
}

impl Solution {
    /// The result with best play, if the winner is proved. Its margin is exact only if every count is.
    pub fn result(&self) -> Option<GameResult> {
        let is_exact = self.separated && self.counts.iter().all(|count| count.moves.is_exact());
        let victory = if is_exact { Victory::Margin(self.margin) } else { Victory::AtLeast(self.margin) };
        Some(GameResult::new(self.winner?, victory))
    }

    /// The moves that a side has in its own regions. In a separated position it has no others.
    pub fn moves_left(&self, colour: Colour) -> Bounds {
        self.counts.iter().filter(|count| count.owner == colour).map(|count| count.moves).sum()
    }

    /// A run that achieves the low bound of [`Solution::moves_left`].
    pub fn filling(&self, colour: Colour) -> Vec<Move> {
        // A territory whose count is open comes last, which leaves it whole for a later attempt.
        let mut own: Vec<&Count> = self.counts.iter().filter(|count| count.owner == colour).collect();
        own.sort_by_key(|count| !count.moves.is_exact());
        own.iter().flat_map(|count| count.filling.iter().copied()).collect()
    }

    /// What it proves of the margin of `turn`, the side to move.
    pub(crate) fn margin_bounds(&self, turn: Colour) -> MarginBounds {
        let (mover, waiter, margin) = (self.moves_left(turn), self.moves_left(!turn), self.margin as i32);
        match self.winner {
            _ if self.separated => MarginBounds {
                least: mover.low as i32 - waiter.high as i32,
                most: mover.high as i32 - waiter.low as i32,
            },
            Some(winner) if winner == turn => MarginBounds::at_least(margin),
            Some(_) => MarginBounds::at_most(-margin),
            None => MarginBounds::UNKNOWN,
        }
    }

    /// A solution from the results of the position's moves alone.
    pub(crate) fn by_moves(position: &Position, winner: Option<Colour>, winning: Vec<Move>) -> Solution {
        let margin = u32::from(winner == Some(position.turn()));
        Solution { winner, best: winning.first().copied(), margin, ..Solution::default() }
    }

    /// A solution from counts alone, for a position in which neither side can touch the other's moves.
    pub(super) fn by_counting(counts: Vec<Count>, turn: Colour) -> Solution {
        let mut solution = Solution { counts, ..Solution::default() };
        let (mover, waiter) = (solution.moves_left(turn), solution.moves_left(!turn));
        if mover.low > waiter.high {
            (solution.winner, solution.margin) = (Some(turn), mover.low - waiter.high);
            solution.best = solution.filling(turn).first().copied();
        } else if mover.high <= waiter.low {
            (solution.winner, solution.margin) = (Some(!turn), waiter.low - mover.high);
        }
        solution
    }
}
