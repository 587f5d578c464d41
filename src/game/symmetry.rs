//! The eight ways to turn and mirror a board.

use super::{Content, IllegalMove, Move, Position, Square};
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

impl Position {
    /// The position turned and mirrored in all eight ways, itself first. In the image of index `i`, the files are
    /// mirrored if `i & 1` is set, the ranks if `i & 2` is, and after that files and ranks are exchanged if `i & 4` is.
    ///
    /// ```
    /// let position: otrera::game::Position = "Q*1/2q w".parse()?;
    /// assert_eq!(position.images()[1].to_string(), "1*Q/q2 w");
    /// assert_eq!(position.move_images("a2-a1/b1".parse()?)?[1].to_string(), "c2-c1/b1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn images(&self) -> [Position; 8] {
        Symmetry::all(self).map(|symmetry| {
            let corner = symmetry.swapped(Square::at(self.width() - 1, self.height() - 1));
            let content = |square| self.content(symmetry.mirrored(symmetry.swapped(square))).unwrap_or(Content::Burnt);
            Position::from_fn(corner.file() + 1, corner.rank() + 1, self.turn(), content)
        })
    }

    /// What a legal move becomes in each of [`Position::images`].
    pub fn move_images(&self, mv: Move) -> Result<[Move; 8], IllegalMove> {
        self.play(mv).map(|_| Symmetry::all(self).map(|symmetry| symmetry.apply(mv)))
    }
}

impl Symmetry {
    fn all(position: &Position) -> [Symmetry; 8] {
        let (width, height) = (position.width(), position.height());
        std::array::from_fn(|bits| {
            let [mirrors_files, mirrors_ranks, swaps] = [1, 2, 4].map(|bit| bits & bit != 0);
            Symmetry { width, height, mirrors_files, mirrors_ranks, swaps }
        })
    }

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
        let image = |symmetry: Symmetry| {
            let corner = symmetry.swapped(Square::at(width - 1, height - 1));
            let squares = taken.iter().map(|&(square, kind)| (symmetry.swapped(symmetry.mirrored(square)), kind));
            let hash = |(square, kind): (Square, u64)| Key::of(kind, std::iter::once(square.code() as u64)).check;
            (squares.chain([(corner, 0)]).map(hash).fold(0, u64::wrapping_add), symmetry)
        };
        let [first, others @ ..] = Symmetry::all(position).map(image);
        others.into_iter().fold(first, |least, other| if other.0 < least.0 { other } else { least })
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
