//! What the threads of one search share: the task, the budget and the best move so far.

use std::time::Duration;

use parking_lot::Mutex;

use super::depth::{Depth, MAX_PLIES, PLY};
use super::memory::Memory;
use super::root::Root;
use super::score::{self, Score};
use crate::cpu::Simd;
use crate::game::{Board, Move, Position, SquareSet, on_board};
use crate::limits::Meter;
use crate::table::Claims;

/// The state of a search, during it or at its end.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The best move and the play expected after it. It is empty only when there is no legal move.
    pub line: Vec<Move>,
    /// The worth of the position to the side to move.
    pub score: Score,
    /// The plies of the deepest finished iteration.
    pub depth: u32,
    /// The positions evaluated or visited, by all threads.
    pub nodes: u64,
    /// The time since the search began.
    pub elapsed: Duration,
}

impl Report {
    /// The move to play, unless there is no legal one.
    pub fn best(&self) -> Option<Move> {
        self.line.first().copied()
    }
}

/// A root move, and the depth at which it was best.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub mv: Move,
    pub score: Score,
    pub depth: Depth,
}

struct Standing {
    choice: Choice,
    finished_depth: Depth,
}

/// One search of one position. Each thread calls [`Search::work`].
pub struct Search {
    position: Position,
    pub(super) memory: Memory,
    pub(super) claims: Claims,
    pub meter: Meter,
    pub(super) seed: u64,
    /// With fewer than two legal moves there is nothing to think about.
    has_choice: bool,
    standing: Mutex<Standing>,
    on_progress: Box<dyn Fn(Report) + Send + Sync>,
}

impl Search {
    /// `seed` breaks ties between root moves. `on_progress` hears of each finished iteration.
    pub fn new(
        position: Position,
        memory: Memory,
        meter: Meter,
        seed: u64,
        on_progress: Box<dyn Fn(Report) + Send + Sync>,
    ) -> Search {
        // Any legal move will do until there is a better, so a search has an answer whenever it is stopped.
        let board = position.board();
        let mut moves = board.moves();
        let choice = match moves.next() {
            Some(mv) => Choice { mv, score: Score(0), depth: 0 },
            None => Choice { mv: Move::NONE, score: Score(score::stuck(&board)), depth: 0 },
        };
        let standing = Mutex::new(Standing { choice, finished_depth: 0 });
        Search {
            position,
            memory,
            claims: Claims::new(),
            meter,
            seed,
            has_choice: moves.next().is_some(),
            standing,
            on_progress,
        }
    }

    /// Searches on the calling thread.
    pub fn work(&self, simd: Simd) {
        if self.position.can_move() {
            on_board!(self.position, |board| Root::new(self, simd, board).run());
        }
    }

    pub fn report(&self) -> Report {
        self.report_of(&self.standing.lock())
    }

    pub(super) fn choice(&self) -> Choice {
        self.standing.lock().choice
    }

    pub(super) fn max_depth(&self) -> Depth {
        self.meter.budget().depth.unwrap_or(MAX_PLIES).min(MAX_PLIES) as Depth * PLY
    }

    /// The deepest finished iteration, if a deeper one is wanted.
    pub(super) fn depth_to_improve_on(&self) -> Option<Depth> {
        let standing = self.standing.lock();
        let forced = !self.has_choice && self.meter.budget().time.is_some();
        let done = forced
            || standing.choice.score.proved_win().is_some()
            || standing.finished_depth >= self.max_depth()
            || self.meter.is_stopped()
            || self.meter.is_past_soft_limit();
        (!done).then_some(standing.finished_depth)
    }

    /// Offers the best move of an unfinished iteration. It counts only if it was compared with the standing one.
    pub(super) fn propose(&self, choice: Choice, tried: &[Move]) {
        let mut standing = self.standing.lock();
        if tried.contains(&standing.choice.mv) && choice.depth > standing.finished_depth {
            standing.adopt(choice);
        }
    }

    pub(super) fn finish_iteration(&self, choice: Choice) {
        let mut standing = self.standing.lock();
        if choice.depth > standing.finished_depth {
            standing.finished_depth = choice.depth;
            standing.adopt(choice);
            // Under the lock, so that reports arrive in order of depth.
            (self.on_progress)(self.report_of(&standing));
        }
    }

    fn report_of(&self, standing: &Standing) -> Report {
        let Choice { mv, score, depth } = standing.choice;
        Report {
            line: on_board!(self.position, |board| self.line(board, mv, (depth / PLY).max(1) as usize)),
            score,
            depth: (standing.finished_depth / PLY) as u32,
            nodes: self.meter.nodes(),
            elapsed: self.meter.elapsed(),
        }
    }

    /// Follows the table's moves for as long as they are legal.
    fn line<S: SquareSet>(&self, mut board: Board<S>, first: Move, plies: usize) -> Vec<Move> {
        let mut line = Vec::new();
        let mut next = Some(first);
        while let Some(mv) = next.filter(|&mv| line.len() < plies && board.is_legal(mv)) {
            line.push(mv);
            board = board.play(mv);
            next = self.memory.recall(board.key()).map(|entry| entry.best);
        }
        line
    }
}

impl Standing {
    /// A proof outranks any depth.
    fn adopt(&mut self, choice: Choice) {
        let rank = |choice: Choice| (choice.score.proved_win().is_some(), choice.depth);
        if rank(choice) >= rank(self.choice) {
            self.choice = choice;
        }
    }
}
