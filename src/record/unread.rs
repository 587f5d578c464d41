//! The readers' rule that nothing is dropped in silence. Any text that one does not take as part of a game comes here.

use super::Tag;
use super::error::excerpt;
use crate::game::{find_layout, find_move};

/// The marks that people and word processors put around a tag's value.
pub const QUOTES: [char; 11] = ['"', '\'', '“', '”', '„', '‟', '‘', '’', '＂', '«', '»'];

/// A warning, if text that is dropped looks like a part of a game.
pub fn left_out(text: &str) -> Option<String> {
    let heading = || Some(("a tag", excerpt(text.lines().find(|line| is_heading(line))?.trim())));
    find(text).or_else(heading).map(|(kind, found)| format!("{found:?} looks like {kind}, but is not read"))
}

/// The same for text that is taken as a comment although nothing marks it plainly as one.
pub fn taken_as_comment(text: &str) -> Option<String> {
    find(text).map(|(kind, found)| format!("{found:?} looks like {kind}, but is kept only as a comment"))
}

fn find(text: &str) -> Option<(&'static str, String)> {
    text.lines().find_map(|line| {
        let line = &line.chars().map(half_width).collect::<String>();
        let (kind, found) = (find_tag(line).map(|found| ("a tag", found)))
            .or_else(|| Some(("a position", find_layout(line)?)))
            .or_else(|| Some(("a move", find_move(line).or_else(|| find_letter_move(line))?)))?;
        Some((kind, excerpt(found.trim_end())))
    })
}

/// A Chinese keyboard types ASCII's letters in another range.
fn half_width(letter: char) -> char {
    match letter {
        '！'..='～' => char::from((letter as u32 - '！' as u32) as u8 + b'!'),
        _ => letter,
    }
}

/// A tag as in `White: Ann`. Any mail has a date in that form.
fn is_heading(line: &str) -> bool {
    let named = line.split_once(':').filter(|(_, value)| !value.trim().is_empty());
    named.and_then(|(name, _)| Tag::named(name.trim())).is_some_and(|tag| tag != Tag::DATE)
}

/// Whether the text after a `[` is PGN's `White "Ann"`, even without its quotes.
pub fn opens_tag(inside: &str) -> bool {
    let inside = inside.trim_start();
    let value = inside.trim_start_matches(|letter: char| letter.is_ascii_alphanumeric() || letter == '_');
    let name = &inside[..inside.len() - value.len()];
    let is_known = ["FEN", "AM"].iter().any(|known| known.eq_ignore_ascii_case(name)) || Tag::named(name).is_some();
    is_known || !name.is_empty() && value.trim_start().starts_with(QUOTES)
}

/// A PGN tag, or a property such as SGF's `PW[Ann]`.
fn find_tag(line: &str) -> Option<&str> {
    line.match_indices('[').find_map(|(at, _)| {
        if opens_tag(&line[at + 1..]) {
            return Some(&line[at..]);
        }
        let before = &line[..at];
        let word = before.trim_end_matches(|letter: char| letter.is_ascii_alphabetic());
        let property = &before[word.len()..];
        let is_marked = word.trim_end().ends_with([';', ']']) || !property.contains(char::is_lowercase);
        ((1..=2).contains(&property.len()) && is_marked).then(|| &line[word.len()..])
    })
}

/// The championship's `DJDDGD`, or the name of Botzone's first coordinate.
fn find_letter_move(line: &str) -> Option<&str> {
    let is_move = |word: &&str| word.len() == 6 && word.bytes().all(|letter| (b'A'..=b'J').contains(&letter));
    let mut words = line.split(|mark: char| !mark.is_ascii_alphanumeric());
    words.find(is_move).or_else(|| Some(&line[line.find("\"x0\"")?..]))
}
