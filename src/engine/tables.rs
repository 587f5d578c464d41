//! The hash memory, divided between the search and the solver.

use std::sync::Arc;

use super::options::EngineError;
use crate::search::{Corrections, MoveListTable, TranspositionTable};
use crate::solver::SolverTable;
use crate::sys::HashTable;

pub struct Tables {
    search: Arc<HashTable>,
    move_lists: Arc<MoveListTable>,
    corrections: Arc<Corrections>,
    solver: Arc<HashTable>,
    /// The number of searches since the transposition table was cleared.
    searches: u32,
    solver_is_used: bool,
}

impl Tables {
    /// Unless it `searches`, an engine gives all to the solver.
    pub fn new(megabytes: usize, searches: bool) -> Result<Tables, EngineError> {
        let table = |bytes| HashTable::new(bytes).map(Arc::new).map_err(|_| EngineError::Hash(megabytes));
        // The system judges each request on its own, and could grant two halves of more than it has.
        let bytes = megabytes.saturating_mul(1 << 20);
        drop(table(bytes)?);
        let search = if searches { bytes / 2 } else { 0 };
        let move_lists = Arc::new(MoveListTable::new(search / 2).map_err(|_| EngineError::Hash(megabytes))?);
        Ok(Tables {
            search: table(search / 2)?,
            move_lists,
            corrections: Arc::new(Corrections::new()),
            solver: table(bytes - search)?,
            searches: 0,
            solver_is_used: false,
        })
    }

    /// Empty tables of one fixed size, so that a level plays alike whatever the engine's own hold.
    pub fn for_level() -> Option<Tables> {
        Tables::new(1, true).ok()
    }

    /// The search's table, for one more search.
    pub fn transpositions(&mut self) -> TranspositionTable {
        self.searches = self.searches.saturating_add(1);
        TranspositionTable::new(Arc::clone(&self.search), self.searches)
    }

    pub fn move_lists(&self) -> Arc<MoveListTable> {
        Arc::clone(&self.move_lists)
    }

    pub fn corrections(&self) -> Arc<Corrections> {
        Arc::clone(&self.corrections)
    }

    pub fn solver_table(&mut self) -> SolverTable {
        self.solver_is_used = true;
        SolverTable::new(Arc::clone(&self.solver))
    }

    /// A table that was never used is left alone, since clearing it would make all of its pages resident.
    pub fn clear(&mut self) {
        if std::mem::take(&mut self.searches) > 0 {
            self.search.clear();
            self.move_lists.clear();
            self.corrections.fade(0);
        }
        if std::mem::take(&mut self.solver_is_used) {
            self.solver.clear();
        }
    }
}
