//! Positions as FEN, in Fairy-Stockfish's form and in PlayStrategy's.

use std::fmt::{self, Write};
use std::str::FromStr;

use super::{Colour, Content, MAX_SIDE, Position, Square, find_move};

/// Why text is not a position.
///
/// ```
/// let error = "3/2 w".parse::<otrera::game::Position>().unwrap_err();
/// assert!(error.to_string().contains("rank"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FenError {
    /// A rank holds something that is not a square.
    #[error("{0:?} is not Q, q, * or a count of empty squares")]
    Character(char),
    /// There is no rank, or a rank has no square.
    #[error("a rank is empty")]
    EmptyRank,
    /// The board has too many files or ranks.
    #[error("the board is larger than {MAX_SIDE}x{MAX_SIDE}")]
    TooLarge,
    /// The ranks differ in length.
    #[error("rank {rank} has {found} squares, but the top rank has {expected}")]
    #[non_exhaustive]
    Ragged {
        /// The odd rank, counted from 1 at the bottom.
        rank: usize,
        /// Its length.
        found: usize,
        /// The length of the top rank.
        expected: usize,
    },
    /// The side to move is missing or unreadable.
    #[error("the board must be followed by the side to move, w or b")]
    Turn,
    /// PlayStrategy saved the position in the middle of a turn.
    #[error("the position is in the middle of a turn: an amazon has moved, but its arrow has not flown")]
    HalfTurn,
    /// Moves stand among the fields that would be ignored.
    #[error("moves follow the position, and only a position is taken here")]
    MovesFollow,
    /// So does a second position.
    #[error("another position follows the first")]
    PositionFollows,
}

impl FromStr for Position {
    type Err = FenError;

    fn from_str(text: &str) -> Result<Position, FenError> {
        if text.contains('½') {
            return Err(FenError::HalfTurn);
        }
        let mut fields = text.split_whitespace();
        let layout = fields.next().unwrap_or_default();
        let layout = layout.split_once('[').map_or(layout, |(squares, _pocket)| squares);
        if layout.split('/').count() > MAX_SIDE {
            return Err(FenError::TooLarge);
        }
        let ranks = layout.rsplit('/').map(read_rank).collect::<Result<Vec<_>, _>>()?;
        let width = ranks.last().map_or(0, Vec::len);
        if let Some(rank) = ranks.iter().rposition(|rank| rank.len() != width) {
            return Err(FenError::Ragged { rank: rank + 1, found: ranks[rank].len(), expected: width });
        }
        let turn = fields.next().and_then(Colour::from_name).ok_or(FenError::Turn)?;
        let further = fields.take_while(|field| !field.starts_with('#')).collect::<Vec<_>>().join(" ");
        match (find_layout(&further), find_move(&further)) {
            (Some(_), _) => Err(FenError::PositionFollows),
            (_, Some(_)) => Err(FenError::MovesFollow),
            _ => Ok(Position::from_fn(width, ranks.len(), turn, |square| ranks[square.rank()][square.file()])),
        }
    }
}

/// The first word of `text` that looks like the board of a FEN, right or wrong: several ranks, and an amazon.
pub fn find_layout(text: &str) -> Option<&str> {
    let words = text.split(|mark: char| !mark.is_ascii_alphanumeric() && !"/*".contains(mark));
    let is_rank = |rank: &str| !rank.is_empty() && rank.bytes().all(|byte| b"0123456789Qq*Pp".contains(&byte));
    words.into_iter().find(|word| word.contains('/') && word.contains(['Q', 'q']) && word.split('/').all(is_rank))
}

fn read_rank(text: &str) -> Result<Vec<Content>, FenError> {
    let mut squares = Vec::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        let (content, count) = match first {
            'Q' => (Content::Amazon(Colour::White), 1),
            'q' => (Content::Amazon(Colour::Black), 1),
            '*' | 'p' | 'P' => (Content::Burnt, 1),
            '1'..='9' => (Content::Empty, rest[..digits].parse().unwrap_or(usize::MAX)),
            _ => return Err(FenError::Character(first)),
        };
        if count > MAX_SIDE - squares.len() {
            return Err(FenError::TooLarge);
        }
        squares.resize(squares.len() + count, content);
        rest = &rest[digits.max(1)..];
    }
    if squares.is_empty() { Err(FenError::EmptyRank) } else { Ok(squares) }
}

impl Content {
    /// The letter of FEN, with a dot for an empty square.
    pub(crate) fn symbol(self) -> char {
        match self {
            Content::Empty => '.',
            Content::Burnt => '*',
            Content::Amazon(Colour::White) => 'Q',
            Content::Amazon(Colour::Black) => 'q',
        }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for rank in (0..self.height()).rev() {
            let squares: Vec<Content> =
                (0..self.width()).filter_map(|file| self.content(Square::at(file, rank))).collect();
            for run in squares.chunk_by(|a, b| (*a, *b) == (Content::Empty, Content::Empty)) {
                match run[0] {
                    Content::Empty => write!(formatter, "{}", run.len())?,
                    content => formatter.write_char(content.symbol())?,
                }
            }
            formatter.write_char(if rank > 0 { '/' } else { ' ' })?;
        }
        formatter.write_char(if self.turn() == Colour::White { 'w' } else { 'b' })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::game::arbitrary;

    fn read(text: &str) -> Result<String, FenError> {
        text.parse::<Position>().map(|position| position.to_string())
    }

    #[test]
    fn other_programs_forms_are_read() {
        assert_eq!(read("q2/1*1/2Q b - - 0 1").as_deref(), Ok("q2/1*1/2Q b"));
        assert_eq!(read("q2/pP1/2Q[PPpp] w - - 0 1").as_deref(), Ok("q2/**1/2Q w"));
        assert_eq!(read("  12\tB\r\n").as_deref(), Ok("12 b"));
    }

    #[test]
    fn errors_name_the_cause() {
        assert_eq!(read(""), Err(FenError::EmptyRank));
        assert_eq!(read("3//3 w"), Err(FenError::EmptyRank));
        assert_eq!(read("3/K2 w"), Err(FenError::Character('K')));
        assert_eq!(read("3/4/3 w"), Err(FenError::Ragged { rank: 2, found: 4, expected: 3 }));
        assert_eq!(read("Q25 w"), Err(FenError::TooLarge));
        assert_eq!(read("99999999999999999999999 w"), Err(FenError::TooLarge));
        assert_eq!(read(&format!("{}1 w", "1/".repeat(25))), Err(FenError::TooLarge));
        assert_eq!(read("Q2"), Err(FenError::Turn));
        assert_eq!(read("Q2[] w - - 0 1 ½g1j1"), Err(FenError::HalfTurn));
    }

    #[test]
    fn further_fields_are_ignored_unless_they_hold_moves_or_a_position() {
        assert_eq!(read("q2/Q2 w - - 0 1 id 3fa9c2\t17 # a1-b1/c1").as_deref(), Ok("q2/Q2 w"));
        for moves in ["moves a1b1,b1c1", "- - 0 1 a1-b1/c1", "1. Qb1,c1"] {
            assert_eq!(read(&format!("q2/Q2 w {moves}")), Err(FenError::MovesFollow));
        }
        assert_eq!(read("q2/Q2 w\rq1/Q1 b"), Err(FenError::PositionFollows));
    }

    proptest! {
        #![proptest_config(arbitrary::seeded(256))]

        #[test]
        fn writing_then_reading_keeps_the_position(position in arbitrary::position(MAX_SIDE)) {
            prop_assert_eq!(position.to_string().parse(), Ok(position));
        }
    }
}
