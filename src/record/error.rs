//! Why a record cannot be read or written, and the limits on one.

use crate::game::{FenError, IllegalMove, MAX_SIDE};

/// The largest file. 100,000 games with a comment on every move take about a quarter of it.
pub const MAX_FILE_BYTES: usize = 1 << 30;
/// The longest game, and so the longest line.
pub const MAX_GAME_BYTES: usize = 8 << 20;
/// SGF nests once at each move that has a variation, and no game has this many moves.
pub const MAX_DEPTH: usize = 640;

/// Why a file cannot be read.
///
/// ```
/// use otrera::record::{FileError, Source};
///
/// assert!(matches!(Source::open("no such file.sgf"), Err(FileError::Io(_))));
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    /// The system refuses.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// It is over the limit.
    #[error("the file is larger than {} GB", MAX_FILE_BYTES >> 30)]
    TooLarge,
}

/// Why a game cannot be read.
///
/// ```
/// let error = otrera::record::Source::read(&b"1. d1-d2/d2"[..])?.first_game().unwrap_err();
/// assert!(error.to_string().starts_with("game 1, from line 1: move 1"));
/// # Ok::<(), otrera::record::FileError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// One game is bad. Those after it can still be read.
    #[non_exhaustive]
    #[error("game {game}, from line {line}: {problem}")]
    InGame {
        /// Its number in the file, from 1.
        game: usize,
        /// The line on which it begins, from 1.
        line: usize,
        /// What is wrong with it.
        problem: String,
    },
    /// Nothing in the file looks like a game.
    #[error("no game found: expected SGF, a championship record, a Botzone log, a list of moves or a FEN")]
    NoGame,
    /// A game was asked for by a number that the file does not reach.
    #[non_exhaustive]
    #[error("there is no game {game}: the last is game {games}")]
    NoSuchGame {
        /// The number that was asked for.
        game: usize,
        /// How many there are.
        games: usize,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Problem {
    #[error("move {number}, {text:?}, cannot be read: {cause}")]
    Unreadable { number: usize, text: String, cause: String },
    #[error("move {number}, {text:?}, is illegal: {cause}")]
    Illegal { number: usize, text: String, cause: IllegalMove },
    #[error("move {number}, {text:?}, is numbered {found}: moves are missing, repeated or out of order")]
    Misnumbered { number: usize, text: String, found: usize },
    #[error("moves follow the game's closing bracket, at {0:?}")]
    Unbracketed(String),
    #[error("in a variation, {0}")]
    InVariation(Box<Problem>),
    #[error("{0}; if the game starts elsewhere, give it a FEN or a setup, or use `convert --start`")]
    AtGuessedStart(Box<Problem>),
    #[error("the next game begins before this one's closing bracket")]
    Unclosed,
    #[error("the Botzone log cannot be read: {0}")]
    Log(String),
    #[error("the sample cannot be read: {0}")]
    Sample(String),
    #[error("expected {expected} at {found:?}")]
    Syntax { expected: &'static str, found: String },
    #[error("the file ends inside the game: expected {0}")]
    CutShort(&'static str),
    #[error("GM[{0}] is another game; Amazons is GM[18]")]
    OtherGame(String),
    #[error("{0:?} is not a board size: each side must be from 1 to {MAX_SIDE}, or from 4 with no setup")]
    Size(String),
    #[error("{0} is not on the board")]
    SetupPoint(String),
    #[error("{0} sets up squares after the game's first node, which is not supported")]
    LateSetup(String),
    #[error("the starting position cannot be read: {0}")]
    Start(#[from] FenError),
    #[error("the game is longer than {} MB", MAX_GAME_BYTES >> 20)]
    TooLong,
    #[error("variations are nested more than {MAX_DEPTH} deep")]
    TooDeep,
}

impl Problem {
    pub fn unreadable(number: usize, text: &str, cause: impl ToString) -> Problem {
        Problem::Unreadable { number, text: excerpt(text), cause: cause.to_string() }
    }
}

/// As much of a user's text as belongs in a message.
pub fn excerpt(text: &str) -> String {
    text.chars().take(40).collect()
}

/// A name that no fact about a game can have.
///
/// ```
/// assert!(otrera::record::Record::default().set_named_tag("two words", Some("")).is_err());
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} cannot be a tag: a name has only letters, digits and _, and is not FEN")]
pub struct TagError(pub(super) String);

/// Why a format cannot hold a game.
///
/// ```
/// use otrera::game::{Game, Position};
/// use otrera::record::{Format, Record, WriteError};
///
/// let small = Record::from(&Game::new(Position::start(6, 6)?));
/// assert_eq!(small.write(Format::Championship), Err(WriteError::NotStandard));
/// # Ok::<(), otrera::game::SizeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// One side moves twice in a row, at the move of this number.
    #[error("move {0} is out of turn, which only SGF can hold")]
    OutOfTurn(usize),
    /// The game does not begin from the usual position.
    #[error("a championship record holds only games from the standard 10x10 start")]
    NotStandard,
}
