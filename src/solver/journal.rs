//! What a solve has found at some cost, in a form that another process can take up.

use std::collections::HashMap;

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use super::goal::{Goal, Turn};
use crate::game::{Board, Colour, Position, Square, SquareSet, Wide};

/// Less work than this is done again sooner than it is noted. It takes about a hundredth of a second.
pub const LEAST_NOTED_NODES: u64 = 1 << 17;

/// The results of positions so many moves from the start are noted whatever they cost, and can be asked for.
const LISTED_PLIES: u32 = 2;

/// A goal, and how far it has got.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Note {
    /// White is the prover.
    pub position: Position,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub blockers: Vec<Square>,
    pub lead: i16,
    pub progress: Progress,
}

/// Only the first is a fact. The others guide the search, and a later version may ignore them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Progress {
    Proved,
    /// The search for a short proof found none at this depth.
    Failed(u32),
    /// The best-first search's numbers for a win and a loss.
    Numbers(u64, u64),
}

impl Note {
    pub(super) fn goal<S: SquareSet>(&self) -> (Goal<S>, Turn) {
        let board = self.position.with_turn(Colour::White).board();
        let blockers = S::from_squares((Wide::from_squares(self.blockers.iter().copied()) & board.own).iter());
        let turn = if self.position.turn() == Colour::White { Turn::Prover } else { Turn::Defender };
        (Goal { board: board.convert(), blockers, lead: self.lead.into() }, turn)
    }
}

pub struct Journal {
    start: Position,
    /// Those that have not been taken yet.
    notes: Mutex<Vec<Note>>,
    /// Whether the side to move wins, near the start.
    results: Mutex<HashMap<Board<Wide>, bool>>,
}

impl Journal {
    pub fn new(start: &Position) -> Journal {
        Journal { start: *start, notes: Mutex::default(), results: Mutex::default() }
    }

    pub fn take_notes(&self) -> Vec<Note> {
        std::mem::take(&mut self.notes.lock())
    }

    /// Whether the side to move wins, if that is known of a position near the start.
    pub fn result<S: SquareSet>(&self, board: &Board<S>) -> Option<bool> {
        self.results.lock().get(&board.convert()).copied()
    }

    pub fn note_result<S: SquareSet>(&self, board: &Board<S>, is_win: bool) {
        match is_win {
            _ if self.result(board).is_some() => {}
            true => self.note(&Goal::new(*board, 0), Turn::Prover, Progress::Proved),
            false => self.note(&Goal::new(board.pass(), 0), Turn::Defender, Progress::Proved),
        }
    }

    pub(super) fn note<S: SquareSet>(&self, goal: &Goal<S>, turn: Turn, progress: Progress) {
        let mover = if turn == Turn::Prover { Colour::White } else { Colour::Black };
        let position = self.start.with_turn(Colour::White).with_board(&goal.board).with_turn(mover);
        let note = Note { position, blockers: goal.blockers.iter().collect(), lead: goal.lead as i16, progress };
        self.recall(&note);
        self.notes.lock().push(note);
    }

    /// Learns any result that an earlier note has.
    pub fn recall(&self, note: &Note) {
        let board = note.position.board();
        let is_near = board.empty.len() + LISTED_PLIES >= self.start.board().empty.len();
        if is_near && note.progress == Progress::Proved && note.lead == 0 {
            self.results.lock().insert(board, note.position.turn() == Colour::White);
        }
    }
}
