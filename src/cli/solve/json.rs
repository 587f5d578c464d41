//! The lines of `solve --json`.

use serde_json::{Value, json};

use super::steps::Answer;
use crate::game::{Colour, Position};

pub fn answer(position: &Position, answer: &Answer) -> String {
    let solution = &answer.solution;
    let mut object = json!({
        "position": position.to_string(),
        "winner": solution.winner.map(|winner| winner.to_string()),
        "best": solution.best.map(|mv| mv.to_string()),
        "separated": solution.separated,
        "nodes": solution.nodes,
        "seconds": solution.elapsed.as_micros() as f64 / 1e6,
    });
    if solution.separated {
        object["moves_left"] = by_colour(|colour| {
            let moves = solution.moves_left(colour);
            json!([moves.low, moves.high])
        });
        object["filling"] = by_colour(|colour| solution.filling(colour).iter().map(|mv| mv.to_string()).collect());
    }
    if let Some(moves) = &answer.moves {
        (object["winning_moves"], object["open_moves"]) = (json!(moves.winning), json!(moves.open));
    }
    if let Some(margin) = answer.margin {
        object["margin"] = json!(margin.and_then(|margin| margin.exact()));
        object["margin_bounds"] = json!(margin.map(|margin| (margin.least, margin.most)));
    }
    object.to_string()
}

pub fn error(line: u64, error: &str) -> String {
    json!({ "line": line, "error": error }).to_string()
}

fn by_colour(value: impl Fn(Colour) -> Value) -> Value {
    json!({ "white": value(Colour::White), "black": value(Colour::Black) })
}
