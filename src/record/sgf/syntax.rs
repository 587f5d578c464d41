//! SGF's trees of nodes, which know no game.

use std::borrow::Cow;

use winnow::ascii::alpha1;
use winnow::combinator::{alt, delimited, eof, not, opt, preceded, repeat};
use winnow::error::EmptyError;
use winnow::prelude::*;
use winnow::token::{any, one_of, take_till, take_while};

use crate::record::error::{MAX_DEPTH, MAX_GAME_BYTES, Problem, excerpt};
use crate::sys::line::head;

/// The properties that only a game's first node has.
pub const ROOT_ONLY: [&str; 4] = ["GM", "FF", "CA", "SZ"];

/// The facts about a game. They are usually in its first node, but may be in any one.
pub const GAME_INFO: [&str; 21] = [
    "AN", "BR", "BT", "CP", "DT", "EV", "GC", "GN", "ON", "OT", "PB", "PC", "PW", "RE", "RO", "RU", "SO", "TM", "US",
    "WR", "WT",
];

/// A node as it is written, with an entry for each value.
#[derive(Default)]
pub struct Written<'a> {
    pub values: Vec<(Cow<'a, str>, &'a str)>,
    pub variations: Vec<Vec<Written<'a>>>,
}

/// Where the first game begins.
pub fn find(text: &str) -> Option<usize> {
    trees(text).next().map(|(at, _)| at)
}

/// The same after a broken game, whose own variations must not pass for games.
pub fn find_root(text: &str) -> Option<usize> {
    let is_of_root = |name: &str| ROOT_ONLY.contains(&name) || GAME_INFO.contains(&name) || name == "AP";
    trees(text).find(|(_, name)| is_of_root(name)).map(|(at, _)| at)
}

/// Where each tree begins, and its first property. A smiley in the mail above a game is not followed by one.
fn trees(text: &str) -> impl Iterator<Item = (usize, Cow<'_, str>)> {
    let nodes = || repeat::<_, _, (), _, _>(1.., (';', blank));
    text.match_indices('(').filter_map(move |(at, _)| {
        let (_, name) = delimited(('(', blank, nodes()), alpha1, (blank, '[')).parse_peek(&text[at..]).ok()?;
        Some((at, property_name(name)))
    })
}

/// The main line of the game at the head of `text`, which is left after the game, or at what is wrong with it.
pub fn game<'a>(text: &mut &'a str) -> Result<Vec<Written<'a>>, Problem> {
    let end = head(text, MAX_GAME_BYTES).len();
    let (mut input, mut line) = (&text[..end], Vec::new());
    let outcome = match tree(&mut input, &mut line, 0) {
        Err(Problem::CutShort(_)) if end < text.len() => Err(Problem::TooLong),
        outcome => outcome,
    };
    *text = &text[end - input.len()..];
    outcome.map(|()| line)
}

/// A tree's first subtree carries its line on. The others are variations of that subtree's first node.
fn tree<'a>(input: &mut &'a str, line: &mut Vec<Written<'a>>, depth: usize) -> Result<(), Problem> {
    if depth >= MAX_DEPTH {
        return Err(Problem::TooDeep);
    }
    let whole = *input;
    expect(input, ('(', blank, ';'), "a node's `;`")?;
    let first = node(input)?;
    if depth > 0 && first.values.iter().any(|(name, _)| ROOT_ONLY.contains(&&**name)) {
        *input = whole;
        return Err(Problem::Unclosed);
    }
    line.push(first);
    while accept(input, ';') {
        line.push(node(input)?);
    }
    let fork = line.len();
    while input.starts_with('(') {
        if line.len() == fork {
            tree(input, line, depth + 1)?;
        } else {
            let mut variation = Vec::new();
            tree(input, &mut variation, depth + 1)?;
            line[fork].variations.push(variation);
        }
    }
    expect(input, (')', blank), "a property, `;`, `(` or `)`").map(drop)
}

