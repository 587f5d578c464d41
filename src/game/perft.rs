//! Counting move sequences, to check and to time the move generator.

use super::{Board, Position, SquareSet, on_board};
use crate::sys::{Simd, with_simd};

/// The number of sequences of `depth` moves from a position.
///
/// ```
/// use otrera::game::{Position, perft};
///
/// assert_eq!(perft(&Position::default(), 1), 2176);
/// ```
pub fn perft(position: &Position, depth: u32) -> u64 {
    on_board!(position, |board| count(Simd::active(), &board, depth))
}

fn count<S: SquareSet>(simd: Simd, board: &Board<S>, depth: u32) -> u64 {
    match depth {
        0 => 1,
        1 => with_simd!(simd, board.count_moves()),
        _ => board.moves().map(|mv| count(simd, &board.play(mv), depth - 1)).sum(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn known_counts_hold_on_every_path_and_in_both_sets() {
        for (width, height, depth, expected) in
            [(4, 4, 3, 139_500), (5, 4, 3, 1_525_212), (8, 8, 2, 1_331_198), (10, 10, 2, 4_307_152)]
        {
            let position = Position::start(width, height).unwrap();
            for simd in Simd::supported() {
                assert_eq!(count(simd, &position.narrow_board().unwrap(), depth), expected);
                assert_eq!(count(simd, &position.board(), depth), expected);
            }
        }
    }
}
