//! Self-play's samples: a line of JSON that says how the games were made, then a line for each.
//!
//! A sample holds moves and not features, so it serves any later network.

use serde::{Deserialize, Serialize};

use super::error::{MAX_GAME_BYTES, Problem};
use super::file::{Found, Parsed};
use super::replay::{self, Draft};
use super::stated_move::StatedMove;
use super::{Properties, Tag};
use crate::game::{Colour, GameResult, Move, Position, Victory};

pub const FORMAT: u32 = 1;

/// Values are the search's, in hundredths, for the side to move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SampleGame {
    /// From 0.
    pub number: u32,
    /// After the random opening.
    pub start: Position,
    /// Each is the search's choice.
    pub moves: Vec<Move>,
    /// For the position before each move; `None` where the search had the result and not an estimate.
    pub values: Vec<Option<i32>>,
    /// Moves that were not played, by the ply at which they could have been, with the value of the position after them.
    pub asides: Vec<(usize, Move, i32)>,
    pub winner: Colour,
    pub margin: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SampleLine {
    Samples { format: u32, recipe: serde_json::Value },
    Game(Box<SampleGame>),
}

/// Whether the text begins as samples do, with its heading or without.
pub(super) fn begins(text: &str) -> bool {
    let keys = text.trim_start().strip_prefix('{').unwrap_or_default().trim_start();
    let first_line = keys.lines().next().unwrap_or_default();
    keys.starts_with("\"samples\"") || keys.starts_with("\"game\"") && first_line.contains("\"asides\"")
}

/// The asides are left out, since they are no part of the game.
pub(super) fn next_game(text: &mut &str) -> Option<Found> {
    loop {
        let from = text.trim_start();
        let (line, rest) = from.split_once('\n').unwrap_or((from, ""));
        *text = rest;
        let game = match line.len() {
            0 => return None,
            length if length > MAX_GAME_BYTES => Err(Problem::TooLong),
            _ => match serde_json::from_str(line) {
                Ok(SampleLine::Samples { format: FORMAT, .. }) => continue,
                Ok(SampleLine::Samples { format, .. }) => {
                    *text = "";
                    Err(Problem::Sample(format!("its format is {format}, and this Otrera reads format {FORMAT}")))
                }
                Ok(SampleLine::Game(game)) => read(&game),
                Err(error) if error.is_eof() && line.len() == from.len() => {
                    Err(Problem::CutShort("the rest of a sample"))
                }
                Err(error) => Err(Problem::Sample(error.to_string())),
            },
        };
        return Some((from.len(), game));
    }
}

fn read(game: &SampleGame) -> Result<Parsed, Problem> {
    let value = |ply: usize| {
        let mut properties = Properties::default();
        let mover = [game.start.turn(), !game.start.turn()][ply % 2];
        game.values.get(ply).copied().flatten().inspect(|&value| properties.set_value(mover, f64::from(value) / 100.0));
        properties
    };
    let spellings: Vec<String> = game.moves.iter().map(Move::to_string).collect();
    let drafts = game.moves.iter().zip(&spellings).zip(1..).map(|((&mv, spelling), played)| Draft {
        mv: Some(StatedMove::Whole(mv)),
        spelling,
        properties: value(played),
        ..Draft::default()
    });
    let mut record = replay::validate(&[game.start], value(0), &drafts.collect::<Vec<_>>())?;
    record.set_tag(Tag::EVENT, "Otrera self-play");
    record.set_result(GameResult::new(game.winner, Victory::Margin(game.margin)));
    Ok(replay::conclude(record, Vec::new()))
}
