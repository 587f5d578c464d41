//! What the page is told of a position, a game or a move.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::ending::Ending;
use super::stored_game::StoredGame;
use crate::engine::TerritoryMap;
use crate::engine::analysis::{self, MoveReview};
use crate::game::{Content, Position, Square, SquareSet};

pub fn position(position: &Position, ending: Option<&Ending>) -> Value {
    let territory = TerritoryMap::for_white(position);
    json!({
        "fen": position,
        "turn": position.turn(),
        "rows": rows(position, |square| position.content(square).map(Content::symbol)),
        "territory": rows(position, |square| territory.mark(square)),
        "legal": legal_moves(position),
        "ending": ending,
    })
}

pub fn stored(stored: &StoredGame) -> Value {
    let level = stored.computer.map(|computer| computer.level.to_string());
    json!({
        "id": (!stored.id.is_empty()).then_some(&stored.id),
        "date": stored.date,
        "daily": stored.is_daily,
        "engine": stored.engine,
        "computer": stored.computer.map(|computer| computer.colour),
        "level": level,
        "start": stored.game.start(),
        "moves": stored.moves(),
        "position": position(stored.game.position(), stored.ending.as_ref()),
        "can_take_back": stored.ply_before_undo().is_some(),
        "score": stored.score(),
        "entry": stored.entry.as_ref().map(|entry| &entry.name),
        "standing": stored.entry.as_ref().map(|entry| entry.standing),
    })
}

/// `stored` is what the page hands back, to have the review written into the SGF.
pub fn move_review(reviewed: &MoveReview) -> Value {
    let mut object = analysis::json::move_review(reviewed);
    object["account"] = json!(reviewed.cost().is_noticeable().then(|| reviewed.account()));
    object["stored"] = json!(reviewed);
    object
}

/// From the top rank down.
fn rows(position: &Position, mark: impl Fn(Square) -> Option<char>) -> Vec<String> {
    let row = |rank| (0..position.width()).map(|file| mark(Square::at(file, rank)).unwrap_or('.')).collect();
    (0..position.height()).rev().map(row).collect()
}

/// By amazon and then by landing square, the arrow's squares with spaces between them.
fn legal_moves(position: &Position) -> BTreeMap<String, BTreeMap<String, String>> {
    let mut moves = BTreeMap::<_, BTreeMap<_, _>>::new();
    for step in position.board().steps() {
        let arrows: Vec<String> = step.arrows.iter().map(|arrow| arrow.to_string()).collect();
        moves.entry(step.from.to_string()).or_default().insert(step.to.to_string(), arrows.join(" "));
    }
    moves
}
