//! Whether a gap between unnumbered moves parts two games, or only spaces one out. The rules have to tell. A gap is a
//! line that is blank, or has only prose or signs.

use super::draft::GameDraft;
use super::tokens::{self, Token};
use crate::game::{Move, Position};
use crate::record::stated_move::StatedMove;
use crate::sys::line::head;

/// How far the moves are followed. It is room for a whole game.
const LOOKAHEAD_BYTES: usize = 4 << 10;

pub const AMBIGUOUS: &str = "blank lines or text could part these moves into several games, but they are read as one; \
                             to part them, begin each with `1.`";

pub enum Paragraph {
    GoesOn,
    BeginsGame,
    /// It is legal both ways, and so are all after it.
    Either,
}

/// `text` follows a gap in `game`, which `is_spaced` if it has already gone on over one.
pub fn judge(text: &str, game: &GameDraft, is_spaced: bool) -> Paragraph {
    let paragraphs = paragraphs(head(text, LOOKAHEAD_BYTES), game.context().is_championship);
    let moves = paragraphs.concat();
    if moves.is_empty() {
        return Paragraph::GoesOn;
    }
    let (start, position) = game.next_start_and_position();
    let (anew, going_on) = (legal_plies(start, &moves), position.map_or(0, |position| legal_plies(position, &moves)));
    if is_spaced && anew <= going_on {
        return Paragraph::GoesOn;
    }
    // A book's short lines can pass for one game for a while. Then each is a game too, up to the one that does not fit.
    let mut plies = 0;
    let mut reached = paragraphs.iter().take_while(|paragraph| {
        plies += paragraph.len();
        plies - paragraph.len() <= going_on
    });
    match reached.all(|paragraph| legal_plies(start, paragraph) == paragraph.len()) {
        true if going_on == moves.len() => Paragraph::Either,
        false if anew <= going_on => Paragraph::GoesOn,
        _ => Paragraph::BeginsGame,
    }
}

/// The moves of each paragraph, up to the first number, tag or result.
fn paragraphs(mut text: &str, has_letter_moves: bool) -> Vec<Vec<StatedMove>> {
    let (mut paragraphs, mut step, mut follows_gap) = (Vec::<Vec<_>>::new(), None, true);
    while !text.is_empty() {
        let pieces = tokens::line(&mut text, has_letter_moves);
        text = text.strip_prefix('\n').unwrap_or(text);
        follows_gap |=
            pieces.iter().find(|piece| piece.0 != Token::Decoration).is_none_or(|first| first.0 == Token::Word);
        for (token, _) in pieces {
            let mv = match (token, step) {
                (Token::Move(mv), _) => mv,
                (Token::Arrow(arrow), Some((from, to))) => StatedMove::Whole(Move::new(from, to, arrow)),
                (Token::Step(from, to), _) => {
                    step = Some((from, to));
                    continue;
                }
                (Token::Word, _) => break,
                (Token::Comment(_) | Token::Side(_) | Token::Decoration, _) => continue,
                _ => return paragraphs,
            };
            paragraphs.extend(std::mem::take(&mut follows_gap).then(Vec::new));
            paragraphs.last_mut().into_iter().for_each(|paragraph| paragraph.push(mv));
        }
    }
    paragraphs
}

fn legal_plies(mut position: Position, moves: &[StatedMove]) -> usize {
    moves.iter().take_while(|mv| mv.play(&position, 0, "").map(|(_, next)| position = next).is_ok()).count()
}
