//! From SGF's nodes to a game.

use std::collections::HashSet;

use super::read_points;
use super::setup::{FILLING, Setup};
use super::syntax::{self, GAME_INFO, ROOT_ONLY, Written};
use crate::game::{Colour, GameResult, Move, Position};
use crate::record::error::{Problem, excerpt};
use crate::record::file::{Found, Parsed};
use crate::record::replay::{self, Draft};
use crate::record::stated_move::StatedMove;
use crate::record::{Properties, Tag, tags, unread};

pub fn next_game(text: &mut &str, start: Option<Position>) -> Option<Found> {
    let above;
    (above, *text) = text.split_at(syntax::find(text)?);
    let from_end = text.len();
    let line = syntax::game(text);
    let next = if line.is_ok() { syntax::find(text) } else { syntax::find_root(text) };
    let below;
    (below, *text) = text.split_at(next.unwrap_or(text.len()));
    let mut parsed = line.and_then(|line| read(line, start));
    if let (Ok(_), Some(at)) = (&parsed, [";W[", ";B["].iter().filter_map(|node| below.find(node)).min()) {
        parsed = Err(Problem::Unbracketed(excerpt(&below[at..])));
    }
    parsed
        .iter_mut()
        .for_each(|parsed| parsed.warnings.extend([above, below].into_iter().filter_map(unread::left_out)));
    Some((from_end, parsed))
}

fn read(mut line: Vec<Written>, start: Option<Position>) -> Result<Parsed, Problem> {
    let mut warnings: Vec<_> = line.iter().flat_map(doubts).collect();
    let mut tags = take_tags(&mut line);
    let repeated = line.iter().flat_map(|node| &node.values).filter(|(name, _)| GAME_INFO.contains(&&**name));
    warnings.extend(repeated.map(|(name, value)| format!("{name} comes again, and {:?} is not used", excerpt(value))));
    if let (Some(turn), None) = (tags.text("PL"), tags.turn()) {
        warnings.push(format!("PL[{}] is neither W nor B, and is not read", excerpt(&turn)));
    }
    let setup = Setup::take(&mut tags, start)?;
    let mut reader = Reader { height: setup.height, resigned: None, warnings };
    let line = reader.line(line, 0)?;

    let stated = tags.text(Tag::RESULT.sgf).filter(|result| !result.is_empty());
    let result = match stated {
        Some(stated) => tags::result(&stated).filter(|_| !stated.contains('+')),
        None => reader.resigned.map(|loser| GameResult::resignation_by(loser).to_string()),
    };
    result.into_iter().for_each(|result| tags.set(Tag::RESULT.sgf, &result));
    let starts = setup.starts(line.iter().find_map(|draft| draft.mover));
    Ok(replay::conclude(replay::validate(&starts, tags, &line)?, reader.warnings))
}

/// A warning for each value that may hold what was meant as another property.
fn doubts(node: &Written) -> impl Iterator<Item = String> {
    let mut seen = HashSet::new();
    node.values.iter().filter_map(move |(name, value)| {
        if syntax::holds_property(value) {
            return Some(format!("{name}[{} may have lost its `]`", excerpt(value)));
        }
        if let Some(tag) = pgn_tag(name, value) {
            return Some(format!("[{}] looks like a tag, but is kept only in {name}", excerpt(tag)));
        }
        let is_single = GAME_INFO.contains(&&**name) || ROOT_ONLY.contains(&&**name);
        (is_single && !seen.insert(name))
            .then(|| format!("{name} has another value, {:?}, which is not read", excerpt(value)))
    })
}

/// A PGN tag that has run into a value, or that a word before it has made into one. A comment may quote one.
fn pgn_tag<'a>(name: &str, value: &'a str) -> Option<&'a str> {
    let (_, inside) = value.rsplit_once('[').or((!GAME_INFO.contains(&name)).then_some(("", value)))?;
    let is_text = ["C", "GC", "N"].contains(&name);
    (!is_text && inside.trim().contains(' ') && unread::opens_tag(inside)).then_some(inside)
}

