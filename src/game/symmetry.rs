//! The eight ways to turn and mirror a board.

use super::{Content, Move, Position, Square};
use crate::sys::Key;

/// Mirrors the files and the ranks of a board, or not, and then swaps the two, or not.
#[derive(Clone, Copy, Debug)]
pub struct Symmetry {
    width: usize,
    height: usize,
    mirrors_files: bool,
    mirrors_ranks: bool,
    swaps: bool,
}

impl Symmetry {
    /// A hash that is the same for all images of a position, whichever colour is to move, with the symmetry that turns
    /// the position into one fixed image.
    pub fn canonical(position: &Position) -> (u64, Symmetry) {
        let (width, height) = (position.width(), position.height());
        let kind = |square| match position.content(square)? {
            Content::Empty => None,
            Content::Burnt => Some((square, 1)),
            Content::Amazon(colour) => Some((square, 2 + u64::from(colour == position.turn()))),
        };
        let taken: Vec<(Square, u64)> = position.squares().filter_map(kind).collect();
        let image = |bits: u8| {
            let symmetry = Symmetry {
                width,
                height,
                mirrors_files: bits & 1 != 0,
                mirrors_ranks: bits & 2 != 0,
                swaps: bits & 4 != 0,
            };
            let corner = symmetry.swapped(Square::at(width - 1, height - 1));
            let squares = taken.iter().map(|&(square, kind)| (symmetry.swapped(symmetry.mirrored(square)), kind));
            let hash = |(square, kind): (Square, u64)| Key::of(kind, std::iter::once(square.code() as u64)).check;
            (squares.chain([(corner, 0)]).map(hash).fold(0, u64::wrapping_add), symmetry)
        };
        (1..8).map(image).fold(image(0), |least, other| if other.0 < least.0 { other } else { least })
    }

    /// The move must be on the board.
    pub fn apply(self, mv: Move) -> Move {
        let [from, to, arrow] = [mv.from(), mv.to(), mv.arrow()].map(|square| self.swapped(self.mirrored(square)));
        Move::new(from, to, arrow)
    }

    /// The move must be on the image of the board.
    pub fn undo(self, mv: Move) -> Move {
        let [from, to, arrow] = [mv.from(), mv.to(), mv.arrow()].map(|square| self.mirrored(self.swapped(square)));
        Move::new(from, to, arrow)
    }

    fn mirrored(self, square: Square) -> Square {
        let file = if self.mirrors_files { self.width - 1 - square.file() } else { square.file() };
        let rank = if self.mirrors_ranks { self.height - 1 - square.rank() } else { square.rank() };
        Square::at(file, rank)
    }

    fn swapped(self, square: Square) -> Square {
        if self.swaps { Square::at(square.rank(), square.file()) } else { square }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn images_share_a_hash_and_their_moves_correspond() {
        let canonical = |fen: &str| Symmetry::canonical(&fen.parse().unwrap());
        let (hash, symmetry) = canonical("Q*1/2q w");
        let mv = symmetry.apply("a2-a1/b1".parse().unwrap());
        for (fen, same) in [("1*Q/q2 w", "c2-c1/b1"), ("2Q/q*1 b", "a1-a2/b2"), ("Q1/*1/1q w", "a3-b3/b2")] {
            let (other, symmetry) = canonical(fen);
            assert_eq!((other, symmetry.undo(mv).to_string().as_str()), (hash, same), "{fen}");
        }
        for fen in ["Q*1/2q b", "Q*2/2q1 w", "Q1*/2q w"] {
            assert_ne!(canonical(fen).0, hash, "{fen}");
        }
    }
}
