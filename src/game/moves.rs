//! A move, and the ways in which people and programs spell it.

use std::str::FromStr;

use super::Square;
use crate::sys::line::head;

/// A whole turn: an amazon steps, then shoots.
///
/// It is written `d1-d7/g7`, and read in either case with any of the usual separators:
///
/// ```
/// use otrera::game::Move;
///
/// for spelling in ["D1-D7-G7", "d1d7(g7)", "d1-d7xg7", "d1d7,d7g7", "d1d7,P@g7", "d1 d7 g7"] {
///     assert_eq!(spelling.parse::<Move>()?.to_string(), "d1-d7/g7");
/// }
/// # Ok::<(), otrera::game::NotationError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, derive_more::Display, derive_more::Debug)]
#[display("{}-{}/{}", Move::from(*self), self.to(), self.arrow())]
#[debug("{self}")]
pub struct Move(u32);

crate::sys::stored_as_text!(Move);
crate::sys::stored_as_text!(Square);

impl Move {
    /// The width of [`Move::code`].
    pub(crate) const BITS: u32 = 3 * Square::BITS;
    /// No legal move is this one, so it fills empty slots.
    pub(crate) const NONE: Move = Move(0);

    /// Whether it is legal is for a position to say.
    pub const fn new(from: Square, to: Square, arrow: Square) -> Move {
        Move((from.code() << (2 * Square::BITS) | to.code() << Square::BITS | arrow.code()) as u32)
    }

    /// The amazon on `square` stays there and burns nothing. The evaluation takes this as a pass.
    pub(crate) const fn null(square: Square) -> Move {
        Move::new(square, square, square)
    }

    /// Where the amazon stands.
    pub const fn from(self) -> Square {
        Square::from_code(self.0 as usize >> (2 * Square::BITS))
    }

    /// Where the amazon lands.
    pub const fn to(self) -> Square {
        Square::from_code(self.0 as usize >> Square::BITS)
    }

    /// The square that is burnt.
    pub const fn arrow(self) -> Square {
        Square::from_code(self.0 as usize)
    }

    pub(crate) fn squares(self) -> [Square; 3] {
        [self.from(), self.to(), self.arrow()]
    }
}

/// A move, a step or a target as a number of [`Move::BITS`] bits, for sorting and hashing.
pub trait Coded: Copy {
    fn code(self) -> u32;

    /// The inverse of [`Coded::code`]. Higher bits are dropped.
    fn from_code(code: u32) -> Self;

    /// Its place in a table whose number of `slots` is a power of two, by Fibonacci hashing.
    #[inline(always)]
    fn slot(self, slots: usize) -> usize {
        (self.code().wrapping_mul(0x9e37_79b1) >> (u32::BITS - slots.ilog2())) as usize
    }
}

impl Coded for Move {
    fn code(self) -> u32 {
        self.0
    }

    fn from_code(code: u32) -> Move {
        Move(code % (1 << Move::BITS))
    }
}

/// Why text is not a square or a move.
///
/// ```
/// use otrera::game::{Move, NotationError};
///
/// assert_eq!("d1-d7".parse::<Move>(), Err(NotationError::SquareCount));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NotationError {
    /// Something else stands where a square should.
    #[error("a square is a file letter and a rank, as in d7")]
    NotASquare,
    /// No board has such a square.
    #[error("squares run from a1 to y25")]
    BeyondEveryBoard,
    /// There are too few or too many squares.
    #[error("a move is three squares, as in d1-d7/g7")]
    SquareCount,
    /// In the spelling with four squares, the middle two differ.
    #[error("the amazon lands on {0}, but the arrow starts from {1}")]
    ArrowStartsElsewhere(Square, Square),
}

impl FromStr for Square {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Square, NotationError> {
        match leading_square(text)? {
            (square, "") => Ok(square),
            _ => Err(NotationError::NotASquare),
        }
    }
}

impl FromStr for Move {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Move, NotationError> {
        let mut squares = [Square::at(0, 0); 4];
        let mut count = 0;
        let mut rest = text.trim_start();
        while !rest.is_empty() {
            let (square, after) = leading_square(rest)?;
            *squares.get_mut(count).ok_or(NotationError::SquareCount)? = square;
            count += 1;
            rest = skip_separators(after);
        }
        match squares[..count] {
            [from, to, arrow] => Ok(Move::new(from, to, arrow)),
            [from, to, again, arrow] if to == again => Ok(Move::new(from, to, arrow)),
            [_, to, other, _] => Err(NotationError::ArrowStartsElsewhere(to, other)),
            _ => Err(NotationError::SquareCount),
        }
    }
}

