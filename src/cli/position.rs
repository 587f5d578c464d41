//! The POSITION argument.

use anyhow::Context;

use crate::game::Position;

pub const HELP: &str = "A FEN, a board size such as 8 or 6x5, or `cross`";

pub fn parse(text: &str) -> Result<Position, String> {
    read(text.trim()).map_err(|error| format!("{error:#}"))
}

fn read(text: &str) -> anyhow::Result<Position> {
    if text.eq_ignore_ascii_case("cross") {
        return Ok(Position::cross());
    }
    let (width, height) = text.split_once(['x', 'X']).unwrap_or((text, text));
    match (width.parse(), height.parse()) {
        (Ok(width), Ok(height)) => Ok(Position::start(width, height)?),
        _ => text.parse().context("not a size, and not a FEN"),
    }
}
