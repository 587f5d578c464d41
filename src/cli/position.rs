//! The POSITION argument.

use std::num::NonZero;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

use super::input::{self, GameFlag};
use super::{refuse_usage, warn};
use crate::game::{FenError, Position};
use crate::record::Source;

pub const HELP: &str = "A FEN, a board size such as 8 or 6x5, `cross`, or a record file for the end of its first game";

/// A file is read only once `--game` is known.
#[derive(Clone)]
pub enum PositionArg {
    Given(Box<Position>),
    File(PathBuf),
}

pub fn parse(text: &str) -> Result<PositionArg, String> {
    let text = text.trim();
    let position = match Position::named(text) {
        Some(start) => start.map_err(Into::into),
        None if Path::new(text).exists() => return Ok(PositionArg::File(text.into())),
        None => read_line(text).context("not a size, not a file, and not a FEN"),
    };
    position.map(Box::new).map(PositionArg::Given).map_err(|error| format!("{error:#}"))
}

/// A FEN, or the position after the moves that follow one, as in UCI's `position` command.
pub fn read_line(line: &str) -> anyhow::Result<Position> {
    let is_command = ["position ", "fen ", "startpos"].iter().any(|word| line.to_lowercase().starts_with(word));
    match line.parse() {
        Err(error) if error == FenError::MovesFollow || is_command => {
            let source = Source::of_text(line);
            let parsed = source.first_game()?;
            ensure!(source.games(None).nth(1).is_none(), "the line has more than one game");
            parsed.warnings().try_for_each(|warning| bail!("{warning}"))?;
            Ok(parsed.record.last_position())
        }
        position => Ok(position?),
    }
}

impl PositionArg {
    pub fn file(&self) -> Option<&Path> {
        if let PositionArg::File(path) = self { Some(path) } else { None }
    }

    /// Like any other bad argument, one that cannot be read ends the program.
    pub fn position(&self, game: GameFlag) -> Position {
        match self {
            PositionArg::Given(_) if game.number.is_some() => refuse_usage("--game needs a record file"),
            PositionArg::Given(position) => **position,
            PositionArg::File(path) => {
                from_record(path, game).unwrap_or_else(|error| refuse_usage(format!("{}: {error:#}", path.display())))
            }
        }
    }
}

fn from_record(path: &Path, game: GameFlag) -> anyhow::Result<Position> {
    let source = input::read(path, None)?;
    let first = GameFlag { number: game.number.or(Some(NonZero::<usize>::MIN)) };
    let record = first.games(path, &source, None).next().context("it has no game")?.1?;
    if game.number.is_none() && source.games(None).nth(1).is_some() {
        warn(format!("{}: it has several games, and the first is used; --game picks another", path.display()));
    }
    Ok(record.last_position())
}
