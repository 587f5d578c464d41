//! A game as PGN-like text: tags, then a line for each pair of moves.

use crate::game::{Colour, Position};
use crate::record::{Properties, Record, WriteError};

/// The main line and its comments. Variations and unknown SGF properties have no place here.
pub fn write(record: &Record) -> Result<String, WriteError> {
    record.check_turns()?;
    let mut text = tag_lines(record);
    text.extend(comment(&record.tags).map(|comment| comment + " "));
    let mut played = 0;
    for node in &record.line {
        if let Some((_, mv)) = node.play {
            text += &match played {
                0 => format!("1. {mv}"),
                _ if played % 2 == 0 => format!("\n{}. {mv}", played / 2 + 1),
                _ => format!(" {mv}"),
            };
            played += 1;
        }
        text.extend(comment(&node.properties).map(|comment| format!(" {comment}")));
    }
    text.push_str(match record.winner() {
        Some(Colour::White) => " 1-0\n",
        Some(Colour::Black) => " 0-1\n",
        // Without an end, the next game's tags would join this one's.
        None if played == 0 => "*\n",
        None => "\n",
    });
    Ok(text)
}

fn tag_lines(record: &Record) -> String {
    let needs_start = record.start != Position::default() || record.plays().next().is_none();
    let start = needs_start.then(|| ("FEN".to_owned(), record.start.to_string()));
    let quoted = |value: String| value.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ");
    let lines: String = record
        .named_tags()
        .into_iter()
        .chain(start)
        .map(|(name, value)| format!("[{name} \"{}\"]\n", quoted(value)))
        .collect();
    if lines.is_empty() { lines } else { lines + "\n" }
}

/// Braces cannot be escaped inside a comment.
fn comment(properties: &Properties) -> Option<String> {
    let comment = properties.text(Properties::COMMENT)?;
    Some(format!("{{{}}}", comment.replace('{', "(").replace('}', ")")))
}
