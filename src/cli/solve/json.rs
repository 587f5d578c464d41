//! The lines of `solve --json`.

use serde_json::{Value, json};

use crate::engine::Solution;
use crate::game::{Colour, Position};

pub fn solution(position: &Position, solution: &Solution) -> String {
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
    object.to_string()
}

pub fn error(line: u64, error: &str) -> String {
    json!({ "line": line, "error": error }).to_string()
}

fn by_colour(value: impl Fn(Colour) -> Value) -> Value {
    json!({ "white": value(Colour::White), "black": value(Colour::Black) })
}
