//! The legal moves of a position, held by the step.

use super::board::StepMoves;
use super::{Board, Move, Narrow, Position, SquareSet, Wide};
use crate::sys::{Simd, with_simd};

/// The moves of [`Position::legal_moves`], in the same order. No move is made until it is asked for, so this is much
/// quicker when only a few are wanted, as in a random game.
///
/// ```
/// let position = otrera::game::Position::default();
/// let moves = position.move_list();
/// assert_eq!((moves.len(), moves.get(2175)), (2176, position.legal_moves().pop()));
/// ```
#[derive(Clone, Debug)]
pub struct MoveList {
    steps: Steps,
    len: usize,
}

/// Each has the number of moves up to its last.
#[derive(Clone, Debug)]
enum Steps {
    Narrow(Vec<(StepMoves<Narrow>, usize)>),
    Wide(Vec<(StepMoves<Wide>, usize)>),
}

impl Position {
    /// The legal moves, to be counted and picked from.
    pub fn move_list(&self) -> MoveList {
        let mut len = 0;
        let steps = with_simd!(
            Simd::active(),
            match self.narrow_board() {
                Some(board) => Steps::Narrow(steps_of(&board, &mut len)),
                None => Steps::Wide(steps_of(&self.board(), &mut len)),
            }
        );
        MoveList { steps, len }
    }
}

#[inline(always)]
fn steps_of<S: SquareSet>(board: &Board<S>, len: &mut usize) -> Vec<(StepMoves<S>, usize)> {
    // Four amazons seldom have more steps on 10x10.
    let mut steps = Vec::with_capacity(96);
    for from in board.own.iter() {
        for to in board.empty.reach(from).iter() {
            let step = board.step(from, to);
            *len += step.arrows.len() as usize;
            steps.push((step, *len));
        }
    }
    steps
}

impl MoveList {
    /// How many moves there are.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether the side to move has lost.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The move at this place, from 0.
    pub fn get(&self, index: usize) -> Option<Move> {
        fn find<S: SquareSet>(steps: &[(StepMoves<S>, usize)], index: usize) -> Option<Move> {
            let (step, end) = steps.get(steps.partition_point(|&(_, end)| end <= index))?;
            step.moves().nth(index + step.arrows.len() as usize - end)
        }
        match &self.steps {
            Steps::Narrow(steps) => find(steps, index),
            Steps::Wide(steps) => find(steps, index),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use crate::game::arbitrary;

    proptest! {
        #![proptest_config(arbitrary::seeded(100))]

        #[test]
        fn it_has_the_legal_moves_in_order(position in arbitrary::position(13)) {
            let (list, moves) = (position.move_list(), position.legal_moves());
            prop_assert_eq!(list.len(), moves.len());
            prop_assert_eq!((0..).map_while(|index| list.get(index)).collect::<Vec<_>>(), moves);
        }
    }
}
