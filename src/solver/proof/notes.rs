//! Between the table and the journal.

use super::numbers::{NEVER, NumbersEntry, ProofNumbers};
use super::prover::Prover;
use crate::game::{Board, SquareSet, on_board};
use crate::solver::goal::{Goal, Turn};
use crate::solver::journal::{LEAST_NOTED_NODES, Note, Progress};
use crate::solver::table::{Depth, GoalEntry, HOPELESS, SolverTable};

/// A note does not say how deep its proof was. This keeps it in the table about as long as it deserves.
const NOTED_DEPTH: Depth = 12;

impl Prover<'_> {
    /// Notes a goal if that is wanted, and if the work on it, which began at `since` nodes, was worth it.
    pub(super) fn note<S: SquareSet>(&self, goal: &Goal<S>, turn: Turn, progress: Progress, since: u64) {
        if let Some(journal) = self.bounds.filler.table.journal()
            && self.bounds.filler.nodes.total() - since >= LEAST_NOTED_NODES
        {
            journal.note(goal, turn, progress);
        }
    }

    pub(super) fn note_numbers<S: SquareSet>(&self, goal: &Goal<S>, numbers: ProofNumbers, since: u64) {
        match numbers {
            ProofNumbers::WON => self.note(goal, Turn::Prover, Progress::Proved, since),
            ProofNumbers::LOST => self.note(&goal.opposed(), Turn::Defender, Progress::Proved, since),
            _ => self.note(goal, Turn::Prover, Progress::Numbers(numbers.win, numbers.loss), since),
        }
    }

    /// A move from the root has been refuted, and `board` is what it led to.
    pub(super) fn note_refutation<S: SquareSet>(&self, board: &Board<S>) {
        self.bounds.filler.table.journal().inspect(|journal| journal.note_result(board, true));
    }
}

/// Puts a note back into the table. A proof serves both searches.
pub fn restore(table: &SolverTable, note: &Note) {
    on_board!(note.position, |board| restore_as(&board, table, note));
}

/// `_board` is of the kind that the keys are made from.
fn restore_as<S: SquareSet>(_board: &Board<S>, table: &SolverTable, note: &Note) {
    let (goal, turn) = note.goal::<S>();
    let store_numbers = |goal: &Goal<S>, numbers| {
        let key = SolverTable::numbers_key(goal);
        let entry = table.word(key).map_or(NumbersEntry::unknown(), NumbersEntry);
        table.store(key, entry.with(goal.lead, numbers).0, LEAST_NOTED_NODES.ilog2());
    };
    let key = SolverTable::goal_key(&goal, turn);
    let known = GoalEntry { proof_depth: NOTED_DEPTH, ..table.goal(key) };
    match note.progress {
        Progress::Proved => {
            table.store_goal(key, GoalEntry { proved_lead: goal.lead.min(known.proved_lead), ..known });
            // A win with blockers is a win without them.
            let goal = Goal::new(goal.board, goal.lead);
            match turn {
                Turn::Prover => store_numbers(&goal, ProofNumbers::WON),
                Turn::Defender => store_numbers(&goal.opposed(), ProofNumbers::LOST),
            }
        }
        Progress::Failed(depth) => {
            table.store_goal(key, GoalEntry { failed_lead: goal.lead, failed_depth: depth.min(HOPELESS - 1), ..known });
        }
        Progress::Numbers(win, loss) => {
            store_numbers(&goal, ProofNumbers { win: win.clamp(1, NEVER - 1), loss: loss.clamp(1, NEVER - 1) });
        }
    }
}
