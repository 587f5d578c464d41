//! The flags for what a tournament's host does not tell an engine: the clock, and the names for the record.

use std::path::{self, PathBuf};
use std::time::Duration;

use crate::record::Scoresheet;
use crate::sys::number;

#[derive(Clone, Default, clap::Args)]
#[command(next_help_heading = "For `play` and SAU")]
pub struct GameFlags {
    /// Each side's time for the game, and any increment in seconds: 30:00, 15m or 5m+3
    #[arg(long, value_name = "TIME", value_parser = clock)]
    pub clock: Option<(Duration, Duration)>,
    /// Keep the record in a .sgf file, or in the Chinese championship's .txt; no earlier game is replaced
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Our name, for the record [default: Otrera]
    #[arg(long, value_name = "TEXT")]
    name: Option<String>,
    /// The opponent's name
    #[arg(long, value_name = "TEXT")]
    opponent: Option<String>,
    /// The tournament's name
    #[arg(long, value_name = "TEXT")]
    event: Option<String>,
    /// Where it is held
    #[arg(long, value_name = "TEXT")]
    place: Option<String>,
}

fn clock(text: &str) -> Result<(Duration, Duration), String> {
    let (main, increment) = text.split_once('+').unwrap_or((text, "0"));
    let increment = number::seconds(increment.trim()).or_else(|error| number::clock_time(increment).or(Err(error)));
    Ok((
        number::clock_time(main).map_err(|error| error.to_string())?,
        increment.map_err(|error| format!("the increment {error}"))?,
    ))
}

impl GameFlags {
    /// `sheet` with what these flags give.
    pub fn fill(&self, sheet: Scoresheet) -> Scoresheet {
        let GameFlags { clock: _, record, name, opponent, event, place } = self.clone();
        Scoresheet {
            // A game may be resumed from another folder.
            path: record.map(|path| path::absolute(&path).unwrap_or(path)).or(sheet.path),
            name: name.or(sheet.name),
            opponent: opponent.or(sheet.opponent),
            event: event.or(sheet.event),
            place: place.or(sheet.place),
            date: sheet.date,
        }
    }
}
