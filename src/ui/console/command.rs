//! What can be typed.

use std::path::PathBuf;
use std::time::Duration;

use crate::game::{Colour, Move, Position};
use crate::record::read_letter_move;
use crate::sys::line::quote;
use crate::sys::number;

pub const HELP: &str = "\
d1-d7/g7            A move: amazon, landing square, arrow. `d1 d7 g7` does too
undo                Take back your last move and any reply, with their time
hint                Suggest a move
now                 Make Otrera move at once
swap                Change sides
computer SIDE       Let Otrera play white, black, both or none
clock [SIDE] 24:30  Set one clock, or both
pause               Stop the clocks and the thinking, or start them again
ponder on|off       Let Otrera think on your time
count               Show who reaches each square first, or the final count
board, flip         Show the board, or turn it round
record FILE         Keep the record as .sgf, or the Chinese championship's .txt
resign, quit        Give the game up, or leave it for `otrera play --resume`";

#[derive(Debug, PartialEq, Eq)]
pub enum Command {
    Play(Move),
    Undo,
    Hint,
    Now,
    Swap,
    Computer(Vec<Colour>),
    Clock(Option<Colour>, Duration),
    Pause,
    Ponder(bool),
    Count,
    Board,
    Flip,
    Record(PathBuf),
    Resign,
    Help,
    Quit,
}

impl Command {
    /// `None` for a blank line. An error is a sentence for the player.
    pub fn read(line: &str, position: &Position) -> Result<Option<Command>, String> {
        let lower = line.to_lowercase();
        let time = |text: &str| number::clock_time(text).map_err(|error| format!("The time {error}"));
        Ok(Some(match lower.split_whitespace().collect::<Vec<_>>()[..] {
            [] => return Ok(None),
            ["undo" | "u" | "back"] => Command::Undo,
            ["hint"] => Command::Hint,
            ["now"] | ["move", "now"] => Command::Now,
            ["swap"] => Command::Swap,
            ["computer", sides] => Command::Computer(read_sides(sides).map_err(|error| format!("The side {error}"))?),
            ["computer", ..] => return Err("Type `computer` and white, black, both or none".to_owned()),
            ["clock", left] if Colour::from_name(left).is_none() => Command::Clock(None, time(left)?),
            ["clock", side, left] => {
                Command::Clock(Some(Colour::from_name(side).ok_or("The side must be white or black")?), time(left)?)
            }
            ["clock", ..] => return Err("Type `clock white 24:30`, or `clock 24:30` for both".to_owned()),
            ["pause"] => Command::Pause,
            ["ponder", switch @ ("on" | "off")] => Command::Ponder(switch == "on"),
            ["ponder", ..] => return Err("Type `ponder on` or `ponder off`".to_owned()),
            ["count"] => Command::Count,
            ["board" | "show"] => Command::Board,
            ["flip"] => Command::Flip,
            ["record", ..] => match line.trim().split_once(char::is_whitespace) {
                Some((_, path)) => Command::Record(path.trim().into()),
                None => return Err("Type `record` and a file's name".to_owned()),
            },
            ["resign"] => Command::Resign,
            ["help" | "?"] => Command::Help,
            ["quit" | "exit"] => Command::Quit,
            _ => Command::Play(read_move(line, position)?),
        }))
    }
}

pub fn read_sides(word: &str) -> Result<Vec<Colour>, &'static str> {
    match word.to_ascii_lowercase().as_str() {
        "both" => Ok(vec![Colour::White, Colour::Black]),
        "none" => Ok(Vec::new()),
        _ => Ok(vec![Colour::from_name(word).ok_or("must be white, black, both or none")?]),
    }
}

/// Six letters are SAU's spelling only if they make a legal move, and else a mistyped word.
fn read_move(text: &str, position: &Position) -> Result<Move, String> {
    if text.contains(|mark: char| mark.is_ascii_digit()) {
        return text.parse().map_err(|error| format!("Cannot read {}: {error}", quote(text)));
    }
    let letters = read_letter_move(text).filter(|&mv| position.height() == 10 && position.play(mv).is_ok());
    letters.ok_or_else(|| format!("{} is neither a move nor a command; `help` lists them", quote(text)))
}
