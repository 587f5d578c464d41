//! A position of any size, which checks the moves played on it.

use super::{Board, Colour, Direction, Move, Narrow, Square, SquareSet, Wide};

/// A rectangle of up to 25x25 with any number of amazons, and the side to move.
///
/// It is read from and written as FEN, with `Q` for White, `q` for Black and `*` for a burnt square.
///
/// ```
/// use otrera::game::Position;
///
/// let start = Position::default();
/// assert_eq!(start.legal_moves().len(), 2176);
/// assert_eq!(start.to_string().parse::<Position>()?, start);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, derive_more::Debug)]
#[debug("{self}")]
pub struct Position {
    width: usize,
    height: usize,
    turn: Colour,
    board: Board<Wide>,
}

/// What is on a square.
///
/// ```
/// use otrera::game::{Colour, Content, Position};
///
/// assert_eq!(Position::default().content("d1".parse()?), Some(Content::Amazon(Colour::White)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// Nothing.
    Empty,
    /// An arrow.
    Burnt,
    /// An amazon.
    Amazon(Colour),
}

/// Why a position refuses a move.
///
/// ```
/// use otrera::game::{IllegalMove, Position};
///
/// assert_eq!(Position::default().play("d1-h1/h2".parse()?), Err(IllegalMove::Occupied("g1".parse()?)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// One of its squares is beyond this board.
    #[error("{0} is off the board")]
    OffBoard(Square),
    /// The side to move has no amazon on its first square.
    #[error("{1} has no amazon on {0}")]
    NoAmazon(Square, Colour),
    /// The amazon or the arrow stays where it is.
    #[error("both the amazon and its arrow must leave {0}")]
    Stationary(Square),
    /// The amazon or the arrow does not move as a queen.
    #[error("{0} to {1} is not a straight line")]
    NotInLine(Square, Square),
    /// The amazon or the arrow meets a burnt square.
    #[error("{0} is burnt")]
    Burnt(Square),
    /// The amazon or the arrow meets an amazon.
    #[error("{0} is occupied")]
    Occupied(Square),
    /// The [`Game`](super::Game) has been ended.
    #[error("the game is over")]
    GameOver,
}

/// Evaluates an expression with the position's board in the fastest set that holds it.
macro_rules! on_board {
    ($position:expr, |$board:ident| $body:expr) => {
        match $position.narrow_board() {
            Some($board) => $body,
            None => {
                let $board = $position.board();
                $body
            }
        }
    };
}
pub(crate) use on_board;

crate::sys::stored_as_text!(Position);

impl Position {
    /// Both sides must be from 1 to [`super::MAX_SIDE`].
    pub(crate) fn from_fn(width: usize, height: usize, turn: Colour, content: impl Fn(Square) -> Content) -> Position {
        let set = |wanted| Wide::from_squares(rectangle(width, height).filter(|&square| content(square) == wanted));
        let board =
            Board { empty: set(Content::Empty), own: set(Content::Amazon(turn)), enemy: set(Content::Amazon(!turn)) };
        Position { width, height, turn, board }
    }

    /// The number of files.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of ranks.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The number of squares, burnt or not.
    pub(crate) fn area(&self) -> usize {
        self.width * self.height
    }

    /// The side to move.
    pub fn turn(&self) -> Colour {
        self.turn
    }

    /// The same squares with `turn` to move.
    #[must_use]
    pub fn with_turn(&self, turn: Colour) -> Position {
        let board = if turn == self.turn { self.board } else { self.board.pass() };
        Position { turn, board, ..*self }
    }

    /// The same game under other names: each army, and the turn, has the other colour.
    pub(crate) fn with_colours_swapped(&self) -> Position {
        Position { turn: !self.turn, ..*self }
    }

    /// What is on a square, or `None` off the board.
    pub fn content(&self, square: Square) -> Option<Content> {
        if square.file() >= self.width || square.rank() >= self.height {
            None
        } else if self.board.empty.contains(square) {
            Some(Content::Empty)
        } else if self.board.own.contains(square) {
            Some(Content::Amazon(self.turn))
        } else if self.board.enemy.contains(square) {
            Some(Content::Amazon(!self.turn))
        } else {
            Some(Content::Burnt)
        }
    }

    /// Every legal move, in ascending order.
    pub fn legal_moves(&self) -> Vec<Move> {
        on_board!(self, |board| board.moves().collect())
    }

    /// Whether the side to move has a move. If not, it has lost.
    pub fn can_move(&self) -> bool {
        self.board.can_move()
    }

    /// The position after a move by the side to move.
    pub fn play(&self, mv: Move) -> Result<Position, IllegalMove> {
        if let Some(square) = [mv.from(), mv.to(), mv.arrow()].into_iter().find(|&s| self.content(s).is_none()) {
            return Err(IllegalMove::OffBoard(square));
        }
        if !self.board.own.contains(mv.from()) {
            return Err(IllegalMove::NoAmazon(mv.from(), self.turn));
        }
        self.check_path(mv.from(), mv.to(), mv.from())?;
        self.check_path(mv.to(), mv.arrow(), mv.from())?;
        Ok(Position { turn: !self.turn, board: self.board.play(mv), ..*self })
    }

    fn check_path(&self, from: Square, to: Square, vacated: Square) -> Result<(), IllegalMove> {
        if from == to {
            return Err(IllegalMove::Stationary(from));
        }
        let direction = Direction::between(from, to).ok_or(IllegalMove::NotInLine(from, to))?;
        let mut square = from;
        while square != to
            && let Some(next) = square.next(direction)
        {
            square = next;
            match self.content(square) {
                Some(Content::Burnt) => return Err(IllegalMove::Burnt(square)),
                Some(Content::Amazon(_)) if square != vacated => return Err(IllegalMove::Occupied(square)),
                _ => {}
            }
        }
        Ok(())
    }

    pub(crate) fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        rectangle(self.width, self.height)
    }

    pub(crate) fn board(&self) -> Board<Wide> {
        self.board
    }

    /// The same size and side to move, with other squares.
    pub(crate) fn with_board<S: SquareSet>(&self, board: &Board<S>) -> Position {
        Position { board: board.convert(), ..*self }
    }

    pub(crate) fn narrow_board(&self) -> Option<Board<Narrow>> {
        (self.width.max(self.height) <= Narrow::SIDE).then(|| self.board.convert())
    }
}

fn rectangle(width: usize, height: usize) -> impl Iterator<Item = Square> {
    (0..height).flat_map(move |rank| (0..width).map(move |file| Square::at(file, rank)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refusal_names_the_first_obstacle() {
        let position: Position = "q3/4/*3/Q1Q1 w".parse().unwrap();
        let refusal = |text: &str| position.play(text.parse().unwrap()).unwrap_err().to_string();
        assert_eq!(refusal("a1-b1/e1"), "e1 is off the board");
        assert_eq!(refusal("a4-b4/a4"), "white has no amazon on a4");
        assert_eq!(refusal("a1-b1/b1"), "both the amazon and its arrow must leave b1");
        assert_eq!(refusal("a1-b3/b4"), "a1 to b3 is not a straight line");
        assert_eq!(refusal("a1-a3/b3"), "a2 is burnt");
        assert_eq!(refusal("a1-b1/d1"), "c1 is occupied");
    }

    #[test]
    fn an_arrow_flies_through_the_square_just_left() {
        let position: Position = "1Q1 w".parse().unwrap();
        assert_eq!(position.play("b1-c1/a1".parse().unwrap()).unwrap().to_string(), "*1Q b");
    }
}
