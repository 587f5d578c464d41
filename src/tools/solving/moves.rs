//! A position's moves, and what is known of each.

use crate::engine::Journal;
use crate::game::{Colour, Move, Position};

/// The legal moves, with those together that a symmetry of the position makes alike. The order never changes, since
/// shards are dealt from it.
pub fn alike_moves(position: &Position) -> Vec<Vec<Move>> {
    let images = position.images();
    let group = |mv: Move| {
        let alike = position.move_images(mv).ok()?.into_iter().zip(&images).filter(|(_, image)| *image == position);
        let mut group: Vec<Move> = alike.map(|(mv, _)| mv).collect();
        group.sort();
        group.dedup();
        (group[0] == mv).then_some(group)
    };
    let mut groups: Vec<Vec<Move>> = position.legal_moves().into_iter().filter_map(group).collect();
    groups.sort();
    groups
}

/// Whether the moves of a group win.
pub fn result_of(position: &Position, group: &[Move], journal: &Journal) -> Option<bool> {
    group.iter().find_map(|&mv| journal.result(&position.board().play(mv))).map(|opponent_wins| !opponent_wins)
}

/// Every legal move is in one of the lists.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MoveResults {
    pub winning: Vec<Move>,
    pub losing: Vec<Move>,
    pub open: Vec<Move>,
}

impl MoveResults {
    pub fn of(position: &Position, journal: &Journal) -> MoveResults {
        let mut results = MoveResults::default();
        for group in alike_moves(position) {
            match result_of(position, &group, journal) {
                Some(true) => results.winning.extend(group),
                Some(false) => results.losing.extend(group),
                None => results.open.extend(group),
            }
        }
        [&mut results.winning, &mut results.losing, &mut results.open].into_iter().for_each(|moves| moves.sort());
        results
    }

    pub fn winner(&self, mover: Colour) -> Option<Colour> {
        if self.winning.is_empty() { self.open.is_empty().then_some(!mover) } else { Some(mover) }
    }
}
