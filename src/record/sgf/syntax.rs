//! SGF's trees of nodes, which know no game.

use std::borrow::Cow;

use winnow::ascii::alpha1;
use winnow::combinator::{alt, delimited, opt, preceded, repeat};
use winnow::error::EmptyError;
use winnow::prelude::*;
use winnow::token::{any, take_till, take_while};

use crate::record::error::{MAX_DEPTH, MAX_GAME_BYTES, Problem, excerpt};

/// A node as it is written, with an entry for each value.
#[derive(Default)]
pub struct Written<'a> {
    pub values: Vec<(Cow<'a, str>, &'a str)>,
    pub variations: Vec<Vec<Written<'a>>>,
}

/// Where the first game begins. A smiley in the mail above it is not followed by a property.
pub fn find(text: &str) -> Option<usize> {
    let nodes = || repeat::<_, _, (), _, _>(1.., (';', blank));
    let begins = |at: &usize| ('(', blank, nodes(), alpha1, blank, '[').parse_peek(&text[*at..]).is_ok();
    text.match_indices('(').map(|(at, _)| at).find(begins)
}

/// The main line of the game at the head of `text`, which is left after the game, or at what is wrong with it.
pub fn game<'a>(text: &mut &'a str) -> Result<Vec<Written<'a>>, Problem> {
    let end = (0..=MAX_GAME_BYTES.min(text.len())).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0);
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
    expect(input, ('(', blank, ';'), "a node's `;`")?;
    line.push(node(input)?);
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

fn value<'a>(input: &mut &'a str) -> Result<&'a str, EmptyError> {
    let piece = alt((take_till(1.., ['\\', ']']).void(), preceded('\\', opt(any)).void()));
    (repeat::<_, _, (), _, _>(0.., piece).take(), ']', blank).map(|(value, ..)| value).parse_next(input)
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
