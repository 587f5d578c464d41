//! The POSITION argument.

use std::path::Path;

use anyhow::Context;

use crate::game::Position;
use crate::record::Source;

pub const HELP: &str = "A FEN, a board size such as 8 or 6x5, `cross`, or a record file for the end of its first game";

pub fn parse(text: &str) -> Result<Position, String> {
    read(text.trim()).map_err(|error| format!("{error:#}"))
}

fn read(text: &str) -> anyhow::Result<Position> {
    match Position::named(text) {
        Some(start) => Ok(start?),
        None if Path::new(text).exists() => from_record(Path::new(text)),
        None => text.parse().context("not a size, not a file, and not a FEN"),
    }
}

fn from_record(path: &Path) -> anyhow::Result<Position> {
    let source = Source::open(path)?;
    let parsed = source.first_game()?;
    let more = source.games(None).nth(1).map(|_| "it has several games, and the first is used".to_owned());
    parsed.warning.into_iter().chain(more).for_each(|warning| super::warn(format!("{}: {warning}", path.display())));
    Ok(parsed.record.last_position())
}
