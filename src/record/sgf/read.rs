//! From SGF's nodes to a game.

use super::read_points;
use super::setup::{FILLING, Setup};
use super::syntax::{self, Written};
use crate::game::{Colour, GameResult, Move, Position};
use crate::record::error::{Problem, excerpt};
use crate::record::file::{Found, Parsed};
use crate::record::replay::{self, Draft};
use crate::record::{Properties, Tag, tags, text};

pub fn next_game(text: &mut &str, start: Option<Position>) -> Option<Found> {
    let above;
    (above, *text) = text.split_at(syntax::find(text)?);
    let from_end = text.len();
    let line = syntax::game(text);
    if line.is_err() {
        // What follows a broken tree may be its own variations, which would pass for games.
        *text = "";
    }
    let below = &text[..syntax::find(text).unwrap_or(text.len())];
    let mut parsed = line.and_then(|line| read(line, start));
    if let (Ok(_), Some(at)) = (&parsed, [";W[", ";B["].iter().filter_map(|node| below.find(node)).min()) {
        parsed = Err(Problem::Unbracketed(excerpt(&below[at..])));
    }
    let has_moves = |mut outside| {
        text::next_game(&mut outside, start)
            .is_some_and(|(_, game)| game.is_ok_and(|game| !game.record.line.is_empty()))
    };
    if let Ok(parsed) = &mut parsed
        && (has_moves(above) || below.len() == text.len() && has_moves(below))
    {
        parsed.warning.get_or_insert("beside this SGF are moves in another format, which are not read".to_owned());
    }
    Some((from_end, parsed))
}

fn read(mut line: Vec<Written>, start: Option<Position>) -> Result<Parsed, Problem> {
    let mut tags = Properties::default();
    for (name, value) in line[0].values.extract_if(.., |(name, _)| mover(name).is_none()) {
        tags.push_escaped(&name, value);
    }
    let setup = Setup::take(&mut tags, start)?;
    let mut reader = Reader { height: setup.height, resigned: None, warning: None };
    let line = reader.line(line, 0)?;

    let stated = tags.text(Tag::RESULT.sgf).filter(|result| !result.is_empty());
    let result = match stated {
        Some(stated) => tags::result(&stated).filter(|_| !stated.contains('+')),
        None => reader.resigned.map(|loser| GameResult::resignation_by(loser).to_string()),
    };
    result.into_iter().for_each(|result| tags.set(Tag::RESULT.sgf, &result));
    let starts = setup.starts(line.iter().find_map(|draft| draft.play).map(|(colour, _)| colour));
    Ok(Parsed { record: replay::validate(&starts, tags, line)?, warning: reader.warning })
}

fn mover(property: &str) -> Option<Colour> {
    Colour::from_name(property).filter(|_| property.len() == 1)
}

struct Reader {
    height: usize,
    resigned: Option<Colour>,
    warning: Option<String>,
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
                    if draft.play.is_some() {
                        drafts.push(std::mem::take(&mut draft));
                    }
                    let mv = self.read_move(colour, value.trim(), played + 1, Some(index) == last_move)?;
                    played += usize::from(mv.is_some());
                    (draft.play, draft.spelling) = (mv.map(|mv| (colour, mv)), value);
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
                self.warning = Some(format!("move {number}, {text:?}, has no arrow and is dropped"));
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
