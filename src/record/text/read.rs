//! Finding where one game of a text gives way to the next.

use super::draft::GameDraft;
use super::line::{self, Context, TextLine, offset};
use super::paragraphs::{self, Paragraph};
use crate::game::Position;
use crate::record::championship::Header;
use crate::record::error::{MAX_GAME_BYTES, Problem};
use crate::record::file::Found;

/// Whether the point between two texts is in a comment, a tag or a header, any of which may hold what looks like SGF.
pub fn quotes(before: &str, after: &str) -> bool {
    let line = before.rsplit('\n').next().unwrap_or_default().trim_start();
    before.rfind('{') > before.rfind('}') && after.contains('}')
        || line.starts_with('[') && line.contains('"')
        || Header::read(line).is_some()
}

#[derive(Default)]
pub struct Reader {
    /// A gap has parted two games, so others that could do so probably do.
    parts_at_gaps: bool,
}

impl Reader {
    pub fn next_game(&mut self, text: &mut &str, start: Option<Position>) -> Option<Found> {
        let (mut game, mut from_end) = (GameDraft::new(start), text.len());
        let (mut follows_moves, mut follows_gap, mut is_spaced) = (false, false, false);
        while !text.is_empty() {
            if game.is_blank() {
                from_end = text.len();
            }
            let line_bytes = text.find('\n').unwrap_or(text.len());
            if from_end - text.len() + line_bytes > MAX_GAME_BYTES {
                *text = "";
                return Some((from_end, Err(Problem::TooLong)));
            }
            let context = Context { follows_moves, ..game.context() };
            let (line, after) = line::classify(text, context);
            follows_moves = false;
            match line {
                TextLine::Blank => follows_gap = true,
                TextLine::Header(..) if game.has_moves() || context.is_championship => break,
                TextLine::Fen(_) if game.has_moves() || game.has_start() => break,
                TextLine::Header(header, remark) => game.take_header(header, remark),
                TextLine::Fen(start) => game.take_start(start.map(|start| *start)),
                TextLine::Prose(prose) => {
                    game.take_prose(prose);
                    follows_gap = true;
                }
                TextLine::Pieces(_, pieces) if follows_gap && game.repeats(&pieces[0]) => break,
                TextLine::Pieces(label, pieces) => {
                    match (std::mem::take(&mut follows_gap) && game.is_in_play())
                        .then(|| paragraphs::judge(text, &game, is_spaced))
                    {
                        Some(Paragraph::Either) if self.parts_at_gaps => break,
                        Some(Paragraph::BeginsGame) => {
                            self.parts_at_gaps = true;
                            break;
                        }
                        Some(Paragraph::Either) => game.warn(paragraphs::AMBIGUOUS.to_owned()),
                        Some(Paragraph::GoesOn) => is_spaced = true,
                        None => {}
                    }
                    game.leave_out(label);
                    if let Some(next) = pieces.iter().position(|piece| !game.take(piece)) {
                        *text = &text[offset(text, pieces[next].1)..];
                        break;
                    }
                    follows_moves = game.is_in_play();
                }
            }
            *text = after.strip_prefix('\n').unwrap_or(after);
        }
        leave_out_prose(text, &mut game);
        (!game.is_blank()).then(|| (from_end, game.finish()))
    }
}

/// What ended a game may turn out to begin no other, and then no later game would carry its warning.
fn leave_out_prose(text: &mut &str, game: &mut GameDraft) {
    while !text.is_empty() && text.find('\n').unwrap_or(text.len()) <= MAX_GAME_BYTES {
        let (line, after) = line::classify(text, Context::default());
        match line {
            TextLine::Blank => {}
            TextLine::Prose(prose) => game.leave_out(prose),
            _ => return,
        }
        *text = after.strip_prefix('\n').unwrap_or(after);
    }
}
