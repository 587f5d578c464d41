//! Guesses from mobility alone, which cost a small part of an evaluation.

use crate::game::{Board, Direction, Square, SquareSet};

/// A square of the opponent's mobility is worth this many of our own, since we are about to move anyway.
const ENEMY_WEIGHT: i16 = 2;

/// How many more squares an amazon reaches after a step than the `reach` that it had.
#[inline(always)]
pub fn step_gain<S: SquareSet>(board: &Board<S>, from: Square, to: Square, reach: S) -> i32 {
    board.step(from, to).arrows.len() as i32 - reach.len() as i32
}

/// For each square, what an arrow there takes from the opponent's reach, less what it takes from ours.
#[inline(always)]
pub fn arrow_gains<S: SquareSet>(board: &Board<S>) -> [i16; Square::CODES] {
    let mut gains = [0; Square::CODES];
    for (amazons, weight) in [(board.enemy, ENEMY_WEIGHT), (board.own, -1)] {
        for amazon in amazons.iter() {
            for direction in Direction::ALL {
                // An arrow takes its own square, and all behind it.
                let mut cut_off = board.empty.ray(amazon, direction).count() as i16;
                for square in board.empty.ray(amazon, direction) {
                    gains[square.code()] += weight * cut_off;
                    cut_off -= 1;
                }
            }
        }
    }
    gains
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Position;

    fn board(fen: &str) -> Board<impl SquareSet + use<>> {
        fen.parse::<Position>().unwrap().narrow_board().unwrap()
    }

    #[test]
    fn an_arrow_is_best_right_in_front_of_the_opponent() {
        let gains = arrow_gains(&board("Q3q w"));
        assert_eq!([1, 2, 3].map(|file| gains[Square::at(file, 0).code()]), [-1, 2, 5]);
    }

    #[test]
    fn a_step_from_the_corner_to_the_centre_gains_two_squares() {
        let (board, corner) = (board("3/3/Q2 w"), Square::at(0, 0));
        assert_eq!(step_gain(&board, corner, Square::at(1, 1), board.empty.reach(corner)), 2);
    }
}
