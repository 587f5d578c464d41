//! Starting positions.

use super::{Colour, Content, MAX_SIDE, Position, Square};

/// On a smaller side, two of the eight amazons would share a square.
const MIN_SIDE: usize = 4;

/// A board of that size has no standard start.
///
/// ```
/// use otrera::game::Position;
///
/// assert!(Position::start(26, 26).is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("each side must be from {MIN_SIDE} to {MAX_SIDE}")]
#[non_exhaustive]
pub struct SizeError;

impl Position {
    /// The standard start, with four amazons a side a third of the way along the edges.
    pub fn start(width: usize, height: usize) -> Result<Position, SizeError> {
        if ![width, height].iter().all(|side| (MIN_SIDE..=MAX_SIDE).contains(side)) {
            return Err(SizeError);
        }
        Ok(standard(width, height))
    }

    /// The start that is called `cross`, or by a size such as `8` or `6x5`. Other text names none.
    pub(crate) fn named(name: &str) -> Option<Result<Position, SizeError>> {
        if name.eq_ignore_ascii_case("cross") {
            return Some(Ok(Position::cross()));
        }
        let (width, height) = name.split_once(['x', 'X', '×']).unwrap_or((name, name));
        Some(Position::start(width.trim().parse().ok()?, height.trim().parse().ok()?))
    }

    /// Little Golem's other 10x10 start, with White on the top and bottom edges and Black on the sides.
    pub fn cross() -> Position {
        let start = Position::default();
        Position::from_fn(10, 10, Colour::White, |square| match start.content(square) {
            Some(Content::Amazon(_)) if matches!(square.rank(), 0 | 9) => Content::Amazon(Colour::White),
            Some(Content::Amazon(_)) => Content::Amazon(Colour::Black),
            _ => Content::Empty,
        })
    }
}

impl Default for Position {
    /// The standard 10x10 start.
    fn default() -> Position {
        standard(10, 10)
    }
}

fn standard(width: usize, height: usize) -> Position {
    let (inset_file, inset_rank) = ((width - 1) / 3, (height - 1) / 3);
    Position::from_fn(width, height, Colour::White, |square: Square| {
        let from_side = square.file().min(width - 1 - square.file());
        let from_end = square.rank().min(height - 1 - square.rank());
        if (from_side, from_end) == (inset_file, 0) || (from_side, from_end) == (0, inset_rank) {
            Content::Amazon(if from_end == square.rank() { Colour::White } else { Colour::Black })
        } else {
            Content::Empty
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_starts_are_the_usual_ones() {
        assert_eq!(Position::default().to_string(), "3q2q3/10/10/q8q/10/10/Q8Q/10/10/3Q2Q3 w");
        assert_eq!(Position::cross().to_string(), "3Q2Q3/10/10/q8q/10/10/q8q/10/10/3Q2Q3 w");
        assert_eq!(Position::start(8, 8).unwrap().to_string(), "2q2q2/8/q6q/8/8/Q6Q/8/2Q2Q2 w");
        assert_eq!(Position::start(7, 4).unwrap().to_string(), "2q1q2/q5q/Q5Q/2Q1Q2 w");
    }

    #[test]
    fn sizes_without_a_start_are_refused() {
        for (width, height) in [(0, 0), (3, 10), (10, 26)] {
            assert_eq!(Position::start(width, height), Err(SizeError));
        }
    }
}
