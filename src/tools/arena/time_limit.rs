//! The time that an engine is given.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::game::{Clock, Overtime, TimeControl};
use crate::sys::number;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TimeLimit {
    PerMove { ms: u64 },
    PerGame { main_ms: u64, increment_ms: u64 },
}

impl TimeLimit {
    pub fn clock(self) -> Clock {
        let time = Duration::from_millis;
        match self {
            TimeLimit::PerMove { ms } => Clock::start(TimeControl {
                overtime: Some(Overtime { period: time(ms), moves: 1 }),
                ..TimeControl::default()
            }),
            TimeLimit::PerGame { main_ms, increment_ms } => Clock::new(time(main_ms), time(increment_ms)),
        }
    }

    pub fn per_move(text: &str) -> Result<TimeLimit, String> {
        let ms = number::whole(text, 1..=1000 * number::MAX_SECONDS).map_err(|error| error.to_string())?;
        Ok(TimeLimit::PerMove { ms })
    }

    /// Reads `SECONDS+INCREMENT`, or `SECONDS` alone.
    pub fn per_game(text: &str) -> Result<TimeLimit, String> {
        let (main, increment) = text.split_once('+').unwrap_or((text, "0"));
        let ms = |word: &str| number::seconds(word.trim()).map(|time| (time.as_secs_f64() * 1e3).round() as u64);
        match (ms(main), ms(increment)) {
            (Ok(main_ms @ 1..), Ok(increment_ms)) => Ok(TimeLimit::PerGame { main_ms, increment_ms }),
            _ => Err("must be SECONDS+INCREMENT with some seconds, as in 10+0.1".to_owned()),
        }
    }
}

/// Milliseconds as seconds, with decimals only if they are needed.
#[derive(derive_more::Display)]
#[display("{}", *_0 as f64 / 1e3)]
pub struct Seconds(pub u64);

/// The milliseconds on a clock that is for a whole game, and `None` for one that is for each move.
pub fn game_time_ms(clock: Clock) -> Option<u64> {
    clock.control().overtime.is_none().then(|| clock.left().as_millis() as u64)
}

/// How long the next move may take. On a game's clock, the grace is given once and not for each move.
pub fn allowance(clock: Clock, grace: Duration) -> Duration {
    (clock.left() + grace).saturating_sub(clock.overstep())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn grace_that_was_used_on_a_game_clock_is_gone() {
        let millis = Duration::from_millis;
        for (time_limit, left, allowed) in
            [(TimeLimit::per_game("1+0.01"), 0, 50), (TimeLimit::per_move("1000"), 1000, 1100)]
        {
            let mut clock = time_limit.unwrap().clock();
            clock.charge(millis(1060));
            assert_eq!((clock.left().as_millis(), allowance(clock, millis(100))), (left, millis(allowed)));
        }
    }
}
