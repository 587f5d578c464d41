//! Who won a game, and how.

use std::fmt;
use std::str::FromStr;

use super::Colour;

/// The result of a game. Amazons has no draws. It is read and written as in SGF.
///
/// ```
/// use otrera::game::{Colour, GameResult, Victory};
///
/// assert_eq!("W+7".parse(), Ok(GameResult::new(Colour::White, Victory::Margin(7))));
/// assert_eq!(GameResult::new(Colour::Black, Victory::Resignation).to_string(), "B+R");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct GameResult {
    /// The side that won.
    pub winner: Colour,
    /// How it won.
    pub victory: Victory,
}

/// How a game was won.
///
/// ```
/// use otrera::game::{GameResult, Victory};
///
/// assert_eq!("B+Time".parse::<GameResult>()?.victory, Victory::Time);
/// assert_eq!("B+".parse::<GameResult>()?.victory, Victory::AtLeast(0));
/// # Ok::<(), otrera::game::ResultError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Victory {
    /// The winner has exactly this many moves more than the loser: `W+7`.
    Margin(u32),
    /// The margin is not known, but is at least this. It is written `W+`, which reads back as `AtLeast(0)`.
    AtLeast(u32),
    /// The loser resigned: `W+R`.
    Resignation,
    /// The loser ran out of time: `W+T`.
    Time,
    /// The loser broke a rule or crashed: `W+F`.
    Forfeit,
}

/// Why text is not a result.
///
/// ```
/// assert!("1/2-1/2".parse::<otrera::game::GameResult>().unwrap_err().to_string().starts_with("a result is"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a result is W+ or B+, followed by a margin, R, T, F or nothing")]
#[non_exhaustive]
pub struct ResultError;

crate::sys::stored_as_text!(GameResult);

impl GameResult {
    /// A win for `winner`.
    pub const fn new(winner: Colour, victory: Victory) -> GameResult {
        GameResult { winner, victory }
    }

    /// A win of which nothing more is known.
    pub(crate) const fn win(winner: Colour) -> GameResult {
        GameResult::new(winner, Victory::AtLeast(0))
    }

    pub(crate) fn resignation_by(loser: Colour) -> GameResult {
        GameResult::new(!loser, Victory::Resignation)
    }

    /// The margin that the winner is sure of.
    pub(crate) fn margin(self) -> u32 {
        if let Victory::Margin(moves) | Victory::AtLeast(moves) = self.victory { moves } else { 0 }
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let how = match self.victory {
            Victory::Margin(moves) => &moves.to_string(),
            Victory::AtLeast(_) => "",
            Victory::Resignation => "R",
            Victory::Time => "T",
            Victory::Forfeit => "F",
        };
        formatter.pad(&format!("{}+{how}", self.winner.letter()))
    }
}

impl FromStr for GameResult {
    type Err = ResultError;

    fn from_str(text: &str) -> Result<GameResult, ResultError> {
        let (side, how) = text.split_once('+').ok_or(ResultError)?;
        let victory = match how.trim().to_ascii_lowercase().as_str() {
            "" => Victory::AtLeast(0),
            "r" | "resign" => Victory::Resignation,
            "t" | "time" => Victory::Time,
            "f" | "forfeit" => Victory::Forfeit,
            margin => Victory::Margin(margin.parse().map_err(|_| ResultError)?),
        };
        Ok(GameResult::new(Colour::from_name(side.trim()).ok_or(ResultError)?, victory))
    }
}
