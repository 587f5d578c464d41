//! The words and the board that a player is shown.

use super::clocks::Clocks;
use super::saved_game::SavedGame;
use crate::engine::{Solution, TerritoryMap};
use crate::game::{Colour, GameResult, Position, SquareSet};
use crate::record::render;

pub fn name(colour: Colour) -> &'static str {
    if colour == Colour::White { "White" } else { "Black" }
}

pub fn board(saved: &SavedGame) -> String {
    let last = saved.game().history().last().map(|&(_, mv)| mv);
    format!("\n{}\n", render::playing_board(saved.position(), last, saved.is_flipped))
}

/// One line of under 80 columns, so that it can be drawn again in place.
pub fn status(saved: &SavedGame, clocks: Clocks) -> String {
    let (first, turn) = (saved.game().start().turn(), saved.position().turn());
    let [first, second] = [first, !first].map(|colour| format!("{} {}", name(colour), clocks.show(colour)));
    let state = match saved.game().history().len() + 1 {
        _ if saved.is_over() => "Game over".to_owned(),
        _ if saved.is_paused => "Paused; `pause` goes on".to_owned(),
        ply if saved.is_computer(turn) => format!("{ply}. {} is thinking", name(turn)),
        ply => format!("{ply}. {} to move", name(turn)),
    };
    format!("{first} | {second} | {state}")
}

/// The winner's empty squares are a tie-break at the Olympiad.
pub fn count(position: &Position, count: &Solution) -> String {
    let squares = |colour| -> usize {
        count.counts.iter().filter(|territory| territory.owner == colour).map(|territory| territory.squares.len()).sum()
    };
    let [white, black] = [Colour::White, Colour::Black].map(|colour| count.moves_left(colour));
    let state = match position.can_move() {
        true => "The regions are separated".to_owned(),
        false => format!("{} cannot move", name(position.turn())),
    };
    let result = match count.result() {
        Some(result @ GameResult { winner, .. }) => {
            format!("{} wins, {result}. Empty squares that it can reach: {}.", name(winner), squares(winner))
        }
        None => "The count is too hard to settle the game, so play on.".to_owned(),
    };
    format!("{state}. Moves left: White {white}, Black {black}.\n{result}")
}

pub fn territory(position: &Position) -> String {
    let territory = TerritoryMap::for_white(position);
    let (white, black, tied) = (territory.own.len(), territory.enemy.len(), territory.tied.len());
    let map = render::marked_board(position, |square| territory.mark(square));
    format!("{map}\nNot yet separated. Squares reached first: White (w) {white}, Black (b) {black}, tied (=) {tied}.")
}

pub fn sides(saved: &SavedGame) -> String {
    match saved.computer[..] {
        [] => "Otrera plays neither side.".to_owned(),
        [colour] => format!("Otrera plays {}.", name(colour)),
        _ => "Otrera plays both sides.".to_owned(),
    }
}
