//! The two counts by which a position is seen to be lost. The side to move is the *loser*, and the other the *winner*.
//!
//! The loser's *area* is the empty squares that it can walk to. If the winner never lets the area grow, each of the
//! loser's moves takes one square from it. The winner then needs only as many moves as the area has squares.

use crate::game::{Board, Move, SquareSet};

#[inline(always)]
fn area<S: SquareSet>(board: &Board<S>) -> S {
    board.own.flood(board.empty) & board.empty
}

/// The winner makes only king's steps, and shoots at the square that it left. That opens nothing.
#[inline(always)]
pub fn is_lost<S: SquareSet>(board: &Board<S>) -> bool {
    let area = area(board);
    let (mut outside, mut inside) = (board.empty - area, area);
    let (mut walked, mut raids, mut pool) = (0, 0, 0);
    for mut at in board.enemy.iter() {
        let before = walked;
        // Outside the area, nothing can get in its way. It goes where there are fewest ways on, and to a dead end last.
        while let Some(next) = (S::of(at).grow() & outside).iter().min_by_key(|&next| {
            let ways_on = (S::of(next).grow() & outside).len() - 1;
            (ways_on == 0, ways_on)
        }) {
            (at, outside, walked) = (next, outside - S::of(next), walked + 1);
        }
        // An amazon with no walk can step into the area, and the winner makes such raids first. A move of the loser's
        // fills at most two squares, so raid number n still has a square if more than 2n are set aside for it.
        if walked == before {
            let neighbours = S::of(at).grow() & inside;
            (inside, pool) = (inside - neighbours, pool + neighbours.len());
            if pool > 2 * (raids + 1) {
                (raids, pool) = (raids + 1, 0);
            }
        }
    }
    // A raid is a move for the winner, and a square less for the loser.
    walked + 2 * raids >= area.len()
}

/// The winner makes the moves of `run`, none of which may touch the area or add to it.
pub fn is_lost_to_run<S: SquareSet>(board: &Board<S>, run: &[Move]) -> bool {
    let play = |before: Board<S>, &mv: &Move| {
        let after = before.pass().is_legal(mv).then(|| before.pass().play(mv));
        after.filter(|after| area(after) == area(board))
    };
    run.len() >= area(board).len() as usize && run.iter().try_fold(*board, play).is_some()
}