fn leading_square(text: &str) -> Result<(Square, &str), NotationError> {
    let (letters, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_alphabetic).count());
    let (digits, rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
    if letters.is_empty() || digits.is_empty() {
        return Err(NotationError::NotASquare);
    }
    let square = match (letters.as_bytes(), digits.parse::<usize>()) {
        ([letter], Ok(rank @ 1..)) => Square::new(usize::from(letter.to_ascii_lowercase() - b'a'), rank - 1),
        _ => None,
    };
    Ok((square.ok_or(NotationError::BeyondEveryBoard)?, rest))
}

fn skip_separators(text: &str) -> &str {
    let punctuation = |c: char| c.is_whitespace() || "-–—/(),".contains(c);
    let rest = text.trim_start_matches(punctuation);
    // PlayStrategy drops the arrow as a pawn.
    if let Some(target) = ["P@", "p@", "@"].into_iter().find_map(|drop| rest.strip_prefix(drop)) {
        return target;
    }
    // An x is a file when a rank follows it, and a separator otherwise.
    match rest.strip_prefix(['x', 'X']) {
        Some(after) if after.starts_with(|c: char| !c.is_ascii_digit()) => after.trim_start(),
        _ => rest,
    }
}

/// The text from the first place where a move, or a good part of one, seems to stand: two squares or more in a row.
pub fn find_move(text: &str) -> Option<&str> {
    let is_word = |letter: char| letter.is_ascii_alphanumeric();
    let starts = text.match_indices(is_word).map(|(at, _)| at).filter(|&at| !text[..at].ends_with(is_word));
    starts.map(|at| &text[at..]).find(|&rest| {
        // SAN has the piece first, and perhaps the file or the rank that it comes from.
        let named = rest.strip_prefix(['Q', 'q']).into_iter();
        let mut forms = named.flat_map(|san| (0..3).filter_map(|skipped| san.get(skipped..))).chain([rest]);
        forms.any(begins_with_squares)
    })
}

fn begins_with_squares(text: &str) -> bool {
    // No spelling is longer, and the bound keeps a long text from being scanned again and again.
    let (mut rest, mut squares) = (head(text, 32), 0);
    while let Ok((_, after)) = leading_square(rest) {
        squares += 1;
        if squares > 1 && !after.starts_with(|next: char| next.is_ascii_alphanumeric()) {
            return true;
        }
        rest = skip_separators(after.trim_start_matches([',', '>', '-', '×', '（']));
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<String, NotationError> {
        text.parse::<Move>().map(|mv| mv.to_string())
    }

    #[test]
    fn every_spelling_is_the_same_move() {
        let spellings = "d1-d7/g7|d1-d7-g7|d1-d7xg7|d1-d7(g7)|d1d7(g7)|d1d7g7|d1d7,d7g7|d1-d7,g7|d1 d7 g7\
                         |d1–d7–g7| d1 - d7 / g7 |d1 – d7 x g7|d1-d7 ( g7 )|d1d7,P@g7|d1d7 P@g7|d1d7@g7";
        for spelling in spellings.split('|') {
            assert_eq!(read(spelling).as_deref(), Ok("d1-d7/g7"), "{spelling}");
            assert_eq!(read(&spelling.to_uppercase()).as_deref(), Ok("d1-d7/g7"), "{spelling}");
        }
    }

    #[test]
    fn moves_are_found_in_prose() {
        for found in ["d1-d7/g7!", "d1d7", "Qge1,a5 won", "Q1d6,g9", "d1 d7 g7", "D1->D7", "d1d7,P@g7", "d1-d7xg7"] {
            assert_eq!(find_move(&format!("So, 12.{found}")), Some(found));
        }
        for prose in ["the square d1", "id 3fa9c2e7", "a3f9ce", "H264 v2", "- - 0 1", "d1 and d7"] {
            assert_eq!(find_move(prose), None, "{prose}");
        }
    }

    #[test]
    fn x_is_a_file_as_well_as_a_separator() {
        assert_eq!(read("w1x1x2").as_deref(), Ok("w1-x1/x2"));
        assert_eq!(read("x25-x1xx2").as_deref(), Ok("x25-x1/x2"));
    }

    #[test]
    fn errors_name_the_cause() {
        assert_eq!(read(""), Err(NotationError::SquareCount));
        assert_eq!(read("d1-d7"), Err(NotationError::SquareCount));
        assert_eq!(read("a1a2a3a4a5"), Err(NotationError::SquareCount));
        assert_eq!(read("d1-d7/g"), Err(NotationError::NotASquare));
        assert_eq!(read("d1-d7/g7!"), Err(NotationError::NotASquare));
        for beyond in ["z1", "a0", "a26", "aa1", "a99999999999999999999999"] {
            assert_eq!(read(&format!("d1-d7/{beyond}")), Err(NotationError::BeyondEveryBoard));
        }
        assert!(matches!(read("d1d7,d6g7"), Err(NotationError::ArrowStartsElsewhere(..))));
    }
}
