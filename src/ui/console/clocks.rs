//! The two clocks as they are shown and saved.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::engine::Clock;
use crate::game::Colour;

/// With no time limit they start at zero, and so tell the time used. Running out does not end a game: that is for
/// the real clock to say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clocks {
    is_timed: bool,
    /// White's and Black's.
    left_ms: [i64; 2],
    increment_ms: u32,
}

fn millis(time: Duration) -> i64 {
    time.as_millis().try_into().unwrap_or(i64::MAX)
}

impl Clocks {
    pub fn timed(main: Duration, increment: Duration) -> Clocks {
        let increment_ms = increment.as_millis().try_into().unwrap_or(u32::MAX);
        Clocks { is_timed: true, left_ms: [millis(main); 2], increment_ms }
    }

    /// With no colour, or in a game that had no limit, it sets both.
    pub fn set(&mut self, colour: Option<Colour>, left: Duration) {
        match colour.filter(|_| self.is_timed) {
            Some(colour) => self.left_ms[colour.index()] = millis(left),
            None => (self.is_timed, self.left_ms) = (true, [millis(left); 2]),
        }
    }

    #[must_use]
    pub fn after(mut self, colour: Colour, spent: Duration) -> Clocks {
        self.left_ms[colour.index()] = self.left_ms[colour.index()].saturating_sub(millis(spent));
        self
    }

    #[must_use]
    pub fn after_move(mut self, colour: Colour, spent: Duration) -> Clocks {
        self.left_ms[colour.index()] = self.left_ms[colour.index()].saturating_add(self.increment_ms.into());
        self.after(colour, spent)
    }

    pub fn for_engine(self, colour: Colour) -> Option<Clock> {
        let left = Duration::from_millis(self.left_ms[colour.index()].try_into().unwrap_or(0));
        self.is_timed.then(|| Clock::new(left, Duration::from_millis(self.increment_ms.into())))
    }

    /// `29:58`, `-0:03` when overstepped, or `0:12 used`.
    pub fn show(self, colour: Colour) -> String {
        let left = self.left_ms[colour.index()];
        let seconds = if left > 0 { left.unsigned_abs().div_ceil(1000) } else { left.unsigned_abs() / 1000 };
        let time = format!("{}:{:02}", seconds / 60, seconds % 60);
        match self.is_timed {
            true => format!("{}{time}", if left <= -1000 { "-" } else { "" }),
            false => format!("{time} used"),
        }
    }
}
