//! What people want to know of a position, as opposed to what the search maximises.

use super::calibration::{Calibration, MAX_LOGIT};
use super::score::Score;
use crate::eval::MOVE_VALUE;
use crate::solver::MarginBounds;

/// How the game is expected to end for the side to move, between players like those of the networks' training.
///
/// ```
/// # use otrera::engine::{Engine, Limits, Options};
/// # use otrera::game::Position;
/// # let mut engine = Engine::new(Options::default())?;
/// # let limits = Limits::depth(2);
/// let forecast = engine.search(&Position::default(), limits).forecast.expect("the networks serve 10x10");
/// assert!((0.2..0.8).contains(&forecast.win_probability()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Forecast {
    /// In hundredths. It is at its limit only if the result is proved.
    logit: i32,
    margin: i32,
    bounds: MarginBounds,
    is_separated: bool,
}

impl Forecast {
    /// What to report of a move, from the search's score and the solver's bounds. An unproved result has a forecast only
    /// with a `calibration`. Both parts of a forecast rise with the score, so lines in order of score agree in all.
    pub(super) fn of(
        searched: Score,
        bounds: MarginBounds,
        is_separated: bool,
        calibration: Option<Calibration>,
    ) -> (Score, Option<Forecast>) {
        let bounds = bounds.and(MarginBounds::of_result(searched.proved_win()));
        let (logit, margin) = match (searched.estimate_only(), calibration) {
            (Some(value), Some(calibration)) => (calibration.logit(value), calibration.margin(value)),
            _ => (if searched > Score(0) { MAX_LOGIT } else { -MAX_LOGIT }, searched.value()),
        };
        let unit = f64::from(MOVE_VALUE);
        let margin = (bounds.shown(is_separated).confine(f64::from(margin) / unit) * unit).round() as i32;
        match bounds.proved_win() {
            Some(is_win) => {
                let logit = if is_win { i32::MAX } else { i32::MIN };
                (Score::proved(is_win, margin.abs()), Some(Forecast { logit, margin, bounds, is_separated }))
            }
            None => (searched, calibration.map(|_| Forecast { logit, margin, bounds, is_separated })),
        }
    }

    pub(crate) fn bounds(self) -> MarginBounds {
        self.bounds
    }

    pub(crate) fn is_separated(self) -> bool {
        self.is_separated
    }

    /// From 0 to 1, and either only if the result is proved.
    pub fn win_probability(self) -> f64 {
        1.0 / (1.0 + (-f64::from(self.logit) / 100.0).exp())
    }

    /// The moves by which the side to move is expected to win; negative for a loss.
    pub fn margin(self) -> f64 {
        f64::from(self.margin) / f64::from(MOVE_VALUE)
    }
}
