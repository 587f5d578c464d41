//! Where an SGF game starts.

use super::read_point;
use crate::game::{Colour, Content, MAX_SIDE, Position, Square};
use crate::record::Properties;
use crate::record::error::{Problem, excerpt};
use crate::record::replay::exchanged;

/// The properties that fill squares, with what each puts there.
pub const FILLING: [(&str, Content); 4] = [
    ("AW", Content::Amazon(Colour::White)),
    ("AB", Content::Amazon(Colour::Black)),
    ("AA", Content::Burnt),
    ("AE", Content::Empty),
];

/// The root's other properties that a record does not keep, since they are written afresh.
const FRAMING: [&str; 6] = ["GM", "FF", "CA", "SZ", "PL", "IP"];

pub struct Setup {
    /// The possible starts, likeliest first. All have one size.
    starts: Vec<Position>,
    /// The side to move, if the file names it.
    turn: Option<Colour>,
    pub height: usize,
}

impl Setup {
    /// Takes all that describes the start out of `root`. `given` replaces a guess, but not a setup.
    pub fn take(root: &mut Properties, given: Option<Position>) -> Result<Setup, Problem> {
        let field = |name| root.text(name).map(|text| text.trim().to_owned()).filter(|text| !text.is_empty());
        if let Some(game) = field("GM").filter(|game| game != "18") {
            return Err(Problem::OtherGame(excerpt(&game)));
        }
        let size = field("SZ").unwrap_or("10".to_owned());
        let bad_size = || Problem::Size(excerpt(&size));
        let mut turn = root.turn();
        let starts = if FILLING.iter().any(|(name, _)| root.text(name).is_some()) {
            vec![fill(root, read_size(&size).ok_or_else(bad_size)?)?]
        } else if let Some(fen) = field("IP") {
            let start: Position = fen.parse()?;
            turn = turn.or(Some(start.turn()));
            vec![start]
        } else if let Some(start) = given {
            vec![start]
        } else {
            let start = read_size(&size).and_then(|(width, height)| Position::start(width, height).ok());
            let start = start.ok_or_else(bad_size)?;
            let mut starts = vec![start, exchanged(&start)];
            // Little Golem writes no setup. Most of its events name their start, as in `amzn.ld.CROSS`.
            let names_cross =
                field("EV").is_some_and(|event| event.to_lowercase().split('.').any(|part| part == "cross"));
            if start == Position::default() && (names_cross || field("GM").is_none()) {
                starts.insert(usize::from(!names_cross), Position::cross());
            }
            starts
        };
        FRAMING.into_iter().chain(FILLING.map(|(name, _)| name)).for_each(|name| root.remove(name));
        Ok(Setup { height: starts[0].height(), starts, turn })
    }

    pub fn starts(&self, first_mover: Option<Colour>) -> Vec<Position> {
        self.starts.iter().map(|start| start.with_turn(self.turn.or(first_mover).unwrap_or(start.turn()))).collect()
    }
}

fn read_size(text: &str) -> Option<(usize, usize)> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
    let (width, height) = text.split_once([':', 'x', 'X']).unwrap_or((text, text));
    side(width).zip(side(height))
}

fn fill(root: &Properties, (width, height): (usize, usize)) -> Result<Position, Problem> {
    let mut squares = [[Content::Empty; MAX_SIDE]; MAX_SIDE];
    for (name, content) in FILLING {
        for value in root.texts(name).filter(|value| !value.trim().is_empty()) {
            let point = |text: &str| {
                let point = read_point(text.trim().as_bytes(), height).filter(|square| square.file() < width);
                point.ok_or_else(|| Problem::SetupPoint(format!("{name}[{}]", excerpt(&value))))
            };
            let (first, second) = value.split_once(':').unwrap_or((&value, &value));
            let (first, second) = (point(first)?, point(second)?);
            let span = |axis: fn(Square) -> usize| axis(first).min(axis(second))..=axis(first).max(axis(second));
            squares[span(Square::rank)].iter_mut().for_each(|rank| rank[span(Square::file)].fill(content));
        }
    }
    Ok(Position::from_fn(width, height, Colour::White, |square| squares[square.rank()][square.file()]))
}
