//! An analysis for people.

use indicatif::HumanCount;

use super::games::Entry;
use crate::engine::analysis::{self, Line, Review, Verdict};
use crate::engine::{Report, TerritoryMap};
use crate::game::{Colour, Position, SquareSet};
use crate::record::render;

pub fn position(position: &Position, report: &Report) -> String {
    let territory = TerritoryMap::for_white(position);
    let (white, black, tied) = (territory.own.len(), territory.enemy.len(), territory.tied.len());
    let mut lines = vec![
        position.to_string(),
        render::marked_board(position, |square| territory.mark(square)),
        format!("Squares reached first: white (w) {white}, black (b) {black}, tied (=) {tied}\n"),
    ];
    if report.line.is_empty() {
        lines.push(format!("{} has no move, and has lost", position.turn()));
        return lines.join("\n");
    }
    lines.push(format!("For {}, to move:\n     Win Margin  Line", position.turn()));
    let ranked = report.variations().map(Line::from).zip(1..);
    lines.extend(ranked.map(|(line, rank)| format!("{rank:>3} {:#}  {}", line.outlook, line.spelt())));
    let (nodes, seconds) = (HumanCount(report.nodes), report.elapsed.as_secs_f64());
    lines.push(format!("Depth {}, {nodes} nodes, {seconds:.2} s", report.depth));
    lines.join("\n")
}

pub fn game(entry: &Entry, review: &Review) -> String {
    let mut lines = vec![
        format!("{}, game {}: {}", entry.file.display(), entry.number, analysis::title(&entry.record)),
        format!("{:23}{:>11}  {:>11}  Better", "Move", "For white", "Loss"),
    ];
    lines.extend(review.verdicts.iter().map(row));
    lines.push(String::new());
    lines.extend([Colour::White, Colour::Black].map(|colour| summary(review, colour)));
    let turns: Vec<String> = review.turning_points().map(Verdict::title).collect();
    lines.push(format!("Turning points: {}", if turns.is_empty() { "none".to_owned() } else { turns.join(", ") }));
    lines.push(review.proof() + "\n");
    lines.join("\n")
}

fn row(verdict: &Verdict) -> String {
    let played = format!("{:>3}. {} {}{}", verdict.ply, verdict.colour.letter(), verdict.mv, verdict.mark());
    let row = format!("{played:23}{:#}", verdict.for_white(&verdict.played));
    let (chance, margin) = (verdict.chance_lost(), verdict.margin_lost());
    match verdict.best.moves.first().filter(|_| chance >= Some(0.005) || margin >= 0.05) {
        Some(better) => {
            let chance = chance.map(|chance| format!("{:.0}%", 100.0 * chance)).unwrap_or_default();
            format!("{row}  {chance:>4} {margin:>6.1}  {better}")
        }
        None => row,
    }
}

fn summary(review: &Review, colour: Colour) -> String {
    let own = || review.verdicts.iter().filter(move |verdict| verdict.colour == colour);
    let marked = |mark| own().filter(|verdict| verdict.mark() == mark).count();
    let lost = own().fold(0.0, |lost, verdict| lost + verdict.margin_lost());
    format!("{colour}: margin lost {lost:.1}, mistakes (?) {}, blunders (??) {}", marked("?"), marked("??"))
}
