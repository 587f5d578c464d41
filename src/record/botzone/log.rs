//! A game as a JSON object, whose `log` has the judge's output and the bots' responses in turn.

use serde::Deserialize;
use serde_json::Value;

use super::{Coordinates, SIDE};
use crate::game::{Colour, GameResult, Position, Victory};
use crate::record::error::{MAX_GAME_BYTES, Problem};
use crate::record::file::{Found, Parsed};
use crate::record::replay::{self, Draft};
use crate::record::stated_move::StatedMove;
use crate::record::{Properties, Tag, tags, unread};
use crate::sys::line::head;

/// The bots' keys in the log.
const SEATS: [(&str, Colour); 2] = [("0", Colour::White), ("1", Colour::Black)];

#[derive(Deserialize)]
struct Log {
    #[serde(default)]
    players: Vec<Value>,
    log: Vec<Value>,
}

/// Where the first game begins, if the text is such a log: an object at the head of a line, or of an array there.
pub fn find(text: &str) -> Option<usize> {
    let heads_line = |&at: &usize| {
        let before = text[..at].trim_end_matches([' ', '\t', '[']);
        before.is_empty() || before.ends_with('\n')
    };
    objects(text).find(heads_line).filter(|&at| text[at..].contains("\"log\""))
}

fn objects(text: &str) -> impl Iterator<Item = usize> {
    text.match_indices('{').map(|(at, _)| at).filter(|&at| text[at + 1..].trim_start().starts_with('"'))
}

pub fn next_game(text: &mut &str) -> Option<Found> {
    let above;
    (above, *text) = text.split_at(objects(text).next()?);
    let (from_end, allowed) = (text.len(), head(text, MAX_GAME_BYTES));
    let mut logs = serde_json::Deserializer::from_str(allowed).into_iter::<Log>();
    let log = logs.next()?.map_err(|error| match error.is_eof() && allowed.len() < text.len() {
        true => Problem::TooLong,
        false => Problem::Log(error.to_string()),
    });
    let next = match log {
        Ok(_) => objects(&text[logs.byte_offset()..]).next().map(|at| logs.byte_offset() + at),
        // The objects inside a broken game are indented, or on its own line.
        Err(_) => text.find("\n{").map(|at| at + 1),
    };
    let below = &text[logs.byte_offset()..next.unwrap_or(text.len())];
    *text = &text[next.unwrap_or(text.len())..];
    let warnings = [above, below].into_iter().filter_map(unread::left_out).collect();
    Some((from_end, log.and_then(|log| read(&log, warnings))))
}

fn read(Log { players, log }: &Log, mut warnings: Vec<String>) -> Result<Parsed, Problem> {
    let mut tags = Properties::default();
    for (player, (_, colour)) in players.iter().zip(SEATS) {
        let name = ["name", "bot", "user"].iter().find_map(|key| player[key].as_str());
        tags::import(&mut tags, Tag::player(colour).pgn, name.unwrap_or_default());
    }
    let answers =
        log.iter().flat_map(|entry| SEATS.map(|(seat, colour)| entry.get(seat).map(|answer| (colour, answer))));
    let answers: Vec<_> = answers.flatten().map(|(colour, answer)| (colour, &answer["response"])).collect();
    let moves: Vec<_> = answers.iter().map(|(_, response)| Coordinates::from_json(response)).collect();
    let spell = |((_, response), read): (&(Colour, &Value), &Option<Coordinates>)| {
        read.map_or_else(|| response.to_string(), Coordinates::line)
    };
    let spellings: Vec<String> = answers.iter().zip(&moves).map(spell).collect();
    let start = Position::start(SIDE, SIDE).map_err(|error| Problem::Log(error.to_string()))?;
    let replay_first = |count: usize| {
        let draft = |ply: usize| match moves[ply].and_then(Coordinates::to_move).map(StatedMove::Whole) {
            None => Err(Problem::unreadable(ply + 1, &spellings[ply], "a move is six coordinates on the board")),
            mv => Ok(Draft { mv, mover: Some(answers[ply].0), spelling: &spellings[ply], ..Draft::default() }),
        };
        replay::validate(&[start], tags.clone(), &(0..count).map(draft).collect::<Result<Vec<_>, _>>()?)
    };

    let (winner, mut victory) = (winner(log), Victory::AtLeast(0));
    let mut record = match (replay_first(answers.len()), answers.last()) {
        // The judge ends a game at an answer that is no move: a bot has crashed, blundered or given up.
        (Err(problem), Some(&(colour, _))) if winner != Some(colour) => {
            let record = replay_first(answers.len() - 1)?;
            if !moves[answers.len() - 1].is_some_and(Coordinates::is_none) {
                winner.ok_or(problem.clone())?;
                warnings.push(format!("{problem}; it lost the game, and is dropped"));
                victory = Victory::Forfeit;
            }
            record
        }
        (record, _) => record?,
    };
    winner.into_iter().for_each(|winner| record.set_result(GameResult::new(winner, victory)));
    Ok(replay::conclude(record, warnings))
}

/// The judge's last word gives each bot its points.
fn winner(log: &[Value]) -> Option<Colour> {
    let finish = log.iter().map(|entry| &entry["output"]).rfind(|output| output["command"] == "finish")?;
    let [first, second] = SEATS.map(|(seat, _)| finish["content"][seat].as_f64());
    (first? != second?).then(|| if first > second { Colour::White } else { Colour::Black })
}
