//! Scores, and the rule that keeps a selective search from claiming a proof.
//!
//! A value is a margin in one of three bands: an estimate, a likely result, or a proved one. Positions never repeat
//! and the margin is part of the value, so none needs adjusting for its distance from the root.

use crate::eval::{Evaluator, LIMIT, MOVE_VALUE};
use crate::game::{Board, Position, SquareSet, on_board};

/// Added to the margin of a win that rests on skipped moves.
const LIKELY: i32 = 2 * LIMIT;
/// Added to the margin of a proved win.
const PROVED: i32 = 4 * LIMIT;
pub const INFINITY: i32 = 5 * LIMIT;

/// The value of having no move.
pub fn stuck<S: SquareSet>(board: &Board<S>) -> i32 {
    -(PROVED + board.pass().reachable().len() as i32 * MOVE_VALUE)
}

/// The value of a node whose best move scored `best`. One winning move proves a win, but a loss needs them all.
pub fn of_node(best: i32, tried_every_move: bool) -> i32 {
    if best <= -PROVED && !tried_every_move { best + PROVED - LIKELY } else { best }
}

/// What a search thinks of a position, for the side to move. It is shown in moves, as in `+2.50`.
///
/// ```
/// # use otrera::engine::{Engine, Limits, Options};
/// # use otrera::game::Position;
/// # let mut engine = Engine::new(Options::default())?;
/// # let limits = Limits::depth(2);
/// let score = engine.search(&"Q3*q1 w".parse::<Position>()?, limits).score;
/// assert_eq!((score.proved_win(), score.to_string().as_str()), (Some(true), "+2.00"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, derive_more::Display)]
#[display("{:+.2}", f64::from(self.value()) / f64::from(MOVE_VALUE))]
pub struct Score(pub(super) i32);

impl Score {
    /// A result that is all but certain, with the winner's margin.
    pub(super) fn likely(is_win: bool, margin: i32) -> Score {
        Score(if is_win { LIKELY + margin } else { -LIKELY - margin })
    }

    /// The static evaluation, or a proved loss if the side to move has no move.
    pub(crate) fn of_position(evaluator: Evaluator, position: &Position) -> Score {
        Score(on_board!(position, |board| if board.can_move() {
            evaluator.evaluate_board(&board)
        } else {
            stuck(&board)
        }))
    }

    /// A proved result, with the winner's margin.
    pub(super) fn proved(is_win: bool, margin: i32) -> Score {
        Score(if is_win { PROVED + margin } else { -PROVED - margin })
    }

    /// In hundredths of a move: the margin that is expected of a proved result, or else an estimate. The networks'
    /// estimates count a win as four moves more than its margin.
    pub fn value(self) -> i32 {
        let band = [PROVED, LIKELY].into_iter().find(|&band| self.0.abs() >= band).unwrap_or(0);
        self.0 - self.0.signum() * band
    }

    /// The value, unless the search has seen the end of the game.
    pub(crate) fn estimate_only(self) -> Option<i32> {
        (self.0.abs() < LIKELY).then_some(self.0)
    }

    /// Whether the side to move wins, if that is proved over all legal moves.
    pub fn proved_win(self) -> Option<bool> {
        (self.0.abs() >= PROVED).then_some(self.0 > 0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_skipped_move_spoils_a_proved_loss_but_not_a_proved_win() {
        let loss = -(PROVED + 300);
        assert_eq!(Score(of_node(loss, true)).proved_win(), Some(false));
        assert_eq!(Score(of_node(loss, false)).proved_win(), None);
        assert_eq!(Score(of_node(loss, false)).value(), -300);
        assert_eq!(Score(of_node(-loss, false)).proved_win(), Some(true));
    }
}
