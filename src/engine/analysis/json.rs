//! An analysis for programs. `docs/analysis.md` lists the keys.

use serde_json::{Value, json};

use super::{AssessedLine, MoveReview};
use crate::engine::{Report, TerritoryMap};
use crate::game::{Position, Square, SquareSet, Wide};

pub fn position(position: &Position, report: &Report) -> Value {
    let territory = TerritoryMap::for_white(position);
    let names = |squares: Wide| squares.iter().map(|square: Square| square.to_string()).collect::<Vec<_>>();
    let lines = report.variations().map(AssessedLine::from).filter(|line| !line.moves.is_empty());
    json!({
        "position": position,
        "turn": position.turn(),
        "lines": lines.map(|found| line(&found)).collect::<Vec<_>>(),
        "territory": { "white": names(territory.own), "black": names(territory.enemy), "tied": names(territory.tied) },
        "depth": report.depth,
        "nodes": report.nodes,
        "seconds": rounded(report.elapsed.as_secs_f64()),
    })
}

pub fn move_review(reviewed: &MoveReview) -> Value {
    let cost = reviewed.cost();
    json!({
        "ply": reviewed.ply,
        "colour": reviewed.colour,
        "move": reviewed.mv,
        "mark": cost.mark.to_string(),
        "loss": { "win_probability": cost.chance.map(rounded), "margin": rounded(cost.margin) },
        "played": line(&reviewed.played),
        "best": line(&reviewed.best),
    })
}

fn line(line: &AssessedLine) -> Value {
    json!({
        "moves": line.moves,
        "win_probability": line.assessment.chance.map(rounded),
        "margin": rounded(line.assessment.margin),
        "margin_kind": line.assessment.margin_kind(),
        "margin_bounds": line.assessment.shown_bounds().known(),
        "proved": line.assessment.proved_win().map(|is_win| if is_win { "win" } else { "loss" }),
    })
}

pub fn rounded(number: f64) -> f64 {
    (number * 1e3).round() / 1e3
}
