//! A solution for people: the board with its regions, their counts, and the result.

use std::time::Duration;

use indicatif::HumanCount;

use super::steps::Answer;
use crate::engine::{Count, Solution, active_areas};
use crate::game::{Colour, Move, Position, Square, Victory};
use crate::record::render;
use crate::tools::solving::{Margin, MoveResults};

/// Marks the empty squares of regions that both sides are in.
const ACTIVE_AREA: char = '?';

pub fn answer(position: &Position, answer: &Answer) -> String {
    let solution = &answer.solution;
    let active_areas = active_areas(position);
    let mark = |square: Square| {
        let territory = solution.counts.iter().position(|count| count.squares.contains(&square));
        territory.map(label).or(active_areas.iter().any(|area| area.contains(&square)).then_some(ACTIVE_AREA))
    };
    let mut lines = vec![position.to_string(), render::marked_board(position, mark)];
    lines.extend(
        solution
            .counts
            .iter()
            .enumerate()
            .map(|(territory, count)| format!("{}  {}", label(territory), describe(count))),
    );
    lines.extend(active_areas.iter().map(|area| format!("{ACTIVE_AREA}  contested: {}", plural(area.len(), "square"))));
    if solution.separated {
        lines.push(format!("Moves left: {}", totals(solution)));
        for colour in [Colour::White, Colour::Black] {
            let moves: String = solution.filling(colour).iter().map(|mv| format!(" {mv}")).collect();
            lines.extend((!moves.is_empty()).then(|| format!("Filling for {colour}:{moves}")));
        }
    }
    lines.extend(answer.moves.iter().flat_map(moves));
    lines.extend(answer.margin.flatten().filter(|margin| margin.exact().is_none()).map(|margin| match margin.most {
        Some(most) => format!("The margin is from {} to {most}", margin.least),
        None => format!("The margin is at least {}", margin.least),
    }));
    lines.extend(
        answer.certificate.iter().flatten().map(|&count| format!("The certificate has {}", plural(count, "position"))),
    );
    lines.extend(answer.notes.map(|count| format!("The state has {}", plural(count, "note"))));
    lines.push(format!("{} ({})\n", verdict(position, answer), effort(solution.nodes, solution.elapsed)));
    lines.join("\n")
}

pub fn moves(results: &MoveResults) -> Vec<String> {
    let MoveResults { winning, losing, open } = results;
    let list = |label, moves: &[Move]| moves.iter().fold(format!("{label} moves:"), |line, mv| format!("{line} {mv}"));
    let mut lines = vec![format!("Moves: {} winning, {} losing, {} open", winning.len(), losing.len(), open.len())];
    lines.extend(
        [("Winning", winning), ("Open", open)]
            .into_iter()
            .filter(|(_, moves)| !moves.is_empty())
            .map(|(label, moves)| list(label, moves)),
    );
    lines
}

/// Digits, then letters that cannot be taken for an amazon; they repeat on a board with very many territories.
fn label(territory: usize) -> char {
    const LABELS: &[u8] = b"123456789abcdefghijklmnoprstuvwxyz";
    char::from(LABELS[territory % LABELS.len()])
}

fn describe(count: &Count) -> String {
    let moves = if count.moves.high == 1 { "move" } else { "moves" };
    format!("{}: {} {moves} in {}", count.owner, count.moves, plural(count.squares.len(), "square"))
}

fn plural(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

fn totals(solution: &Solution) -> String {
    format!("white {}, black {}", solution.moves_left(Colour::White), solution.moves_left(Colour::Black))
}

fn verdict(position: &Position, Answer { solution, margin, .. }: &Answer) -> String {
    let Some(mut result) = solution.result() else {
        return format!("Unproved, with {} to move", position.turn());
    };
    result.victory = margin.flatten().and_then(Margin::exact).map_or(result.victory, Victory::Margin);
    format!("{result}: {}", win(position, result.winner, solution.best))
}

pub fn win(position: &Position, winner: Colour, best: Option<Move>) -> String {
    format!("{winner} wins {}", best.map_or(format!("with {} to move", position.turn()), |mv| format!("by {mv}")))
}

pub fn effort(nodes: u64, time: Duration) -> String {
    format!("{} nodes, {:.2} s", HumanCount(nodes), time.as_secs_f64())
}
