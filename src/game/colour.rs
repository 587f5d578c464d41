//! The two sides.

use std::fmt;
use std::ops::Not;

/// A side. White moves first, from the bottom; `!colour` is the opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Colour {
    /// The first player.
    White,
    /// The second player.
    Black,
}

impl Colour {
    /// Reads `white`, `black`, `w` or `b`, in either case.
    pub(crate) fn from_name(name: &str) -> Option<Colour> {
        match name.to_ascii_lowercase().as_str() {
            "w" | "white" => Some(Colour::White),
            "b" | "black" => Some(Colour::Black),
            _ => None,
        }
    }

    /// `W` or `B`, as in results and SGF.
    pub(crate) fn letter(self) -> char {
        if self == Colour::White { 'W' } else { 'B' }
    }

    /// 0 for White and 1 for Black.
    pub(crate) fn index(self) -> usize {
        self as usize
    }
}

impl Not for Colour {
    type Output = Colour;

    fn not(self) -> Colour {
        match self {
            Colour::White => Colour::Black,
            Colour::Black => Colour::White,
        }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Colour::White => "white",
            Colour::Black => "black",
        })
    }
}
