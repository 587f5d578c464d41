//! A turn as KataGomo's three commands, for the GTP driver.

use crate::game::{Colour, Move, Position};
use crate::protocol::gtp::staged::{read_square, write_square};
use crate::tools::arena::fault::{Fault, quote};
use crate::tools::arena::result::Reason;

/// The stages are coloured mover, opponent, mover; and the dialect's Black is our White.
fn colours(mover: Colour) -> [char; 3] {
    [!mover, mover, !mover].map(|colour| colour.letter().to_ascii_lowercase())
}

pub fn plays(board: &Position, mover: Colour, mv: Move) -> Vec<String> {
    let stages = colours(mover).into_iter().zip(mv.squares());
    stages.map(|(colour, square)| format!("play {colour} {}", write_square(square, board.height()))).collect()
}

/// `None` if the engine passes or resigns at any stage.
pub fn generate(
    position: &Position,
    mut ask: impl FnMut(&str) -> Result<String, Fault>,
) -> Result<Option<Move>, Fault> {
    let mut squares = Vec::new();
    for colour in colours(position.turn()) {
        let reply = ask(&format!("genmove {colour}"))?;
        if ["pass", "resign"].iter().any(|word| reply.eq_ignore_ascii_case(word)) {
            return Ok(None);
        }
        let fault = || Fault::new(Reason::IllegalMove, format!("played {}: a stage is one square", quote(&reply)));
        squares.push(read_square(&reply, position).ok_or_else(fault)?);
    }
    Ok(Some(Move::new(squares[0], squares[1], squares[2])))
}
