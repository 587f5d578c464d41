//! An analysis for people.

use indicatif::HumanCount;

use super::collection::SourceGame;
use crate::engine::analysis::{self, AssessedLine, Mark, MoveReview, Review};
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
    lines.push(format!("For {}, to move:\n     Win         Margin  Line", position.turn()));
    let ranked = report.variations().map(AssessedLine::from).zip(1..);
    lines.extend(ranked.map(|(line, rank)| format!("{rank:>3} {:#}  {}", line.assessment, line.spelt())));
    let (nodes, seconds) = (HumanCount(report.nodes), report.elapsed.as_secs_f64());
    lines.push(format!("Depth {}, {nodes} nodes, {seconds:.2} s", report.depth));
    lines.join("\n")
}

pub fn game(entry: &SourceGame, review: &Review) -> String {
    let mut lines = vec![
        format!("{}, game {}: {}", entry.file.display(), entry.number, analysis::title(&entry.record)),
        format!("{:23}{:>19}  {:>11}  Better", "Move", "For white", "Loss"),
    ];
    lines.extend(review.moves.iter().map(row));
    lines.push(String::new());
    lines.extend([Colour::White, Colour::Black].map(|colour| summary(review, colour)));
    let turns: Vec<String> = review.turning_points().map(MoveReview::title).collect();
    lines.push(format!("Turning points: {}", if turns.is_empty() { "none".to_owned() } else { turns.join(", ") }));
    lines.push(review.proof() + "\n");
    lines.join("\n")
}

fn row(reviewed: &MoveReview) -> String {
    let cost = reviewed.cost();
    let played = format!("{:>3}. {} {}{}", reviewed.ply, reviewed.colour.letter(), reviewed.mv, cost.mark);
    let row = format!("{played:23}{:#}", reviewed.for_white(&reviewed.played));
    let (chance, margin) = (cost.chance, cost.margin);
    match reviewed.best.moves.first().filter(|_| chance >= Some(0.005) || margin >= 0.05) {
        Some(better) => {
            let chance = chance.map(|chance| format!("{:.0}%", 100.0 * chance)).unwrap_or_default();
            format!("{row}  {chance:>4} {margin:>6.1}  {better}")
        }
        None => row,
    }
}

fn summary(review: &Review, colour: Colour) -> String {
    let marked = |mark| review.of_side(colour).filter(|reviewed| reviewed.cost().mark == mark).count();
    let lost = review.of_side(colour).fold(0.0, |lost, reviewed| lost + reviewed.cost().margin);
    let (mistakes, blunders) = (marked(Mark::Mistake), marked(Mark::Blunder));
    let costliest: String =
        review.costliest(colour).iter().map(|reviewed| format!("\n  {}", reviewed.account())).collect();
    format!("{colour}: margin lost {lost:.1}, mistakes (?) {mistakes}, blunders (??) {blunders}{costliest}")
}
