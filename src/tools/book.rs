//! Grows an opening book by drop-out expansion (Lincke, 2000): good lines are followed far, and doubtful ones briefly.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use crate::engine::{Book, BookEntry, Engine, Limits};
use crate::game::{Position, Symmetry};

/// A line costs this for each ply, besides what its moves lose against the best. Both are in hundredths of a move.
const PLY_COST: i32 = 12;

/// The end of the cheapest line from `starts` that leaves the book, if any does.
pub fn next_position(book: &Book, starts: &[Position]) -> Option<Position> {
    let (mut positions, mut seen) = (starts.to_vec(), HashSet::new());
    let mut lines: BinaryHeap<_> = (0..starts.len()).map(|index| Reverse((0i32, index))).collect();
    while let Some(Reverse((cost, index))) = lines.pop() {
        let position = positions[index];
        if !position.can_move() || !seen.insert(Symmetry::canonical(&position).0) {
            continue;
        }
        let Some(moves) = book.moves(&position) else { return Some(position) };
        let best = moves.iter().map(|&(_, value)| value).max().unwrap_or_default();
        for (next, value) in moves.iter().filter_map(|&(mv, value)| Some((position.play(mv).ok()?, value))) {
            lines.push(Reverse((
                cost.saturating_add(PLY_COST).saturating_add(best.saturating_sub(value)),
                positions.len(),
            )));
            positions.push(next);
        }
    }
    None
}

/// Searches a position for its best `moves`. Those that are mirror images of a better one are left out.
pub fn entry(engine: &mut Engine, position: &Position, nodes: u64, moves: usize) -> BookEntry {
    engine.new_game();
    let (report, mut seen) = (engine.search_lines(position, Limits::nodes(nodes), moves), HashSet::new());
    let valued = report.variations().filter_map(|variation| Some((*variation.line.first()?, variation.score.value())));
    let moves = valued.filter(|&(mv, _)| position.play(mv).is_ok_and(|next| seen.insert(Symmetry::canonical(&next).0)));
    BookEntry { position: *position, moves: moves.collect() }
}

/// Gives each move that stays in the book the value of the best reply there.
pub fn back_up(book: &mut Book) {
    for mut entry in book.entries().into_iter().rev() {
        for (mv, value) in &mut entry.moves {
            let replies = entry.position.play(*mv).ok().and_then(|next| book.moves(&next));
            *value = replies.into_iter().flatten().map(|(_, reply)| reply.saturating_neg()).min().unwrap_or(*value);
        }
        entry.moves.sort_by_key(|&(_, value)| Reverse(value));
        book.insert(entry);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn add(book: &mut Book, position: Position, moves: &[(&str, i32)]) {
        book.insert(BookEntry {
            position,
            moves: moves.iter().map(|&(mv, value)| (mv.parse().unwrap(), value)).collect(),
        });
    }

    #[test]
    fn a_refuted_line_gives_way_to_the_next() {
        let (start, mut book) = (Position::default(), Book::none());
        let after = |mv: &str| start.play(mv.parse().unwrap()).unwrap();
        assert_eq!(next_position(&book, &[start]), Some(start));
        add(&mut book, start, &[("d1-d7/g7", 50), ("d1-d8/i3", 30)]);
        assert_eq!(next_position(&book, &[start]), Some(after("d1-d7/g7")));
        // The reply is stored for the mirror image.
        add(&mut book, after("g1-g7/d7"), &[("d10-e9/e4", -90), ("d10-c9/c4", 40)]);
        back_up(&mut book);
        assert_eq!(book.moves(&start).unwrap().iter().map(|&(_, value)| value).collect::<Vec<_>>(), [30, -40]);
        assert_eq!(next_position(&book, &[start]), Some(after("d1-d8/i3")));
    }
}
