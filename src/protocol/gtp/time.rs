//! The commands that set and correct the clocks.

use std::time::Duration;

use super::arguments::Arguments;
use super::failure::{Failure, Reply};
use super::session::Session;
use crate::game::{Clock, Colour, Overtime, TimeControl};
use crate::sys::number;

fn set(session: &mut Session, control: Option<TimeControl>, counts_periods: bool) -> Reply {
    (session.time.control, session.time.counts_periods) = (control, counts_periods);
    session.restart_clocks();
    Ok(String::new())
}

fn control(main: Duration, period: Duration, moves: u32) -> TimeControl {
    let overtime = (!period.is_zero() && moves > 0).then_some(Overtime { period, moves });
    TimeControl { main, overtime, ..TimeControl::default() }
}

pub fn time_settings(session: &mut Session, mut arguments: Arguments) -> Reply {
    let (main, period) = (arguments.seconds("the main time")?, arguments.seconds("the period")?);
    let moves = arguments.count("the number of moves")?;
    arguments.end()?;
    let unlimited = !period.is_zero() && moves == 0;
    set(session, (!unlimited).then(|| control(main, period, moves)), false)
}

pub fn kgs_time_settings(session: &mut Session, mut arguments: Arguments) -> Reply {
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
    set(session, control, system == "byoyomi")
}

pub fn time_left(session: &mut Session, mut arguments: Arguments) -> Reply {
    let colour = arguments.colour()?;
    correct(session, colour, arguments)
}

pub fn correct(session: &mut Session, colour: Colour, mut arguments: Arguments) -> Reply {
    let left = arguments.read("the time", number::seconds_left)?;
    let moves = arguments.count("the number of moves")?;
    arguments.end()?;

    let moves = if session.time.counts_periods { moves.min(1) } else { moves };
    let unset = Clock::new(Duration::ZERO, session.time.increment);
    session.player.clocks[colour.index()].get_or_insert(unset).correct(left, moves);
    Ok(String::new())
}

pub fn increment(session: &mut Session, mut arguments: Arguments) -> Reply {
    let increment = arguments.seconds("the increment")?;
    arguments.end()?;
    session.time.increment = increment;
    session.player.clocks.iter_mut().flatten().for_each(|clock| clock.set_increment(increment));
    Ok(String::new())
}
