//! Checking a game that has been read against the rules, and settling where it starts.

use super::error::{Problem, excerpt};
use super::{Node, Properties, Record};
use crate::game::{Colour, Move, Position};

/// A node whose move has not been checked, with the move as the file spells it.
#[derive(Default)]
pub struct Draft<'a> {
    pub play: Option<(Colour, Move)>,
    pub spelling: &'a str,
    pub properties: Properties,
    pub variations: Vec<Vec<Draft<'a>>>,
}

/// The game from the first of `starts` that makes it legal. If none does, the error is from the one that got furthest.
pub fn validate(starts: &[Position], tags: Properties, line: Vec<Draft>) -> Result<Record, Problem> {
    let mut furthest: Option<Rejection> = None;
    for &start in starts {
        match check(start, &line, 0) {
            Ok(()) => return Ok(Record { start, tags, line: finish(line) }),
            Err(rejection) => furthest = furthest.filter(|known| known.played >= rejection.played).or(Some(rejection)),
        }
    }
    Err(furthest.map_or(Problem::Size(String::new()), |rejection| rejection.problem))
}

/// The same squares and the same side to move, with the armies exchanged.
pub fn exchanged(position: &Position) -> Position {
    position.with_colours_swapped().with_turn(position.turn())
}

struct Rejection {
    played: usize,
    problem: Problem,
}

fn check(mut position: Position, line: &[Draft], mut played: usize) -> Result<(), Rejection> {
    for draft in line {
        for variation in &draft.variations {
            check(position, variation, played).map_err(|rejection| match rejection.problem {
                Problem::InVariation(_) => rejection,
                problem => Rejection { problem: Problem::InVariation(Box::new(problem)), ..rejection },
            })?;
        }
        if let Some((colour, mv)) = draft.play {
            played += 1;
            position = position.with_turn(colour).play(mv).map_err(|cause| Rejection {
                played,
                problem: Problem::Illegal { number: played, text: excerpt(draft.spelling), cause },
            })?;
        }
    }
    Ok(())
}

fn finish(line: Vec<Draft>) -> Vec<Node> {
    let node = |Draft { play, properties, variations, .. }| {
        let variations: Vec<_> = variations.into_iter().map(finish).filter(|line| !line.is_empty()).collect();
        (play.is_some() || !properties.is_empty() || !variations.is_empty()).then_some(Node {
            play,
            properties,
            variations,
        })
    };
    line.into_iter().filter_map(node).collect()
}
