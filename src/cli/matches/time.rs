//! The flags that say how long engines may take.

use std::time::Duration;

use crate::sys::number;
use crate::tools::arena::{EngineSpec, MatchSettings, Openings, TimeLimit};

#[derive(clap::Args)]
pub struct TimeFlags {
    /// Time for each move
    #[arg(long, value_name = "MS", value_parser = TimeLimit::per_move, help_heading = "Time")]
    movetime: Option<TimeLimit>,
    /// Time for each side's game, and added after each move
    #[arg(long, value_name = "SECONDS+INC", value_parser = TimeLimit::per_game, conflicts_with = "movetime", help_heading = "Time")]
    tc: Option<TimeLimit>,
    /// How far a move, or with --tc a game, may run over
    #[arg(long, value_name = "MS", default_value_t = 250, help_heading = "Time")]
    grace: u32,
    /// Longest wait for an answer that is not a move; a move with no clock gets six times this
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = timeout, help_heading = "Time")]
    timeout: Duration,
}

fn timeout(text: &str) -> Result<Duration, String> {
    let time = number::seconds(text).map_err(|error| error.to_string())?;
    if time.as_millis() == 0 { Err("must be more than 0".to_owned()) } else { Ok(time) }
}

impl TimeFlags {
    pub fn limit(&self) -> Option<TimeLimit> {
        self.movetime.or(self.tc)
    }

    /// For a plain match with these times.
    pub fn settings(&self, engines: Vec<EngineSpec>, openings: Openings) -> MatchSettings {
        let (time, grace_ms, timeout_ms) = (self.limit(), self.grace.into(), self.timeout.as_millis() as u64);
        MatchSettings { engines, gauntlet: false, openings, time, grace_ms, timeout_ms, play_out: false, sprt: None }
    }
}
