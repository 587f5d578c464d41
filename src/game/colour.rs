//! The two sides.

use std::fmt;
use std::ops::Not;

/// A side. White moves first, from the bottom; `!colour` is the opponent.
///
/// ```
/// use otrera::game::Colour;
///
/// assert_eq!((!Colour::White).to_string(), "black");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Colour {
    /// The first player.
    White,
    /// The second player.
    Black,
}

crate::sys::stored_as_text!(Colour, |name: &str| Colour::from_name(name).ok_or("a colour is white or black"));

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
        if self == Colour::White { Colour::Black } else { Colour::White }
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
