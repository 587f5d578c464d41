//! Finding the games in a text: which lines are moves, which are prose, and where one game gives way to the next.

use super::draft::GameDraft;
use super::tokens::{self, Piece, Token};
use crate::game::{FenError, Position};
use crate::record::championship::Header;
use crate::record::error::{MAX_GAME_BYTES, Problem};
use crate::record::file::Found;

enum TextLine<'a> {
    Blank,
    Header(Header),
    Fen(Result<Box<Position>, FenError>),
    Pieces(Vec<Piece<'a>>),
    Prose(&'a str),
}

/// Whether the point between two texts is in a comment, a tag or a header, any of which may hold what looks like SGF.
pub fn quotes(before: &str, after: &str) -> bool {
    let line = before.rsplit('\n').next().unwrap_or_default().trim_start();
    before.rfind('{') > before.rfind('}') && after.contains('}')
        || line.starts_with('[') && line.contains('"')
        || Header::read(line).is_some()
}

pub fn next_game(text: &mut &str, start: Option<Position>) -> Option<Found> {
    let (mut game, mut from_end, mut follows_moves) = (GameDraft::new(start), text.len(), false);
    while !text.is_empty() {
        if game.is_blank() {
            from_end = text.len();
        }
        let line_bytes = text.find('\n').unwrap_or(text.len());
        if from_end - text.len() + line_bytes > MAX_GAME_BYTES {
            *text = "";
            return Some((from_end, Err(Problem::TooLong)));
        }
        let (line, after) = classify(text, &game, follows_moves);
        follows_moves = false;
        match line {
            TextLine::Blank => {}
            TextLine::Header(_) if game.has_moves() || game.is_championship => break,
            TextLine::Fen(_) if game.has_moves() || game.has_start() => break,
            TextLine::Header(header) => game.take_header(header),
            TextLine::Fen(start) => game.take_start(start.map(|start| *start)),
            TextLine::Prose(prose) => game.take_prose(prose),
            TextLine::Pieces(pieces) => {
                if let Some(next) = pieces.iter().position(|piece| !game.take(piece)) {
                    *text = &text[offset(text, pieces[next].1)..];
                    break;
                }
                follows_moves = game.is_in_play();
            }
        }
        *text = after.strip_prefix('\n').unwrap_or(after);
    }
    (!game.is_blank()).then(|| (from_end, game.finish()))
}

/// Where `part`, a slice of `whole`, begins.
fn offset(whole: &str, part: &str) -> usize {
    part.as_ptr() as usize - whole.as_ptr() as usize
}

/// What the first line of `text` is, and the text after it.
fn classify<'a>(text: &'a str, game: &GameDraft, follows_moves: bool) -> (TextLine<'a>, &'a str) {
    let (first, rest) = text.split_at(text.find('\n').unwrap_or(text.len()));
    if let Some((mut header, remark)) = Header::read(first) {
        let pieces = tokens::line(&mut &*remark, true);
        let moves = first_numbered_move(&pieces).or(pieces.first().is_some_and(is_move).then_some(0));
        let end = moves.map_or(first.len(), |moves| offset(text, pieces[moves].1));
        header.tags.remark(&text[offset(text, remark)..end]);
        return (TextLine::Header(header), &text[end..]);
    }
    if let Some(start) = fen(first.trim()) {
        return (TextLine::Fen(start), rest);
    }
    let mut after = text;
    let mut pieces = tokens::line(&mut after, game.is_championship);
    take_semicolon_comment(text, &mut pieces);
    let from = if game.is_in_play() { continuation(&pieces, follows_moves) } else { beginning(&pieces, game) };
    match from {
        _ if pieces.is_empty() => (TextLine::Blank, rest),
        Some(from) => (TextLine::Pieces(pieces.split_off(from)), after),
        None => (TextLine::Prose(first), rest),
    }
}

