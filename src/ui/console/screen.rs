//! The words and the board that a player is shown.

use super::clocks::Clocks;
use super::sitting::Sitting;
use crate::engine::{Outcome, Solution, TerritoryMap};
use crate::game::{Colour, Position, SquareSet};
use crate::record::render;

pub fn name(colour: Colour) -> &'static str {
    if colour == Colour::White { "White" } else { "Black" }
}

pub fn board(sitting: &Sitting) -> String {
    let last = sitting.game().plays().last().map(|&(_, mv)| mv);
    format!("\n{}\n", render::playing_board(sitting.position(), last, sitting.is_flipped))
}

/// One line of under 80 columns, so that it can be drawn again in place.
pub fn status(sitting: &Sitting, clocks: Clocks) -> String {
    let (first, turn) = (sitting.game().start().turn(), sitting.position().turn());
    let [first, second] = [first, !first].map(|colour| format!("{} {}", name(colour), clocks.show(colour)));
    let state = match sitting.game().plays().len() + 1 {
        _ if sitting.is_over() => "Game over".to_owned(),
        _ if sitting.is_paused => "Paused; `pause` goes on".to_owned(),
        ply if sitting.is_computer(turn) => format!("{ply}. {} is thinking", name(turn)),
        ply => format!("{ply}. {} to move", name(turn)),
    };
    format!("{first} | {second} | {state}")
}

/// The winner's empty squares are a tie-break at the Olympiad.
pub fn count(position: &Position, count: &Solution) -> String {
    let squares = |colour| -> usize {
        count.counts.iter().filter(|room| room.owner == colour).map(|room| room.squares.len()).sum()
    };
    let [white, black] = [Colour::White, Colour::Black].map(|colour| count.moves_left(colour));
    let state = match position.can_move() {
        true => "The regions are separated".to_owned(),
        false => format!("{} cannot move", name(position.turn())),
    };
    let verdict = match Outcome::of(count, true) {
        Some(outcome @ Outcome { winner, .. }) => {
            format!("{} wins, {outcome}. Empty squares that it can reach: {}.", name(winner), squares(winner))
        }
        None => "The count is too hard to settle the game, so play on.".to_owned(),
    };
    format!("{state}. Moves left: White {white}, Black {black}.\n{verdict}")
}

pub fn territory(position: &Position) -> String {
    let territory = TerritoryMap::for_white(position);
    let (white, black, tied) = (territory.own.len(), territory.enemy.len(), territory.tied.len());
    let map = render::marked_board(position, |square| territory.mark(square));
    format!("{map}\nNot yet separated. Squares reached first: White (w) {white}, Black (b) {black}, tied (=) {tied}.")
}

pub fn sides(sitting: &Sitting) -> String {
    match sitting.computer[..] {
        [] => "Otrera plays neither side.".to_owned(),
        [colour] => format!("Otrera plays {}.", name(colour)),
        _ => "Otrera plays both sides.".to_owned(),
    }
}
