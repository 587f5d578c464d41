//! What the formats call the facts about a game, and how they spell dates and results.

use super::Properties;
use crate::game::{Colour, GameResult};

/// The name of a fact about a game.
///
/// ```
/// use otrera::game::Colour;
/// use otrera::record::{Source, Tag};
///
/// let record = Source::read(&b"(;GM[18]PW[Otrera]EV[Olympiad])"[..])?.first_game()?.record;
/// assert_eq!(record.tag(Tag::player(Colour::White)).as_deref(), Some("Otrera"));
/// assert_eq!(record.tag(Tag::DATE), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tag {
    pub(crate) sgf: &'static str,
    pub(crate) pgn: &'static str,
}

impl Tag {
    /// The tournament or match.
    pub const EVENT: Tag = Tag { sgf: "EV", pgn: "Event" };
    /// Where the game was played.
    pub const PLACE: Tag = Tag { sgf: "PC", pgn: "Site" };
    /// When it was played, usually as in 2026-12-31.
    pub const DATE: Tag = Tag { sgf: "DT", pgn: "Date" };
    /// Its round in the event.
    pub const ROUND: Tag = Tag { sgf: "RO", pgn: "Round" };
    /// The result, as the file words it.
    pub const RESULT: Tag = Tag { sgf: "RE", pgn: "Result" };
    pub(crate) const TERMINATION: Tag = Tag { sgf: "GC", pgn: "Termination" };
    pub(super) const ALL: [Tag; 12] = [
        Tag::EVENT,
        Tag::PLACE,
        Tag::DATE,
        Tag::ROUND,
        Tag::player(Colour::White),
        Tag::player(Colour::Black),
        Tag::RESULT,
        Tag::TERMINATION,
        Tag { sgf: "WR", pgn: "WhiteElo" },
        Tag { sgf: "BR", pgn: "BlackElo" },
        Tag { sgf: "AN", pgn: "Annotator" },
        Tag { sgf: "SO", pgn: "Source" },
    ];
    /// Our own property for the PGN tags that SGF has no name for, as `XT[Name:value]`.
    pub(super) const OTHER: &str = "XT";

    /// A player's name.
    pub const fn player(colour: Colour) -> Tag {
        match colour {
            Colour::White => Tag { sgf: "PW", pgn: "White" },
            Colour::Black => Tag { sgf: "PB", pgn: "Black" },
        }
    }
}

/// Stores a fact under its PGN name, unless the value only says that it is unknown.
pub fn import(tags: &mut Properties, name: &str, value: &str) {
    let value = value.trim();
    if value.chars().all(|character| "?*.-".contains(character)) {
        return;
    }
    match Tag::ALL.iter().find(|tag| tag.pgn.eq_ignore_ascii_case(name)).map(|tag| tag.sgf) {
        Some(sgf @ "DT") => tags.set(sgf, &iso_date(value).unwrap_or(value.to_owned())),
        Some(sgf @ "RE") => tags.set(sgf, &result(value).unwrap_or(value.to_owned())),
        Some(sgf) => tags.set(sgf, value),
        None => tags.push(Tag::OTHER, &format!("{name}:{value}")),
    }
}

/// The UTC date, as in 2026-12-31.
pub fn today() -> String {
    jiff::Timestamp::now().strftime("%F").to_string()
}

/// A date that begins with its year, as SGF writes it. Other orders are ambiguous, and are left as they are.
pub fn iso_date(text: &str) -> Option<String> {
    let numbers: Option<Vec<u16>> =
        text.split_terminator(['-', '/', '.', '年', '月', '日']).map(|part| part.parse::<u16>().ok()).collect();
    match numbers?[..] {
        [year @ 1000..=9999, month @ 1..=12, day @ 1..=31] => Some(format!("{year}-{month:02}-{day:02}")),
        _ => None,
    }
}

/// A decided result as SGF writes it. It stays text, since a file may word the manner of the win in any way.
pub fn result(text: &str) -> Option<String> {
    match text {
        "1-0" | "1–0" | "1:0" => Some(GameResult::win(Colour::White).to_string()),
        "0-1" | "0–1" | "0:1" => Some(GameResult::win(Colour::Black).to_string()),
        _ => {
            let (side, how) = text.split_once('+')?;
            Some(format!("{}+{}", Colour::from_name(side)?.letter(), how.to_uppercase()))
        }
    }
}
