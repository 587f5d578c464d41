//! The commands that load and save games.

use std::fmt::Display;
use std::num::NonZero;
use std::path::Path;

use super::arguments::Arguments;
use super::failure::{Failure, Reply};
use super::session::Session;
use crate::record::{Record, Source, sgf};
use crate::sys::store;

/// GTP has no quoting, so a file's name is all of the line but a first `--game N` and a final number.
pub fn loadsgf(session: &mut Session, mut arguments: Arguments) -> Reply {
    let read_game = |word: &str| word.parse().map_err(|_| "must be a number from 1");
    let game = if arguments.skip("--game") { arguments.read("the game", read_game)? } else { NonZero::<usize>::MIN };
    let text = arguments.rest();
    let numbered = text.rsplit_once(char::is_whitespace).and_then(|(name, word)| Some((name, word.parse().ok()?)));
    let (name, before) = numbered.unwrap_or((text, usize::MAX));
    if name.is_empty() || before == 0 {
        return Err(Failure::syntax("give a file, and optionally the number of a move, from 1"));
    }
    let name = name.trim_end();
    let cannot_load = |error: &dyn Display| Failure::CannotLoad(format!("{name}: {error}"));
    let source = Source::open(Path::new(name)).map_err(|error| cannot_load(&error))?;
    let parsed = source.game(game, None).map_err(|error| cannot_load(&error))?;
    parsed.warnings().for_each(|warning| log::warn!("{name}: {warning}"));
    session.collection = source.games(None).nth(1).map(|_| name.into());
    session.set_game(parsed.record.game_until(before - 1));
    Ok(String::new())
}

pub fn printsgf(session: &mut Session, arguments: Arguments) -> Reply {
    let text = sgf::write(&Record::of(&session.game));
    match arguments.rest() {
        "" | "-" => Ok(text),
        name if session.collection.as_ref().is_some_and(|loaded| store::is_same_file(loaded, Path::new(name))) => {
            Err(Failure::CannotSave(format!("{name}: the game was loaded from it, and its other games would be lost")))
        }
        name => match store::save(Path::new(name), text.as_bytes()) {
            Ok(()) => Ok(String::new()),
            Err(error) => Err(Failure::CannotSave(format!("{name}: {error}"))),
        },
    }
}
