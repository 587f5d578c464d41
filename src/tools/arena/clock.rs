//! The time that an engine is given, and the referee's record of it.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::sys::number;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pace {
    PerMove { ms: u64 },
    PerGame { main_ms: u64, increment_ms: u64 },
}

impl Pace {
    pub fn per_move(text: &str) -> Result<Pace, String> {
        let ms = number::whole(text, 1..=1000 * number::MAX_SECONDS).map_err(|error| error.to_string())?;
        Ok(Pace::PerMove { ms })
    }

    /// Reads `SECONDS+INCREMENT`, or `SECONDS` alone.
    pub fn per_game(text: &str) -> Result<Pace, String> {
        let (main, increment) = text.split_once('+').unwrap_or((text, "0"));
        let ms = |word: &str| number::seconds(word.trim()).map(|time| (time.as_secs_f64() * 1e3).round() as u64);
        match (ms(main), ms(increment)) {
            (Ok(main_ms @ 1..), Ok(increment_ms)) => Ok(Pace::PerGame { main_ms, increment_ms }),
            _ => Err("must be SECONDS+INCREMENT with some seconds, as in 10+0.1".to_owned()),
        }
    }
}

/// Milliseconds as seconds, with decimals only if they are needed.
pub struct Seconds(pub u64);

impl fmt::Display for Seconds {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.0 as f64 / 1e3).fmt(formatter)
    }
}

/// One side's clock in one game.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    pub pace: Option<Pace>,
    grace: Duration,
    earned: Duration,
    spent: Duration,
}

impl Clock {
    pub fn start(pace: Option<Pace>, grace: Duration) -> Clock {
        let earned = match pace {
            Some(Pace::PerMove { ms } | Pace::PerGame { main_ms: ms, .. }) => Duration::from_millis(ms),
            None => Duration::ZERO,
        };
        Clock { pace, grace, earned, spent: Duration::ZERO }
    }

    /// What the engine is told that it has.
    pub fn left_ms(&self) -> u64 {
        self.earned.saturating_sub(self.spent).as_millis() as u64
    }

    /// How long the next move may take. On a game's clock, the grace is given once and not for each move.
    pub fn allowance(&self) -> Option<Duration> {
        self.pace.map(|_| (self.earned + self.grace).saturating_sub(self.spent))
    }

    pub fn charge(&mut self, time: Duration) {
        if let Some(Pace::PerGame { increment_ms, .. }) = self.pace {
            self.spent += time;
            self.earned += Duration::from_millis(increment_ms);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn grace_that_was_used_on_a_game_clock_is_gone() {
        let millis = Duration::from_millis;
        for (pace, left, allowed) in [(Pace::per_game("1+0.01"), 0, 50), (Pace::per_move("1000"), 1000, 1100)] {
            let mut clock = Clock::start(pace.ok(), millis(100));
            clock.charge(millis(1060));
            assert_eq!((clock.left_ms(), clock.allowance()), (left, Some(millis(allowed))));
        }
    }
}
