//! Commands that set up, change and show the position. Each change also stops any pondering.

use super::arguments::Arguments;
use super::failure::{Failure, Reply};
use super::session::Session;
use crate::engine::TerritoryMap;
use crate::game::{Game, Move, Position, SizeError, SquareSet};
use crate::record::render;

pub fn boardsize(session: &mut Session, mut arguments: Arguments) -> Reply {
    let width = side(&mut arguments)?;
    let height = if arguments.is_empty() { width } else { side(&mut arguments)? };
    arguments.end()?;
    session.start = Position::start(width, height)?;
    clear_board(session, Arguments::new(""))
}

/// Any integer is good syntax, even one that is negative or too long to hold.
fn side(arguments: &mut Arguments) -> Result<usize, Failure> {
    let word = arguments.word("the size")?;
    let digits = word.strip_prefix('-').unwrap_or(word);
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(Failure::syntax("the size must be a whole number"));
    }
    word.parse().map_err(|_| SizeError.into())
}

pub fn clear_board(session: &mut Session, arguments: Arguments) -> Reply {
    arguments.end()?;
    session.player.new_game();
    session.set_game(Game::new(session.start));
    session.restart_clocks();
    Ok(String::new())
}

pub fn position(session: &mut Session, arguments: Arguments) -> Reply {
    if arguments.is_empty() {
        return Ok(session.game.position().to_string());
    }
    let position: Position = arguments.rest().parse().map_err(Failure::syntax)?;
    session.set_game(Game::new(position));
    Ok(String::new())
}

pub fn play(session: &mut Session, mut arguments: Arguments) -> Reply {
    let colour = arguments.colour()?;
    let mv: Move = arguments.rest().parse().map_err(Failure::syntax)?;
    session.game.play_as(colour, mv)?;
    session.player.stop();
    Ok(String::new())
}

pub fn undo(session: &mut Session, arguments: Arguments) -> Reply {
    arguments.end()?;
    session.game.undo().ok_or(Failure::CannotUndo)?;
    session.player.stop();
    Ok(String::new())
}

pub fn showboard(session: &mut Session, arguments: Arguments) -> Reply {
    arguments.end()?;
    let position = session.game.position();
    Ok(format!("{} to move\n{}", position.turn(), render::board(position)))
}

pub fn legal_moves(session: &mut Session, arguments: Arguments) -> Reply {
    arguments.end()?;
    let moves = session.game.position().legal_moves();
    let spaced: String = moves.iter().map(|mv| format!(" {mv}")).collect();
    Ok(spaced.trim_start().to_owned())
}

pub fn territory(session: &mut Session, arguments: Arguments) -> Reply {
    arguments.end()?;
    let position = session.game.position();
    let territory = TerritoryMap::for_white(position);
    let map = render::marked_board(position, |square| territory.mark(square));
    Ok(format!("white {} black {} tied {}\n{map}", territory.own.len(), territory.enemy.len(), territory.tied.len()))
}
