//! A board as plain text.

use crate::game::{Content, Position, Square};

/// The board with its coordinates, White at the bottom. It has no empty line and no final newline.
pub fn board(position: &Position) -> String {
    marked_board(position, |_| None)
}

impl Position {
    /// The board as lines of text, with its coordinates. `Q` is a white amazon, `q` a black one, and `*` is burnt.
    pub fn diagram(&self) -> String {
        board(self)
    }
}

/// As [`board`], with `mark` in the place of any square for which it gives one.
pub fn marked_board(position: &Position, mark: impl Fn(Square) -> Option<char>) -> String {
    let row = |label: &str, symbol: &dyn Fn(usize) -> char| {
        (0..position.width()).fold(format!("{label:>2}"), |row, file| format!("{row} {}", symbol(file)))
    };
    let symbol = |square| mark(square).or(position.content(square).map(Content::symbol)).unwrap_or(' ');
    let mut rows: Vec<String> = (0..position.height())
        .rev()
        .map(|rank| row(&(rank + 1).to_string(), &|file| symbol(Square::at(file, rank))))
        .collect();
    rows.push(row("", &Square::file_letter));
    rows.join("\n")
}