/// What is about the whole game: the root's properties, the game's facts from later nodes, and a `PL` before any move.
fn take_tags(line: &mut [Written]) -> Properties {
    let (mut tags, mut has_forked) = (Properties::default(), false);
    let first_move = line.iter().position(|node| node.values.iter().any(|(name, _)| mover(name).is_some()));
    for (index, node) in line.iter_mut().enumerate() {
        has_forked |= !node.variations.is_empty();
        let is_at_start = !has_forked && first_move.is_none_or(|first| index < first);
        let is_tag = |name: &str| match name {
            _ if index == 0 => mover(name).is_none(),
            "PL" => is_at_start,
            _ => GAME_INFO.contains(&name) && tags.text(name).is_none(),
        };
        let taken: Vec<_> = node.values.extract_if(.., |(name, _)| is_tag(name)).collect();
        taken.iter().for_each(|(name, value)| tags.push_escaped(name, value));
    }
    tags
}

fn mover(property: &str) -> Option<Colour> {
    Colour::from_name(property).filter(|_| property.len() == 1)
}

struct Reader {
    height: usize,
    resigned: Option<Colour>,
    warnings: Vec<String>,
}

impl Reader {
    fn line<'a>(&mut self, line: Vec<Written<'a>>, mut played: usize) -> Result<Vec<Draft<'a>>, Problem> {
        let last_move = line.iter().rposition(|node| node.values.iter().any(|(name, _)| mover(name).is_some()));
        let mut drafts = Vec::with_capacity(line.len());
        for (index, Written { values, variations }) in line.into_iter().enumerate() {
            let mut draft = Draft::default();
            for variation in variations {
                // Only the main line decides the result.
                let resigned = self.resigned;
                draft.variations.push(self.line(variation, played)?);
                self.resigned = resigned;
            }
            for (name, value) in values {
                if let Some(colour) = mover(&name) {
                    // Some writers leave out the semicolon between two moves.
                    if draft.mv.is_some() {
                        drafts.push(std::mem::take(&mut draft));
                    }
                    let mv = self.read_move(colour, value.trim(), played + 1, Some(index) == last_move)?;
                    played += usize::from(mv.is_some());
                    (draft.mv, draft.mover, draft.spelling) = (mv.map(StatedMove::Whole), mv.map(|_| colour), value);
                } else if FILLING.iter().any(|&(filling, _)| filling == name) {
                    return Err(Problem::LateSetup(name.into_owned()));
                } else {
                    draft.properties.push_escaped(&name, value);
                }
            }
            drafts.push(draft);
        }
        Ok(drafts)
    }

    /// `None` for what may end a line in place of a move.
    fn read_move(&mut self, colour: Colour, text: &str, number: usize, is_last: bool) -> Result<Option<Move>, Problem> {
        let unreadable = |cause| Problem::unreadable(number, text, cause);
        if text.bytes().any(|byte| byte.is_ascii_digit()) {
            return text.parse().map(Some).map_err(|cause| Problem::unreadable(number, text, cause));
        }
        if is_last && text.eq_ignore_ascii_case("resign") {
            self.resigned = Some(colour);
            return Ok(None);
        }
        match text.len() {
            0 if is_last => Ok(None),
            4 if is_last && read_points(&format!("{text}aa"), self.height).is_some() => {
                self.warnings.push(format!("move {number}, {text:?}, has no arrow and is dropped"));
                Ok(None)
            }
            6 if text.bytes().any(|byte| byte.is_ascii_uppercase()) => {
                Err(unreadable("in SGF, capital letters are points beyond the 26th line"))
            }
            6 => read_points(text, self.height).map(Some).ok_or_else(|| unreadable("a point is off the board")),
            _ => Err(unreadable("a move is three pairs of letters, as in djddgd")),
        }
    }
}
