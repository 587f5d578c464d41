//! Numbers from a controller, read within stated limits so that no later sum can overflow.

use std::ops::RangeInclusive;
use std::time::Duration;

/// About 68 years: GTP's largest integer, which some controllers send to mean no limit.
pub const MAX_SECONDS: u64 = i32::MAX as u64;

/// Why a word is not the number that was wanted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NumberError {
    #[error("must be a whole number from {} to {}", .0.start(), .0.end())]
    Whole(RangeInclusive<u64>),
    #[error("must be from 0 to {MAX_SECONDS} seconds")]
    Seconds,
}

pub fn whole(word: &str, range: RangeInclusive<u64>) -> Result<u64, NumberError> {
    word.parse().ok().filter(|number| range.contains(number)).ok_or(NumberError::Whole(range))
}

pub fn seconds(word: &str) -> Result<Duration, NumberError> {
    let seconds = word.parse().ok().filter(|seconds| (0.0..=MAX_SECONDS as f64).contains(seconds));
    seconds.map(|seconds: f64| Duration::from_secs_f64(seconds.abs())).ok_or(NumberError::Seconds)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_finite_times_in_range_are_read() {
        assert_eq!(seconds("1.5"), Ok(Duration::from_millis(1500)));
        assert_eq!(seconds("-0"), Ok(Duration::ZERO));
        for word in ["", "-1", "nan", "inf", "1e99", "2147483648", "ten"] {
            assert_eq!(seconds(word), Err(NumberError::Seconds), "{word}");
        }
    }
}
