//! Positions in which one move was clearly best, and was missed.

use super::annotate::{BAD_MOVE, GOOD_MOVE, nodes, title};
use super::assessment::AssessedLine;
use super::review::{Cost, Mark, MoveReview, Review};
use super::reviewer::Reviewer;
use crate::engine::SearchRequest;
use crate::game::{Move, Position};
use crate::record::{Node, Properties, Record};

/// A solution is sought with so many times the review's limit of nodes or time, before it is trusted.
const EFFORT: u32 = 2;

impl Reviewer<'_> {
    /// The plies of the mistakes that make puzzles: to play any other move than the best would be a mistake too.
    pub fn puzzles(&mut self, record: &Record, review: &Review) -> Vec<usize> {
        let plays = record.positions_and_moves();
        let mistakes =
            review.moves.iter().skip(record.given_plies()).filter(|reviewed| reviewed.cost().mark != Mark::None);
        let puzzles = mistakes.filter(|reviewed| self.has_one_solution(&plays[reviewed.ply - 1].0, reviewed));
        puzzles.map(|reviewed| reviewed.ply).collect()
    }

    fn has_one_solution(&mut self, position: &Position, reviewed: &MoveReview) -> bool {
        let mut limits = self.limits;
        limits.nodes = limits.nodes.map(|nodes| nodes.saturating_mul(EFFORT.into()));
        limits.movetime = limits.movetime.map(|time| time.saturating_mul(EFFORT));
        let report = self.engine.search_with(position, limits, SearchRequest::analysis(2));
        let [best, second] = &report.variations().map(AssessedLine::from).collect::<Vec<_>>()[..] else { return false };
        best.first() == reviewed.best.first() && Cost::of(best.assessment, second.assessment).mark != Mark::None
    }
}

/// A problem as SGF has them: a setup, the solution as the main line with the mark of a good move, and the move that was
/// played as a variation.
pub fn problem(record: &Record, reviewed: &MoveReview) -> Record {
    let (start, colour) = (*record.game_until(reviewed.ply - 1).position(), reviewed.colour);
    let mut tags = Properties::default();
    tags.set("GN", &format!("{}, move {}", title(record), reviewed.ply));
    tags.remark(&format!("Find the best move for {colour}."));
    let (mut line, mut played) = (nodes(colour, &reviewed.best), Node::of(colour, reviewed.mv));
    played.properties.set(BAD_MOVE, "1");
    played.properties.remark(&format!("This was played, and lost {}.", reviewed.cost()));
    if let Some(solution) = line.first_mut() {
        solution.properties.set(GOOD_MOVE, "1");
        solution.properties.remark(&format!("Right. For {colour}: {}", reviewed.best.assessment));
        solution.variations.push(vec![played]);
    }
    Record { start: start.with_turn(colour), tags, line }
}

/// The move that solves a record, if that is a problem: its first move is marked good, and another first move bad.
pub fn solution(record: &Record) -> Option<Move> {
    let has = |node: &Node, mark| node.properties.text(mark).is_some();
    let first = record.line.first().filter(|first| has(first, GOOD_MOVE))?;
    let has_failure = first.variations.iter().filter_map(|line| line.first()).any(|other| has(other, BAD_MOVE));
    first.play.filter(|_| has_failure).map(|(_, mv)| mv)
}
