//! What a line of a text is: a header, a position, a part of a game, or prose.

use super::tokens::{self, Piece, Token, is_filler};
use crate::game::{Colour, FenError, Position, find_layout};
use crate::record::championship::Header;

pub enum TextLine<'a> {
    Blank,
    /// With the remark after it.
    Header(Header, &'a str),
    Fen(Result<Box<Position>, FenError>),
    /// With the words that lead up to them.
    Pieces(&'a str, Vec<Piece<'a>>),
    Prose(&'a str),
}

/// What has come before a line.
#[derive(Clone, Copy, Default)]
pub struct Context {
    pub is_begun: bool,
    pub is_in_play: bool,
    pub is_championship: bool,
    /// The line just above has moves.
    pub follows_moves: bool,
}

/// Where `part`, a slice of `whole`, begins.
pub fn offset(whole: &str, part: &str) -> usize {
    part.as_ptr() as usize - whole.as_ptr() as usize
}

/// What the first line of `text` is, and the text after it. What follows a header or a FEN is a line of its own.
pub fn classify(text: &str, context: Context) -> (TextLine<'_>, &str) {
    let (first, rest) = text.split_at(text.find('\n').unwrap_or(text.len()));
    if let Some((header, remark)) = Header::read(first) {
        let pieces = tokens::line(&mut &*remark, true);
        let moves = first_numbered_move(&pieces).or(pieces.first().is_some_and(is_move).then_some(0));
        let end = moves.map_or(first.len(), |moves| offset(text, pieces[moves].1));
        return (TextLine::Header(header, &text[offset(text, remark)..end]), &text[end..]);
    }
    if let Some((start, after)) = fen(first) {
        return (TextLine::Fen(start.map(Box::new)), &text[offset(text, after)..]);
    }
    let mut after = text;
    let mut pieces = tokens::line(&mut after, context.is_championship);
    if let Some(first_word) = semicolon_comment(text, &pieces) {
        let remark = &text[offset(text, pieces[first_word].1)..];
        let (remark, below) = remark.split_at(remark.find('\n').unwrap_or(remark.len()));
        pieces.splice(first_word.., [(Token::Remark(remark), remark)]);
        after = below;
    }
    let from = if context.is_in_play { continuation(&pieces, context) } else { beginning(&pieces, context) };
    match from {
        _ if pieces.is_empty() => (TextLine::Blank, rest),
        Some(from) => (TextLine::Pieces(&text[..offset(text, pieces[from].1)], pieces.split_off(from)), after),
        None => (TextLine::Prose(first), rest),
    }
}

/// A position, or something so like one that its fault should be named, and the text after its fields. A list's number
/// may come first, or the words of UCI's `position` command. One in a comment is only quoted.
fn fen(line: &str) -> Option<(Result<Position, FenError>, &str)> {
    let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit() || b"-.):".contains(&byte));
    let is_label = |word: &str| ["position", "fen", "*"].contains(&&*word.trim_end_matches(':').to_lowercase());
    let mut words = line.split(is_filler).filter(|word| !word.is_empty());
    let board = words.by_ref().take(4).find(|word| !is_number(word) && !is_label(word))?;
    if board.starts_with(['{', '#']) {
        return None;
    }
    let after = |word: &str| &line[offset(line, word) + word.len()..];
    if board.eq_ignore_ascii_case("startpos") {
        return Some((Ok(Position::default()), after(board)));
    }
    let turn = words.next().unwrap_or(after(board));
    let (layout, has_turn) = (board.split('[').next()?, turn.len() == 1 && Colour::from_name(turn).is_some());
    let (position, ranks) = (format!("{board} {turn}").parse::<Position>(), layout.split('/').count());
    let is_meant = match position {
        Ok(_) => layout.contains(['Q', 'q']) || ranks > 1 && has_turn,
        Err(_) if find_layout(layout) == Some(layout) => has_turn || ranks > 2,
        Err(_) => has_turn && ranks > 3,
    };
    let is_field = |word: &&str| *word == "-" || word.bytes().all(|byte| byte.is_ascii_digit());
    let last_field = words.take_while(is_field).last().unwrap_or(turn);
    is_meant.then(|| (if line.contains('½') { Err(FenError::HalfTurn) } else { position }, after(last_field)))
}

/// Where a comment begins, as in PGN. A semicolon also separates moves, so it takes a plain word to make one.
fn semicolon_comment(text: &str, pieces: &[Piece]) -> Option<usize> {
    let word = pieces.iter().position(|piece| piece.0 == Token::Word && !is_move_like(piece))?;
    (0..=word)
        .rfind(|&piece| text[..offset(text, pieces[piece].1)].trim_end_matches([' ', '\t']).ends_with([';', '；']))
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
fn beginning(pieces: &[Piece], context: Context) -> Option<usize> {
    let is_word = |piece: &Piece| piece.0 == Token::Word;
    let is_content = |piece: &&Piece| !is_decoration(piece) && !matches!(piece.0, Token::Comment(_) | Token::Remark(_));
    let content: Vec<&Piece> = pieces.iter().filter(is_content).collect();
    let is_whole = match content[..] {
        [(Token::Tag(..), _), ..] => true,
        [] | [(Token::End(_) | Token::Wins(_), _)] => context.is_begun,
        [(Token::First | Token::Number(_), _), second, ..] => {
            is_move_like(second) || content.iter().copied().any(is_move)
        }
        [first, ref rest @ ..] => {
            is_move_like(first)
                && (rest.iter().all(|piece| !is_word(piece) || is_move_like(piece))
                    || rest.first().copied().is_some_and(is_move)
                    || pieces[0].1.eq_ignore_ascii_case("moves"))
        }
    };
    let labelled = || {
        let label = pieces.iter().rposition(is_word).filter(|&label| pieces[label].1.ends_with(':'))?;
        (pieces[label..].iter().filter(|piece| is_move(piece)).count() > 1).then_some(label + 1)
    };
    is_whole.then_some(0).or_else(|| first_numbered_move(pieces)).or_else(labelled)
}

/// Whether a line carries a game on. Right after a line of moves, only a sentence with no move in it does not.
fn continuation(pieces: &[Piece], context: Context) -> Option<usize> {
    let first = pieces.iter().find(|piece| !is_decoration(piece))?;
    let is_sentence = first.0 == Token::Resigns && pieces.iter().any(|piece| piece.0 == Token::Word);
    if first.0 != Token::Word && !is_sentence || is_move_like(first) {
        return Some(0);
    }
    let is_slip = pieces.len() == 1 && first.1.is_ascii() || pieces.iter().any(is_move);
    first_numbered_move(pieces).or((context.follows_moves && is_slip).then_some(0))
}
