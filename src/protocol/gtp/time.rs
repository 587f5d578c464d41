//! The commands that set and correct the clocks.

use std::time::Duration;

use super::arguments::Arguments;
use super::failure::{Failure, Outcome};
use super::session::Session;
use crate::game::{Clock, Colour, Overtime, TimeControl};

/// Both players' clocks, if the game has any.
#[derive(Default)]
pub struct Clocks {
    control: Option<TimeControl>,
    /// Kept apart from the control, so that the two commands may come in either order.
    increment: Duration,
    /// Under Japanese overtime, `time_left` counts periods instead of moves.
    counts_periods: bool,
    clocks: [Option<Clock>; 2],
}

impl Clocks {
    pub fn of(&mut self, colour: Colour) -> &mut Option<Clock> {
        &mut self.clocks[colour.index()]
    }

    pub fn restart(&mut self) {
        let clock = self.control.map(|control| Clock::start(TimeControl { increment: self.increment, ..control }));
        self.clocks = [clock; 2];
    }

    fn set(&mut self, control: Option<TimeControl>, counts_periods: bool) -> Outcome {
        (self.control, self.counts_periods) = (control, counts_periods);
        self.restart();
        Ok(String::new())
    }
}

fn control(main: Duration, period: Duration, moves: u32) -> TimeControl {
    let overtime = (!period.is_zero() && moves > 0).then_some(Overtime { period, moves });
    TimeControl { main, overtime, ..TimeControl::default() }
}

pub fn time_settings(session: &mut Session, mut arguments: Arguments) -> Outcome {
    let (main, period) = (arguments.seconds("the main time")?, arguments.seconds("the period")?);
    let moves = arguments.count("the number of moves")?;
    arguments.end()?;
    let unlimited = !period.is_zero() && moves == 0;
    session.clocks.set((!unlimited).then(|| control(main, period, moves)), false)
}

pub fn kgs_time_settings(session: &mut Session, mut arguments: Arguments) -> Outcome {
    let system = arguments.word("the time system")?.to_ascii_lowercase();
    let control = match system.as_str() {
        "canadian" => return time_settings(session, arguments),
        "none" => None,
        "absolute" => Some(control(arguments.seconds("the main time")?, Duration::ZERO, 0)),
        // Each move stays within one period, so the spare ones are never needed.
        "byoyomi" => {
            let (main, period) = (arguments.seconds("the main time")?, arguments.seconds("the period")?);
            Some(control(main, period, arguments.count("the number of periods")?.min(1)))
        }
        _ => return Err(Failure::syntax("the time system must be none, absolute, byoyomi or canadian")),
    };
    arguments.end()?;
    session.clocks.set(control, system == "byoyomi")
}

pub fn time_left(session: &mut Session, mut arguments: Arguments) -> Outcome {
    let colour = arguments.colour()?;
    correct(session, colour, arguments)
}

pub fn correct(session: &mut Session, colour: Colour, mut arguments: Arguments) -> Outcome {
    let left = arguments.seconds("the time")?;
    let moves = arguments.count("the number of moves")?;
    arguments.end()?;
    let clocks = &mut session.clocks;
    let moves = if clocks.counts_periods { moves.min(1) } else { moves };
    let unset = Clock::new(Duration::ZERO, clocks.increment);
    clocks.of(colour).get_or_insert(unset).correct(left, moves);
    Ok(String::new())
}

pub fn increment(session: &mut Session, mut arguments: Arguments) -> Outcome {
    let increment = arguments.seconds("the increment")?;
    arguments.end()?;
    session.clocks.increment = increment;
    session.clocks.clocks.iter_mut().flatten().for_each(|clock| clock.set_increment(increment));
    Ok(String::new())
}