fn node<'a>(input: &mut &'a str) -> Result<Written<'a>, Problem> {
    let mut written = Written::default();
    while let Ok(Some(name)) = delimited(blank, opt(alpha1), blank).parse_next(input) {
        let name = property_name(name);
        loop {
            expect(input, '[', "a value in `[ ]`")?;
            written.values.push((name.clone(), expect(input, value, "a value's `]`")?));
            if !input.starts_with('[') {
                break;
            }
        }
    }
    Ok(written)
}

/// Old SGF pads names with small letters, as in `AddWhite`. A name with no capital was typed that way.
fn property_name(name: &str) -> Cow<'_, str> {
    match name.bytes().filter(u8::is_ascii_uppercase).count() {
        0 => name.to_ascii_uppercase().into(),
        capitals if capitals == name.len() => name.into(),
        _ => name.replace(|letter: char| letter.is_ascii_lowercase(), "").into(),
    }
}

/// Sites leave a `]` unescaped, as in `PW[Ann [3d]]`. So one ends a value only if SGF can go on after it.
fn value<'a>(input: &mut &'a str) -> Result<&'a str, EmptyError> {
    let whole = *input;
    let mut is_nested = up_to_bracket(input)?.contains('[');
    loop {
        let (value, after) = (&whole[..whole.len() - input.len() - 1], *input);
        if goes_on(after, is_nested) {
            return blank(input).map(|()| value);
        }
        match up_to_bracket(input) {
            Ok(more) if !holds_property(more) => is_nested = more.contains('['),
            // To take that too could swallow a move, so the fault is left to be named.
            _ => {
                *input = after;
                return blank(input).map(|()| value);
            }
        }
    }
}

/// Takes the next `]` that is not escaped, and returns the text before it.
fn up_to_bracket<'a>(input: &mut &'a str) -> Result<&'a str, EmptyError> {
    let piece = alt((take_till(1.., ['\\', ']']).void(), preceded('\\', opt(any)).void()));
    (repeat::<_, _, (), _, _>(0.., piece).take(), ']').map(|(text, _)| text).parse_next(input)
}

/// Whether text can follow a value. If a `[` in the value `is_nested`, a plain word is not taken for a property.
fn goes_on(text: &str, is_nested: bool) -> bool {
    let name = alpha1.verify(|name: &str| !is_nested || name.len() < 3 || name.contains(char::is_uppercase));
    let marks = repeat::<_, _, (), _, _>(0.., (one_of([';', '(']), blank));
    let closing = (')', not((take_till(..100, ['[', ']', '(', '\n']), ']')));
    let next = alt(((opt(name), blank, '[').void(), closing.void(), eof.void()));
    (blank, marks, next).parse_peek(text).is_ok()
}

/// Whether text ends inside a property, so that the `]` after it is probably that property's.
pub fn holds_property(text: &str) -> bool {
    let Some((before, _)) = text.rsplit_once('[').filter(|(_, value)| !value.contains(']')) else { return false };
    let word = before.trim_end();
    let rest = word.trim_end_matches(|letter: char| letter.is_ascii_alphabetic());
    let name = &word[rest.len()..];
    (1..=2).contains(&name.len()) && (rest.trim_end().ends_with(';') || before.ends_with(char::is_uppercase))
}

/// White space, and the marks of quoted mail.
fn blank(input: &mut &str) -> Result<(), EmptyError> {
    take_while(0.., |next: char| next.is_whitespace() || next == '>').void().parse_next(input)
}

fn accept<'a, T>(input: &mut &'a str, parser: impl Parser<&'a str, T, EmptyError>) -> bool {
    matches!(opt(parser).parse_next(input), Ok(Some(_)))
}

fn expect<'a, T>(
    input: &mut &'a str,
    mut parser: impl Parser<&'a str, T, EmptyError>,
    expected: &'static str,
) -> Result<T, Problem> {
    parser.parse_next(input).map_err(|EmptyError| match *input {
        "" => Problem::CutShort(expected),
        found => Problem::Syntax { expected, found: excerpt(found) },
    })
}
