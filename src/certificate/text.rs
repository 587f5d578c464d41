//! A certificate as lines of text.

use std::fmt;
use std::io::{self, BufRead};

use crate::game::{Colour, Move, Position};
use crate::sys::line::{self, MAX_LINE_BYTES};

const HEADING: &str = "otrera certificate";
const FORMAT: &str = "1";

/// What a certificate is to prove. It is displayed as the first lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
#[display("{HEADING} {FORMAT}\n{position} winner {winner}")]
pub struct Claim {
    pub position: Position,
    pub winner: Colour,
}

/// A position in which the side to move loses, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lemma {
    pub position: Position,
    pub reason: Reason,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    /// After each legal move, one of these leads to a lost position.
    Answers(Vec<Move>),
    /// The winner can make these moves whatever the loser does, and they are enough.
    Run(Vec<Move>),
    /// It is an earlier line's position, turned or mirrored.
    Image,
}

#[derive(Debug, thiserror::Error)]
pub enum CertificateError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is not a certificate, which begins with \"{HEADING}\" and then a position and its winner")]
    NotOne,
    #[error("its format is {0:.20}, and this Otrera reads format {FORMAT}")]
    Format(String),
    #[error("line {0}: {1}")]
    Line(usize, String),
    #[error("it ends without showing that {0} wins")]
    Unfinished(Colour),
}

impl fmt::Display for Lemma {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (word, moves) = match &self.reason {
            Reason::Answers(moves) => ("answers", &moves[..]),
            Reason::Run(moves) => ("run", &moves[..]),
            Reason::Image => ("image", &[][..]),
        };
        write!(formatter, "{} {word}", self.position)?;
        moves.iter().try_for_each(|mv| write!(formatter, " {mv}"))
    }
}

type Numbered<T> = Result<(usize, T), CertificateError>;

/// The claim, and each lemma with its line's number. All their boards have one size.
pub(super) fn read(input: impl BufRead) -> Result<(Claim, impl Iterator<Item = Numbered<Lemma>>), CertificateError> {
    let lines = line::lines(input, MAX_LINE_BYTES).zip(1..).map(|(line, number)| -> Numbered<String> {
        let text = line?.text().map_err(|cause| CertificateError::Line(number, cause.to_owned()))?.trim().to_owned();
        Ok((number, text))
    });
    let mut lines = lines.filter(|line| !matches!(line, Ok((_, text)) if text.is_empty() || text.starts_with('#')));
    let (_, heading) = lines.next().ok_or(CertificateError::NotOne)?.map_err(|error| match error {
        CertificateError::Line(..) => CertificateError::NotOne,
        other => other,
    })?;
    match heading.to_lowercase().strip_prefix(HEADING).ok_or(CertificateError::NotOne)?.trim() {
        FORMAT => {}
        format => return Err(CertificateError::Format(format.to_owned())),
    }
    let (number, text) = lines.next().ok_or(CertificateError::NotOne)??;
    let claim = read_claim(&text).map_err(|cause| CertificateError::Line(number, cause))?;
    let lemmas = lines.map(move |line| {
        let (number, text) = line?;
        Ok((number, read_lemma(&text, &claim.position).map_err(|cause| CertificateError::Line(number, cause))?))
    });
    Ok((claim, lemmas))
}

/// A line's position, the word after it, and the other words.
fn split(text: &str) -> Result<(Position, String, impl Iterator<Item = &str>), String> {
    let mut words = text.split_whitespace();
    let [board, turn, word] = std::array::from_fn(|_| words.next().unwrap_or_default());
    let position = format!("{board} {turn}").parse().map_err(|cause| format!("it must begin with a FEN: {cause}"))?;
    Ok((position, word.to_lowercase(), words))
}

fn read_claim(text: &str) -> Result<Claim, String> {
    let (position, word, mut rest) = split(text)?;
    match (word.as_str(), rest.next().and_then(Colour::from_name), rest.next()) {
        ("winner", Some(winner), None) => Ok(Claim { position, winner }),
        _ => Err("the position must be followed by \"winner white\" or \"winner black\"".to_owned()),
    }
}

fn read_lemma(text: &str, start: &Position) -> Result<Lemma, String> {
    let (position, word, rest) = split(text)?;
    if (position.width(), position.height()) != (start.width(), start.height()) {
        return Err("its board is not of the size of the first".to_owned());
    }
    let read_move = |text: &str| {
        let mv: Move = text.parse().map_err(|cause| format!("{} is not a move: {cause}", line::quote(text)))?;
        let is_on_board = mv.squares().iter().all(|&square| position.content(square).is_some());
        if is_on_board { Ok(mv) } else { Err(format!("{mv} is off the board")) }
    };
    let moves = rest.map(read_move).collect::<Result<Vec<_>, _>>()?;
    let reason = match word.as_str() {
        "answers" => Reason::Answers(moves),
        "run" => Reason::Run(moves),
        "image" if moves.is_empty() => Reason::Image,
        _ => {
            return Err(
                "the position must be followed by \"answers\" or \"run\" with moves, or by \"image\"".to_owned()
            );
        }
    };
    Ok(Lemma { position, reason })
}
