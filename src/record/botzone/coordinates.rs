//! How Botzone writes a move.

use serde::{Deserialize, Serialize};

use crate::game::{Move, Square};

pub const SIDE: usize = 8;

/// A move as the site writes it, counted from 0; or six times -1 for none.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Coordinates {
    x0: i64,
    y0: i64,
    x1: i64,
    y1: i64,
    x2: i64,
    y2: i64,
}

impl Coordinates {
    pub fn of(mv: Option<Move>) -> Coordinates {
        let pair = |square: Square| [square.file() as i64, square.rank() as i64];
        let [[x0, y0], [x1, y1], [x2, y2]] = mv.map_or([[-1; 2]; 3], |mv| mv.squares().map(pair));
        Coordinates { x0, y0, x1, y1, x2, y2 }
    }

    pub fn read(line: &str) -> Option<Coordinates> {
        let words = line.split(|mark: char| mark.is_whitespace() || mark == ',').filter(|word| !word.is_empty());
        let numbers: Vec<i64> = words.map(|word| word.parse().ok()).collect::<Option<_>>()?;
        let [x0, y0, x1, y1, x2, y2] = numbers.try_into().ok()?;
        Some(Coordinates { x0, y0, x1, y1, x2, y2 })
    }

    /// A bot's `response`: an object, or the line of simple mode.
    pub fn from_json(response: &serde_json::Value) -> Option<Coordinates> {
        response.as_str().map_or_else(|| Coordinates::deserialize(response).ok(), Coordinates::read)
    }

    pub fn is_none(self) -> bool {
        self == Coordinates::of(None)
    }

    /// `None` unless all three are squares.
    pub fn to_move(self) -> Option<Move> {
        let square = |x: i64, y: i64| Square::new(x.try_into().ok()?, y.try_into().ok()?);
        Some(Move::new(square(self.x0, self.y0)?, square(self.x1, self.y1)?, square(self.x2, self.y2)?))
    }

    pub fn line(self) -> String {
        [self.x0, self.y0, self.x1, self.y1, self.x2, self.y2].map(|number| number.to_string()).join(" ")
    }
}
