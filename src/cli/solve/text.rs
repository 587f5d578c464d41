//! A solution for people: the board with its regions, their counts, and the result.

use indicatif::HumanCount;

use crate::engine::{Count, Solution, active_areas};
use crate::game::{Colour, Position, Square};
use crate::record::render;

/// Marks the empty squares of regions that both sides are in.
const ACTIVE_AREA: char = '?';

pub fn solution(position: &Position, solution: &Solution) -> String {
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
    lines.push(format!("{} ({})\n", verdict(position, solution), effort(solution)));
    lines.join("\n")
}

pub fn progress(solution: &Solution) -> String {
    let state = if solution.separated { totals(solution) } else { "searching for a proof".to_owned() };
    format!("{state} ({})", effort(solution))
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

fn verdict(position: &Position, solution: &Solution) -> String {
    let Some(result) = solution.result() else {
        return format!("Unproved, with {} to move", position.turn());
    };
    let best = solution.best.map_or(format!("with {} to move", position.turn()), |mv| format!("by {mv}"));
    format!("{result}: {} wins {best}", result.winner)
}

fn effort(solution: &Solution) -> String {
    format!("{} nodes, {:.2} s", HumanCount(solution.nodes), solution.elapsed.as_secs_f64())
}
