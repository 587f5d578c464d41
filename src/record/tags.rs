//! What the formats call the facts about a game, and how they spell dates and results.

use super::Properties;
use crate::game::{Colour, GameResult, Victory};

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

    /// The tag with this PGN name, in either case. PlayStrategy calls White and Black `P1` and `P2`.
    pub(super) fn named(name: &str) -> Option<Tag> {
        let name = name.to_ascii_lowercase().replacen("p1", "white", 1).replacen("p2", "black", 1);
        Tag::ALL.into_iter().find(|tag| tag.pgn.eq_ignore_ascii_case(&name))
    }

    /// Whether PGN can have a fact of this name. `FEN` is none, since it gives the start.
    pub(super) fn is_name(name: &str) -> bool {
        let is_word = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        is_word && !name.eq_ignore_ascii_case("FEN")
    }

    /// A player's name.
    pub const fn player(colour: Colour) -> Tag {
        match colour {
            Colour::White => Tag { sgf: "PW", pgn: "White" },
            Colour::Black => Tag { sgf: "PB", pgn: "Black" },
        }
    }
}

/// Stores a fact under its PGN name, unless the value only says that it is unknown. It returns a value that it replaces.
pub fn import(tags: &mut Properties, name: &str, value: &str) -> Option<String> {
    let value = value.trim();
    if value.chars().all(|character| "?*.-".contains(character)) {
        return None;
    }
    let Some(tag) = Tag::named(name) else {
        tags.push(Tag::OTHER, &format!("{name}:{value}"));
        return None;
    };
    let usual = match tag {
        Tag::DATE => iso_date(value),
        Tag::RESULT => result(value),
        _ => None,
    };
    let (value, earlier) = (usual.unwrap_or(value.to_owned()), tags.text(tag.sgf));
    tags.set(tag.sgf, &value);
    earlier.filter(|earlier| *earlier != value)
}

/// The UTC date, as in 2026-12-31.
pub fn today() -> String {
    jiff::Timestamp::now().strftime("%F").to_string()
}

/// A date that begins with its year, as SGF writes it. Other orders are ambiguous, and are left as they are.
pub fn iso_date(text: &str) -> Option<String> {
    let numbers: Option<Vec<u16>> =
        text.split(is_date_separator).filter(|part| !part.is_empty()).map(|part| part.parse::<u16>().ok()).collect();
    match numbers?[..] {
        [year @ 1000..=9999, month @ 1..=12, day @ 1..=31] => Some(format!("{year}-{month:02}-{day:02}")),
        _ => None,
    }
}

pub fn is_date_separator(mark: char) -> bool {
    mark.is_whitespace() || "-/.／年月日".contains(mark)
}

/// A decided result as SGF writes it. It stays text, since a file may word the manner of the win in any way.
pub fn result(text: &str) -> Option<String> {
    match text {
        "1-0" | "1–0" | "1:0" => Some(GameResult::win(Colour::White).to_string()),
        "0-1" | "0–1" | "0:1" => Some(GameResult::win(Colour::Black).to_string()),
        _ => result_in_words(text).map(|result| result.to_string()).or_else(|| {
            let (side, how) = text.split_once('+')?;
            Some(format!("{}+{}", Colour::from_name(side)?.letter(), how.to_uppercase()))
        }),
    }
}

/// A sentence that says only who won and how, such as "Black wins on time."
pub fn result_in_words(text: &str) -> Option<GameResult> {
    let text = text.to_lowercase().replace("p1", "white").replace("p2", "black");
    let words = text.split(|mark: char| mark.is_whitespace() || ".,!:()*".contains(mark));
    let words: Vec<&str> = words.filter(|word| !["", "has", "the", "game", "1-0", "0-1"].contains(word)).collect();
    let (winner, manner) = match words[..] {
        [side, "wins" | "win" | "won", ref manner @ ..] | ["winner", side, ref manner @ ..] => {
            (Colour::from_name(side)?, manner)
        }
        [side, "forfeits" | "forfeited"] => (!Colour::from_name(side)?, &["by", "forfeit"][..]),
        [side, "loses" | "lost" | "forfeits" | "forfeited", ref manner @ ..] => (!Colour::from_name(side)?, manner),
        _ => return None,
    };
    let victory = match *manner {
        [] => Victory::AtLeast(0),
        ["by", "resignation" | "resign"] => Victory::Resignation,
        [loser, "resigns" | "resigned"] if Colour::from_name(loser) == Some(!winner) => Victory::Resignation,
        ["on" | "by", "time" | "timeout"] => Victory::Time,
        ["by", "forfeit" | "default"] => Victory::Forfeit,
        ["by", margin] | ["by", margin, "move" | "moves" | "point" | "points"] => Victory::Margin(margin.parse().ok()?),
        _ => return None,
    };
    Some(GameResult::new(winner, victory))
}
