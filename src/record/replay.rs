//! Checking a game that has been read against the rules, and settling where it starts.

use super::error::Problem;
use super::file::Parsed;
use super::stated_move::StatedMove;
use super::{Node, Properties, Record, Tag};
use crate::game::{Colour, Position};

/// A node whose move has not been checked.
#[derive(Default)]
pub struct Draft<'a> {
    pub mv: Option<StatedMove>,
    /// Who makes the move, if the file says.
    pub mover: Option<Colour>,
    pub spelling: &'a str,
    pub properties: Properties,
    pub variations: Vec<Vec<Draft<'a>>>,
}

/// The game from the first of `starts` that makes it legal. If none does, the error is from the one that got furthest.
pub fn validate(starts: &[Position], tags: Properties, line: &[Draft]) -> Result<Record, Problem> {
    let mut furthest: Option<Rejection> = None;
    for &start in starts {
        match replay(start, line, 0) {
            Ok(line) => return Ok(Record { start, tags, line }),
            Err(rejection) => furthest = furthest.filter(|known| known.played >= rejection.played).or(Some(rejection)),
        }
    }
    Err(match furthest {
        Some(Rejection { played: 1, problem }) if starts.len() > 1 => Problem::AtGuessedStart(Box::new(problem)),
        furthest => furthest.map_or(Problem::Size(String::new()), |rejection| rejection.problem),
    })
}

/// Gives a game that was played to its end the result that the board shows, unless the file has its own.
pub fn conclude(mut record: Record, mut warnings: Vec<String>) -> Parsed {
    let is_stated = record.tag(Tag::RESULT).is_some_and(|result| !["", "?", "*"].contains(&result.trim()));
    match record.result_on_board() {
        Some(result) if !is_stated => record.set_result(result),
        Some(result) if record.winner() == Some(!result.winner) => {
            warnings.push(format!("the result says that {} wins, but it is left with no move", !result.winner));
        }
        _ => {}
    }
    Parsed { record, warnings }
}

/// The same squares and the same side to move, with the armies exchanged.
pub fn exchanged(position: &Position) -> Position {
    position.with_colours_swapped().with_turn(position.turn())
}

struct Rejection {
    /// The number of the move that is refused.
    played: usize,
    problem: Problem,
}

fn replay(mut position: Position, line: &[Draft], mut played: usize) -> Result<Vec<Node>, Rejection> {
    let mut nodes = Vec::new();
    for draft in line {
        let mut node = Node { properties: draft.properties.clone(), ..Node::default() };
        for variation in &draft.variations {
            let variation = replay(position, variation, played).map_err(|rejection| match rejection.problem {
                Problem::InVariation(_) => rejection,
                problem => Rejection { problem: Problem::InVariation(Box::new(problem)), ..rejection },
            })?;
            node.variations.extend((!variation.is_empty()).then_some(variation));
        }
        if let Some(stated) = draft.mv {
            played += 1;
            let mover = draft.mover.unwrap_or(position.turn());
            let (mv, next) = stated
                .play(&position.with_turn(mover), played, draft.spelling)
                .map_err(|problem| Rejection { played, problem })?;
            (node.play, position) = (Some((mover, mv)), next);
        }
        nodes.extend((node != Node::default()).then_some(node));
    }
    Ok(nodes)
}
