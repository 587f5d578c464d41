//! Moves, positions and `info` lines.

use crate::engine::{Report, Variation};
use crate::game::{Move, Position};
use crate::sys::line::quote;

/// Added to the margin of a proved result. It is not given as a mate, whose distance hosts believe.
const PROVED_CP: i32 = 10_000;

pub fn write_move(mv: Move) -> String {
    format!("{}{},{}{}", mv.from(), mv.to(), mv.to(), mv.arrow())
}

/// The words after `position`.
pub fn read_position(words: &[&str]) -> Result<Position, String> {
    let moves_at = words.iter().position(|word| word.eq_ignore_ascii_case("moves")).unwrap_or(words.len());
    let (setup, moves) = words.split_at(moves_at);
    let start = match setup {
        [word] if word.eq_ignore_ascii_case("startpos") => Position::default(),
        [word, fen @ ..] if word.eq_ignore_ascii_case("fen") => {
            fen.join(" ").parse().map_err(|error| format!("bad FEN: {error}"))?
        }
        _ => return Err("a position is startpos, or fen and a FEN; then moves and a list".to_owned()),
    };
    // PlayStrategy's arrow, as in `d1d7 P@g7`, is a word of its own.
    let moves = moves.get(1..).unwrap_or_default().chunk_by(|_, next| next.find('@').is_some_and(|at| at < 2));
    moves.zip(1..).try_fold(start, |position, (words, number)| {
        let word = &words.join(" ");
        let refuse = |reason: String| format!("illegal move {number}, {}: {reason}", quote(word));
        let mv = word.parse::<Move>().map_err(|error| refuse(error.to_string()))?;
        position.play(mv).map_err(|error| refuse(error.to_string()))
    })
}

/// A line for each variation.
pub fn info(position: &Position, report: &Report) -> String {
    if report.line.is_empty() {
        return "info depth 0 score mate 0\n".to_owned();
    }
    let (depth, nodes, millis) = (report.depth.max(1), report.nodes, report.elapsed.as_millis());
    let speed = u128::from(nodes) * 1_000_000 / report.elapsed.as_micros().max(1);
    let line = |(variation, rank): (Variation, usize)| {
        let (score, moves) = (score(position, &variation), variation.line.into_iter().map(write_move));
        let moves = moves.collect::<Vec<_>>().join(" ");
        format!("info depth {depth} multipv {rank} score {score} nodes {nodes} nps {speed} time {millis} pv {moves}\n")
    };
    report.variations().zip(1..).map(line).collect()
}

fn score(position: &Position, variation: &Variation) -> String {
    let after = variation.line.first().and_then(|&mv| position.play(mv).ok());
    match (variation.score.proved_win(), variation.score.value()) {
        _ if after.is_some_and(|after| !after.can_move()) => "mate 1".to_owned(),
        (Some(true), margin) => format!("cp {}", margin + PROVED_CP),
        (Some(false), margin) => format!("cp {}", margin - PROVED_CP),
        // Hosts take 0 for a draw. With equal counts, the side to move loses.
        (None, 0) => "cp -1".to_owned(),
        (None, value) => format!("cp {value}"),
    }
}
