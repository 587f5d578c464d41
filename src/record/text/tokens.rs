//! The pieces of a line in a list of moves.

use winnow::ascii::{Caseless, digit1, space0};
use winnow::combinator::{alt, cond, delimited, fail, not, opt, peek, preceded, repeat, repeat_till, terminated};
use winnow::error::EmptyError;
use winnow::prelude::*;
use winnow::token::{any, none_of, one_of, take_till, take_while};

use crate::game::{Colour, GameResult, Move, Square};
use crate::record::stated_move::StatedMove;
use crate::record::unread::QUOTES;
use crate::record::{read_letter_move, tags};

/// Brackets that nest deeper are taken for stray ones, which also bounds the search for their ends.
const MAX_BRACKET_DEPTH: usize = 32;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    Number(usize),
    /// The number 1, unless it is the `1...` of the second player.
    First,
    Move(StatedMove),
    /// PlayStrategy writes a move as a step, then an arrow such as `P@g7`.
    Step(Square, Square),
    Arrow(Square),
    Tag(&'a str, String),
    Comment(&'a str),
    /// The text after a semicolon, which could also have been meant to separate moves.
    Remark(&'a str),
    /// The end of the game, with its result if it has one.
    End(Option<String>),
    /// A result in words. Above the moves, as in a problem's title, it does not end the game.
    Wins(GameResult),
    Resigns,
    /// A player's colour, before a move or a resignation.
    Side(Colour),
    /// A sign such as `!?` or `±`, a list's bullet, or a label.
    Decoration,
    Word,
}

/// A token, and its text.
pub type Piece<'a> = (Token<'a>, &'a str);

type ParseResult<T> = Result<T, EmptyError>;

/// The pieces up to the next line end that is not inside one. `has_letter_moves` admits the championship's `DJDDGD`.
pub fn line<'a>(input: &mut &'a str, has_letter_moves: bool) -> Vec<Piece<'a>> {
    let mut pieces = Vec::new();
    *input = input.trim_start_matches(is_filler);
    pieces.extend(opt(bullet.with_taken()).parse_next(input).unwrap_or_default());
    loop {
        *input = input.trim_start_matches(is_filler);
        if input.is_empty() || input.starts_with('\n') {
            return pieces;
        }
        let letters = cond(has_letter_moves, letter_move).verify_map(|token| token);
        let known = alt((tag, comment, san, squares, arrow, letters, wins, whole_word, alt((number, signs))));
        let word = (any, take_till(0.., |next| is_filler(next) || next == '\n')).value(Token::Word);
        pieces.extend(alt((known, word)).with_taken().parse_next(input));
    }
}

/// What may stand between two pieces, the marks of quoted mail among it.
pub fn is_filler(character: char) -> bool {
    character.is_whitespace() && character != '\n' || ",;；，|>`\"\u{feff}\u{200b}\u{1a}\0".contains(character)
}

fn boundary(input: &mut &str) -> ParseResult<()> {
    not(one_of(char::is_alphanumeric)).parse_next(input)
}

/// A star alone ends a game, as in PGN. At the head of a line with more on it, it is a list's bullet.
fn bullet<'a>(input: &mut &'a str) -> ParseResult<Token<'a>> {
    ('*', space0, peek(none_of('\n'))).value(Token::Decoration).parse_next(input)
}

fn tag<'a>(input: &mut &'a str) -> ParseResult<Token<'a>> {
    let name = take_while(1.., |letter: char| letter.is_ascii_alphanumeric() || letter == '_');
    let character = alt((preceded('\\', one_of(['"', '\\'])), none_of(['"', '\n'])));
    let proper = delimited('"', repeat(0.., character), ('"', space0, ']'));
    // Other quotes, or a bare one inside. The bound keeps a long line from being scanned again and again.
    let typed = preceded(one_of(QUOTES), repeat_till(..500, none_of(['\n', '[']), (one_of(QUOTES), space0, ']')));
    let value = preceded(space0, alt((proper, typed.map(|(value, _)| value))));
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
    let is_variation = preceded(('(', space0), alt((number, san, squares))).parse_peek(input).is_ok();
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
        .value(Token::Move(StatedMove::Whole(Move::new(from, to, arrow))))
        .parse_next(input)
}

/// `Qge1,a5`: the piece, as much of its square as is needed, the landing square and the arrow.
fn san<'a>(input: &mut &'a str) -> ParseResult<Token<'a>> {
    let file = one_of(('a'..='y', 'A'..='Y')).map(|letter: char| usize::from(letter.to_ascii_lowercase() as u8 - b'a'));
    let rank = digit1.parse_to::<usize>().verify_map(|rank| rank.checked_sub(1));
    let step = alt((
        (square, opt('-'), square).map(|(from, _, to)| (Some(from.file()), Some(from.rank()), to)),
        (file, square).map(|(file, to)| (Some(file), None, to)),
        // Without the comma, this is a move from the q file.
        (rank, square, peek(',')).map(|(rank, to, _)| (None, Some(rank), to)),
        square.map(|to| (None, None, to)),
    ));
    let arrow = delimited((space0, one_of([',', '，', '/']), space0), square, (boundary, opt('#')));
    let ((file, rank, to), arrow) = preceded(one_of(['Q', 'q', '♕', '♛']), (step, arrow)).parse_next(input)?;
    Ok(Token::Move(StatedMove::San { file, rank, to, arrow }))
}

fn arrow<'a>(input: &mut &'a str) -> ParseResult<Token<'a>> {
    delimited((opt(Caseless("p")), '@'), square, boundary).map(Token::Arrow).parse_next(input)
}

fn letter_move<'a>(input: &mut &'a str) -> ParseResult<Token<'a>> {
    let letters = terminated(take_while(6, ('a'..='j', 'A'..='J')), boundary);
    letters.verify_map(read_letter_move).map(StatedMove::Whole).map(Token::Move).parse_next(input)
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

/// The rest of the line, if it only says who won.
fn wins<'a>(input: &mut &'a str) -> ParseResult<Token<'a>> {
    let sentence = (one_of(['W', 'w', 'B', 'b', 'P', 'p']), take_till(..60, '\n'), not(none_of('\n'))).take();
    sentence.verify_map(tags::result_in_words).map(Token::Wins).parse_next(input)
}

/// Marks with no letter or digit. A stray bracket or star is not among them, since it shows that something is amiss.
fn signs<'a>(input: &mut &'a str) -> ParseResult<Token<'a>> {
    let is_sign = |mark: char| !mark.is_alphanumeric() && !is_filler(mark) && !"\n()（）[]{}*@#".contains(mark);
    (take_while(1..=200, is_sign), boundary).value(Token::Decoration).parse_next(input)
}

fn whole_word<'a>(input: &mut &'a str) -> ParseResult<Token<'a>> {
    let classify = |word: &str| {
        let bare = word.trim_end_matches([':', '.']).to_ascii_lowercase();
        match bare.as_str() {
            "*" | "1/2-1/2" => Some(Token::End(None)),
            "result" | "moves" => Some(Token::Decoration),
            "resign" | "resigns" | "resigned" => Some(Token::Resigns),
            _ if bare.strip_prefix('$').is_some_and(|glyph| glyph.parse::<u8>().is_ok()) => Some(Token::Decoration),
            _ => Colour::from_name(&bare).map(Token::Side).or_else(|| Some(Token::End(Some(tags::result(&bare)?)))),
        }
    };
    // None of these words is long, and a bound keeps a line with no spaces from being scanned again and again.
    let word = take_till(1..=16, |next| is_filler(next) || next == '\n');
    terminated(word, boundary).verify_map(classify).parse_next(input)
}
