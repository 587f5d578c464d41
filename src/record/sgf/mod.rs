//! The Smart Game Format, `GM[18]`, and what Quarry, PlayStrategy and Little Golem make of it.

mod charset;
mod read;
mod setup;
mod syntax;
mod write;

pub(super) use charset::split_by_charset;
pub(super) use read::next_game;
pub(super) use syntax::find;
pub use write::write;

use crate::game::{Move, Square};

/// Two small letters: the file, and the row from the top.
fn read_point(letters: &[u8], height: usize) -> Option<Square> {
    let &[file @ b'a'..=b'z', row @ b'a'..=b'z'] = letters else { return None };
    Square::new(usize::from(file - b'a'), height.checked_sub(usize::from(row - b'a') + 1)?)
}

fn write_point(square: Square, height: usize) -> [char; 2] {
    [square.file(), height - 1 - square.rank()].map(Square::file_letter)
}

/// Three points in a row.
pub fn read_points(letters: &str, height: usize) -> Option<Move> {
    let ([from, to, arrow], []) = letters.as_bytes().as_chunks::<2>() else { return None };
    Some(Move::new(read_point(from, height)?, read_point(to, height)?, read_point(arrow, height)?))
}

pub fn write_points(mv: Move, height: usize) -> String {
    mv.squares().into_iter().flat_map(|square| write_point(square, height)).collect()
}
