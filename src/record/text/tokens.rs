//! The pieces of a line in a list of moves.

use winnow::ascii::{Caseless, digit1, space0};
use winnow::combinator::{alt, cond, delimited, fail, not, opt, peek, preceded, repeat, terminated};
use winnow::error::EmptyError;
use winnow::prelude::*;
use winnow::token::{any, none_of, one_of, take_till, take_while};

use crate::game::{Colour, Move, Square};
use crate::record::{read_letter_move, tags};

/// Brackets that nest deeper are taken for stray ones, which also bounds the search for their ends.
const MAX_BRACKET_DEPTH: usize = 32;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    Number(usize),
    /// The number 1, unless it is the `1...` of the second player.
    First,
    Move(Move),
    /// PlayStrategy writes a move as a step, then an arrow such as `P@g7`.
    Step(Square, Square),
    Arrow(Square),
    Tag(&'a str, String),
    Comment(&'a str),
    /// The end of the game, with its result if it has one.
    End(Option<String>),
    Resigns,
    /// A player's colour, before a move or a resignation.
    Side(Colour),
    /// A mark such as `!?`, or a label.
    Decoration,
    Word,
}

/// A token, and its text.
pub type Piece<'a> = (Token<'a>, &'a str);

type ParseResult<T> = Result<T, EmptyError>;

/// The pieces up to the next line end that is not inside one. `has_letter_moves` admits the championship's `DJDDGD`.
pub fn line<'a>(input: &mut &'a str, has_letter_moves: bool) -> Vec<Piece<'a>> {
    let mut pieces = Vec::new();
    loop {
        *input = input.trim_start_matches(is_filler);
        if input.is_empty() || input.starts_with('\n') {
            return pieces;
        }
        let letters = cond(has_letter_moves, letter_move).verify_map(|token| token);
        let known = alt((tag, comment, squares, arrow, letters, whole_word, number));
        let word = (any, take_till(0.., |next| is_filler(next) || next == '\n')).value(Token::Word);
        pieces.extend(alt((known, word)).with_taken().parse_next(input));
    }
}

/// What may stand between two pieces, the marks of quoted mail among it.
fn is_filler(character: char) -> bool {
    character.is_whitespace() && character != '\n' || ",;；，|>`\"\u{feff}\u{200b}\u{1a}".contains(character)
}

fn boundary(input: &mut &str) -> ParseResult<()> {
    not(one_of(char::is_alphanumeric)).parse_next(input)
}

fn tag<'a>(input: &mut &'a str) -> ParseResult<Token<'a>> {
    let name = take_while(1.., |letter: char| letter.is_ascii_alphanumeric() || letter == '_');
    let character = alt((preceded('\\', one_of(['"', '\\'])), none_of(['"', '\n'])));
    let value = delimited((space0, '"'), repeat(0.., character), ('"', space0, ']'));
    preceded(('[', space0), (name, value)).map(|(name, value)| Token::Tag(name, value)).parse_next(input)
}

/// Braces, brackets, and the rest of a line after `#` or `//`. A PGN variation is kept as the text that it is.
fn comment<'a>(input: &mut &'a str) -> ParseResult<Token<'a>> {
    let braces = delimited('{', take_till(0.., ['{', '}']), '}');
    alt((braces, brackets, preceded(alt(("#", "//")), take_till(0.., '\n')))).map(Token::Comment).parse_next(input)
}

fn brackets<'a>(input: &mut &'a str) -> ParseResult<&'a str> {
    peek('(').parse_next(input)?;
    // Only a variation may run over lines. A remark that did could swallow moves up to the next smiley.
    let is_variation = preceded(('(', space0), alt((number, squares))).parse_peek(input).is_ok();
    let mut depth = 0;
    for (at, bracket) in input.match_indices(['(', ')', '\n']) {
        depth = match bracket {
            "(" => depth + 1,
            ")" => depth - 1,
            _ if is_variation => depth,
            _ => break,
        };
        match depth {
            0 => return Ok(&std::mem::replace(input, &input[at + 1..])[..=at]),
            MAX_BRACKET_DEPTH => break,
            _ => {}
        }
    }
    fail(input)
}

fn square(input: &mut &str) -> ParseResult<Square> {
    (one_of(|letter: char| letter.is_ascii_alphabetic()), digit1).take().parse_to().parse_next(input)
}

/// What separates the squares of a move. Mail may have broken the line there.
fn gap<'a>(input: &mut &'a str) -> ParseResult<&'a str> {
    let marks = || take_while(0.., |mark: char| mark.is_whitespace() && mark != '\n' || "-–—−>/(,×（".contains(mark));
    let cross = (one_of(['x', 'X']), not(digit1));
    (marks(), opt(cross), marks(), opt('\n'), marks()).take().parse_next(input)
}

fn squares<'a>(input: &mut &'a str) -> ParseResult<Token<'a>> {
    let (from, _, to) = (square, gap, square).parse_next(input)?;
    opt((gap, square.verify(|&again| again == to))).parse_next(input)?;
    let Some((before, arrow)) = opt((gap, square)).parse_next(input)? else {
        return not(none_of(|next: char| next.is_whitespace() || is_filler(next)))
            .value(Token::Step(from, to))
            .parse_next(input);
    };
    cond(before.contains(['(', '（']), opt((space0, one_of([')', '）'])))).parse_next(input)?;
    (boundary, not((one_of(['-', '/']), square)), opt('.'))
        .value(Token::Move(Move::new(from, to, arrow)))
        .parse_next(input)
}

fn arrow<'a>(input: &mut &'a str) -> ParseResult<Token<'a>> {
    delimited((opt(Caseless("p")), '@'), square, boundary).map(Token::Arrow).parse_next(input)
}

fn letter_move<'a>(input: &mut &'a str) -> ParseResult<Token<'a>> {
    let letters = terminated(take_while(6, ('a'..='j', 'A'..='J')), boundary);
    letters.verify_map(read_letter_move).map(Token::Move).parse_next(input)
}

fn number<'a>(input: &mut &'a str) -> ParseResult<Token<'a>> {
    let dots = take_while(1.., ['.', '…', ')', ':', '、', ',']);
    let (digits, after) =
        (digit1, alt((dots, peek(one_of(char::is_whitespace)).take(), winnow::combinator::eof))).parse_next(input)?;
    let continues = after.contains("..") || after.contains('…') || opt((space0, "...")).parse_next(input)?.is_some();
    Ok(match digits.parse().unwrap_or(usize::MAX) {
        1 if !continues => Token::First,
        number => Token::Number(number),
    })
}

fn whole_word<'a>(input: &mut &'a str) -> ParseResult<Token<'a>> {
    let classify = |word: &str| {
        let bare = word.trim_end_matches([':', '.']).to_ascii_lowercase();
        match bare.as_str() {
            "*" | "1/2-1/2" => Some(Token::End(None)),
            "result" => Some(Token::Decoration),
            "resign" | "resigns" | "resigned" => Some(Token::Resigns),
            _ if bare.chars().all(|mark| "!?-–—…".contains(mark)) => Some(Token::Decoration),
            _ if bare.strip_prefix('$').is_some_and(|glyph| glyph.parse::<u8>().is_ok()) => Some(Token::Decoration),
            _ => Colour::from_name(&bare).map(Token::Side).or_else(|| Some(Token::End(Some(tags::result(&bare)?)))),
        }
    };
    // None of these words is long, and a bound keeps a line with no spaces from being scanned again and again.
    let word = take_till(1..=16, |next| is_filler(next) || next == '\n');
    terminated(word, boundary).verify_map(classify).parse_next(input)
}
