//! One player's clock. The engine, the console and the match runner all keep time with it.

use std::time::Duration;

/// How far a report in whole seconds may be above the truth, since some controllers round to the nearest.
const ROUNDING: Duration = Duration::from_millis(500);

/// Canadian overtime: `moves` in each `period`. Time per move is a period of one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Overtime {
    pub period: Duration,
    /// At least 1.
    pub moves: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TimeControl {
    pub main: Duration,
    /// Added to the main time after each move.
    pub increment: Duration,
    pub overtime: Option<Overtime>,
}

/// A player's time under a time control.
///
/// ```
/// use std::time::Duration;
/// use otrera::engine::{Clock, Engine, Limits, Options};
///
/// let mut limits = Limits::default();
/// limits.clock = Some(Clock::new(Duration::from_secs(1), Duration::from_millis(10)));
/// assert!(Engine::new(Options::default())?.search(&Default::default(), limits).best().is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    control: TimeControl,
    left: Duration,
    /// The time used beyond what the player had. Increments repay it first.
    overstep: Duration,
    /// The moves still due in this period of overtime, or 0 during the main time.
    moves_due: u32,
}

impl Clock {
    /// A clock with `left` on it, which gains `increment` after each move.
    pub fn new(left: Duration, increment: Duration) -> Clock {
        Clock::start(TimeControl { main: left, increment, overtime: None })
    }

    pub(crate) fn start(control: TimeControl) -> Clock {
        let mut clock = Clock { control, left: control.main, overstep: Duration::ZERO, moves_due: 0 };
        if control.main.is_zero() {
            clock.begin_period();
        }
        clock
    }

    /// The same time, which has to last for only `moves` more.
    pub(crate) fn for_moves(self, moves: u32) -> Clock {
        Clock { moves_due: moves, ..self }
    }

    pub(crate) fn control(&self) -> TimeControl {
        self.control
    }

    pub(crate) fn left(&self) -> Duration {
        self.left
    }

    pub(crate) fn overstep(&self) -> Duration {
        self.overstep
    }

    pub(crate) fn moves_due(&self) -> u32 {
        self.moves_due
    }

    pub(crate) fn set_increment(&mut self, increment: Duration) {
        self.control.increment = increment;
    }

    /// Lets the clock run for `time`, with no move made.
    pub(crate) fn run(&mut self, time: Duration) {
        let used = self.overstep.saturating_add(time);
        (self.left, self.overstep) = (self.left.saturating_sub(used), used.saturating_sub(self.left));
    }

    /// Accounts for one move.
    pub(crate) fn charge(&mut self, mut spent: Duration) {
        if self.moves_due == 0 && spent >= self.left && self.control.overtime.is_some() {
            spent -= self.left;
            self.begin_period();
        }
        if self.moves_due == 0 || self.control.overtime.is_none() {
            self.left = self.left.saturating_add(self.control.increment);
        }
        self.run(spent);
        match self.moves_due {
            1 if self.control.overtime.is_some() => self.begin_period(),
            0 | 1 => {}
            _ => self.moves_due -= 1,
        }
    }

    /// Sets the time that the controller reports. Whole seconds may have been rounded up, so our own figure is kept if
    /// it rounds to them, and otherwise the least time that does is assumed.
    pub(crate) fn correct(&mut self, reported: Duration, moves_due: u32) {
        let least = reported.saturating_sub(ROUNDING);
        let ours_is_plausible = moves_due == self.moves_due && (least..reported + ROUNDING).contains(&self.left);
        self.left = match (reported.subsec_nanos(), ours_is_plausible) {
            (1.., _) => reported,
            (0, true) => self.left.min(reported),
            (0, false) => least,
        };
        (self.overstep, self.moves_due) = (Duration::ZERO, moves_due);
    }

    fn begin_period(&mut self) {
        if let Some(overtime) = self.control.overtime {
            (self.left, self.overstep, self.moves_due) = (overtime.period, Duration::ZERO, overtime.moves);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn millis(count: u64) -> Duration {
        Duration::from_millis(count)
    }

    #[test]
    fn the_move_that_ends_the_main_time_is_the_first_of_a_period() {
        let overtime = Some(Overtime { period: millis(10_000), moves: 2 });
        let mut clock = Clock::start(TimeControl { main: millis(1000), overtime, ..TimeControl::default() });
        clock.charge(millis(3000));
        assert_eq!((clock.left(), clock.moves_due()), (millis(8000), 1));
        clock.charge(millis(3000));
        assert_eq!((clock.left(), clock.moves_due()), (millis(10_000), 2));
    }

    #[test]
    fn an_overstep_is_repaid_from_later_increments() {
        let mut clock = Clock::new(millis(100), millis(50));
        clock.charge(millis(220));
        assert_eq!((clock.left(), clock.overstep()), (millis(0), millis(70)));
        clock.charge(millis(0));
        clock.charge(millis(10));
        assert_eq!((clock.left(), clock.overstep()), (millis(20), millis(0)));
    }

    #[test]
    fn whole_seconds_are_distrusted_and_decimals_believed() {
        for (ours, reported, believed) in
            [(4700, 5000, 4700), (5300, 5000, 5000), (9000, 5000, 4500), (1000, 5000, 4500), (9000, 5250, 5250)]
        {
            let mut clock = Clock::new(millis(ours), Duration::ZERO);
            clock.correct(millis(reported), 0);
            assert_eq!(clock.left(), millis(believed));
        }
    }
}