/// A line that is a position, or is so like one that its fault should be named.
fn fen(line: &str) -> Option<Result<Box<Position>, FenError>> {
    let layout = line.split([' ', '\t', '[']).next()?;
    let is_like = layout.contains(['Q', 'q', '*']) && layout.bytes().all(|byte| b"0123456789/Qq*Pp".contains(&byte));
    let position = is_like.then(|| line.parse().map(Box::new))?;
    (position.is_ok() && line.len() > 3 || layout.matches('/').count() > 1).then_some(position)
}

/// A semicolon separates moves, unless only words follow it: then it begins a comment, as in PGN.
fn take_semicolon_comment<'a>(text: &'a str, pieces: &mut Vec<Piece<'a>>) {
    let Some(word) = pieces.iter().position(|(token, _)| *token == Token::Word) else { return };
    let (before, remark) = text.split_at(offset(text, pieces[word].1));
    if before.trim_end().ends_with([';', '；']) && !is_move_like(&pieces[word]) && !pieces[word..].iter().any(is_move)
    {
        let remark = remark.lines().next().unwrap_or_default();
        pieces.splice(word.., [(Token::Comment(remark), remark)]);
    }
}

fn is_move(piece: &Piece) -> bool {
    matches!(piece.0, Token::Move(_) | Token::Step(..) | Token::Arrow(_))
}

/// A move, or a word that begins with a square or has two, and so was probably meant for one.
fn is_move_like(piece: &Piece) -> bool {
    let (word, is_square) = (piece.1.as_bytes(), |two: &[u8]| two[0].is_ascii_alphabetic() && two[1].is_ascii_digit());
    let has_squares = || is_square(word) || word.windows(2).filter(|two| is_square(two)).count() > 1;
    is_move(piece) || piece.0 == Token::Word && (4..=16).contains(&word.len()) && has_squares()
}

fn is_decoration(piece: &Piece) -> bool {
    matches!(piece.0, Token::Decoration | Token::Side(_))
}

fn first_numbered_move(pieces: &[Piece]) -> Option<usize> {
    pieces.windows(2).position(|two| two[0].0 == Token::First && is_move(&two[1]))
}

/// Where a game's tags or moves begin on a line. A sentence that mentions a move is not a game.
fn beginning(pieces: &[Piece], game: &GameDraft) -> Option<usize> {
    let is_word = |piece: &Piece| piece.0 == Token::Word;
    let content: Vec<&Piece> =
        pieces.iter().filter(|piece| !is_decoration(piece) && !matches!(piece.0, Token::Comment(_))).collect();
    let is_whole = match content[..] {
        [(Token::Tag(..), _), ..] => true,
        [] | [(Token::End(_), _)] => !game.is_blank(),
        [(Token::First | Token::Number(_), _), second, ..] => {
            is_move_like(second) || content.iter().copied().any(is_move)
        }
        [first, ref rest @ ..] => {
            is_move_like(first)
                && (rest.iter().all(|piece| !is_word(piece) || is_move_like(piece))
                    || rest.first().copied().is_some_and(is_move))
        }
    };
    let labelled = || {
        let label = pieces.iter().rposition(is_word).filter(|&label| pieces[label].1.ends_with(':'))?;
        (pieces[label..].iter().filter(|piece| is_move(piece)).count() > 1).then_some(label + 1)
    };
    is_whole.then_some(0).or_else(|| first_numbered_move(pieces)).or_else(labelled)
}

/// Whether a line carries a game on. Right after a line of moves, only a sentence with no move in it does not.
fn continuation(pieces: &[Piece], follows_moves: bool) -> Option<usize> {
    let first = pieces.iter().find(|piece| !is_decoration(piece))?;
    let is_sentence = first.0 == Token::Resigns && pieces.iter().any(|piece| piece.0 == Token::Word);
    if first.0 != Token::Word && !is_sentence || is_move_like(first) {
        return Some(0);
    }
    first_numbered_move(pieces)
        .or((follows_moves && (pieces.len() == 1 && first.1.is_ascii() || pieces.iter().any(is_move))).then_some(0))
}
