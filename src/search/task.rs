//! What a search is given.

use std::sync::Arc;

use super::endgame::CarriedProof;
use super::move_lists::MoveListTable;
use super::noise::Errors;
use super::report::Report;
use super::transposition::TranspositionTable;
use crate::eval::Weights;
use crate::game::{Move, Position};
use crate::ordering::Corrections;
use crate::solver::SolverTable;
use crate::sys::SharedCounter;

/// The most lines that a search ranks.
pub const MAX_LINES: usize = 100;

/// Which moves to search, and how many lines to return.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SearchRequest {
    /// How many of the best moves get a value of their own.
    pub lines: usize,
    /// The legal moves to choose from, or none for all. The solver is then not asked, since it answers for them all.
    pub among: Vec<Move>,
    /// In a decided position the lines are then those with the best margins, and not the safest wins or the most
    /// stubborn defences.
    pub is_analysis: bool,
}

impl SearchRequest {
    pub const BEST: SearchRequest = SearchRequest::lines(1);

    pub const fn lines(lines: usize) -> SearchRequest {
        SearchRequest { lines, among: Vec::new(), is_analysis: false }
    }

    pub const fn analysis(lines: usize) -> SearchRequest {
        SearchRequest { lines, among: Vec::new(), is_analysis: true }
    }

    pub fn among(among: Vec<Move>) -> SearchRequest {
        SearchRequest { lines: 1, among, is_analysis: false }
    }
}

/// What one search is given.
pub struct Task {
    pub position: Position,
    pub request: SearchRequest,
    pub weights: Weights,
    pub carried_proof: CarriedProof,
    pub transpositions: TranspositionTable,
    pub move_lists: Arc<MoveListTable>,
    pub corrections: Arc<Corrections>,
    pub solver_table: SolverTable,
    pub counter: Arc<SharedCounter>,
    /// Breaks ties between root moves.
    pub seed: u64,
    pub errors: Errors,
    /// Called after each finished iteration.
    pub on_progress: Box<dyn Fn(Report) + Send + Sync>,
}
