//! A board to play on. It has colour, but reads the same once that is stripped.

use anstyle::{Ansi256Color, Style};

use crate::game::{Colour, Content, Move, Position, Square};

const LIGHT_SQUARE: Ansi256Color = Ansi256Color(180);
const DARK_SQUARE: Ansi256Color = Ansi256Color(137);
const BURNT_SQUARE: Ansi256Color = Ansi256Color(240);
const LAST_STEP: Ansi256Color = Ansi256Color(108);
const LAST_ARROW: Ansi256Color = Ansi256Color(166);
const WHITE: Ansi256Color = Ansi256Color(231);
const BLACK: Ansi256Color = Ansi256Color(16);

/// With coordinates on every side, and the `last` move in brackets. A flipped board has a1 at the top right.
pub fn playing_board(position: &Position, last: Option<Move>, is_flipped: bool) -> String {
    let in_view =
        |count: usize, is_reversed: bool| (0..count).map(move |i| if is_reversed { count - 1 - i } else { i });
    let files = || in_view(position.width(), is_flipped);
    let letters = files().fold("  ".to_owned(), |letters, file| format!("{letters}  {}", Square::file_letter(file)));
    let rows = in_view(position.height(), !is_flipped).map(|rank| {
        let cells: String = files().map(|file| cell(position, Square::at(file, rank), last)).collect();
        format!("{0:>2} {cells} {0}\n", rank + 1)
    });
    format!("{letters}\n{}{letters}", rows.collect::<String>())
}

fn cell(position: &Position, square: Square, last: Option<Move>) -> String {
    let ground = if (square.file() + square.rank()).is_multiple_of(2) { DARK_SQUARE } else { LIGHT_SQUARE };
    let (symbol, ink, ground) = match position.content(square) {
        Some(Content::Amazon(Colour::White)) => ('W', BLACK, WHITE),
        Some(Content::Amazon(Colour::Black)) => ('B', WHITE, BLACK),
        Some(Content::Empty) => ('.', BURNT_SQUARE, ground),
        _ => ('*', WHITE, BURNT_SQUARE),
    };
    let ([open, close], ground) = match last {
        Some(mv) if mv.arrow() == square => (['[', ']'], LAST_ARROW),
        Some(mv) if mv.to() == square => (['[', ']'], ground),
        Some(mv) if mv.from() == square => (['(', ')'], LAST_STEP),
        _ => ([' ', ' '], ground),
    };
    let style = Style::new().bold().fg_color(Some(ink.into())).bg_color(Some(ground.into()));
    format!("{style}{open}{symbol}{close}{style:#}")
}
