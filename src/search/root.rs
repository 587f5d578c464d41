//! One thread's iterative deepening at the root.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64;

use super::depth::{self, Depth, PLY};
use super::error::Misjudgement;
use super::score::{self, Score};
use super::shared::{Choice, Search};
use super::tree::{Frame, Tree, Window, claim_key};
use crate::eval::Evaluator;
use crate::game::{Board, Move, SquareSet};
use crate::ordering::{Breadth, Rated, rate_all};
use crate::sys::{Simd, Stopped};

/// Enough for every move of a 10x10 game.
const FULL_BREADTH: Breadth = Breadth { rated_steps: 160, steps: 160, full_steps: 160, gap: i32::MAX };

/// For fewer nodes than [`SMALL_BUDGET`], of which evaluating every move would leave too little for a search.
const SMALL_BREADTH: Breadth = Breadth { steps: 20, full_steps: 8, ..FULL_BREADTH };
const SMALL_BUDGET: u64 = 10_000;

/// The root searches this many times as many moves as another node of its depth, since it is searched only once.
const WIDTH_FACTOR: usize = 3;

pub struct Root<'a, S> {
    search: &'a Search,
    evaluator: Evaluator<'a>,
    board: Board<S>,
    tree: Tree<'a>,
    stack: Vec<Frame<S>>,
    /// Those that have been best come first, latest first; the rest are in order of evaluation.
    moves: Vec<Rated>,
    has_every_move: bool,
    error: Misjudgement,
}

impl<'a, S: SquareSet> Root<'a, S> {
    pub fn new(search: &'a Search, simd: Simd, board: Board<S>) -> Self {
        let evaluator = search.task.weights.evaluator(simd, &search.task.position);
        let tree = Tree::new(evaluator, &search.task, &search.claims);
        let error = Misjudgement {
            seed: u128::from(search.task.seed) << 64 | u128::from(board.key()),
            most: search.task.error,
        };
        Root { search, error, evaluator, board, tree, stack: Frame::stack(), moves: Vec::new(), has_every_move: false }
    }

    /// Deepens until the budget is spent or nothing is left to learn.
    pub fn run(mut self) {
        let (Ok(()) | Err(Stopped)) = self.deepen();
    }

    fn deepen(&mut self) -> Result<(), Stopped> {
        self.rank_moves()?;
        while let Some(finished) = self.search.depth_to_improve_on() {
            self.iterate(finished + PLY)?;
        }
        Ok(())
    }

    /// The first iteration. If it is cut short, what it has evaluated still gives a move.
    fn rank_moves(&mut self) -> Result<(), Stopped> {
        let is_small = self.search.task.meter.budget().nodes.is_some_and(|nodes| nodes < SMALL_BUDGET);
        let lines = self.search.task.focus.lines;
        // A move that is misjudged may come from anywhere in the list.
        let (breadth, most) = match self.error.most {
            0 => (if is_small { SMALL_BREADTH } else { FULL_BREADTH }, self.width(self.search.max_depth())),
            _ => (FULL_BREADTH, usize::MAX),
        };
        let complete = self.tree.rank_moves(&mut self.stack, &self.board, breadth, most);
        self.moves = self.stack[0].rated().to_vec();
        let shortlist = self.search.shortlist();
        if !shortlist.is_empty() {
            self.moves = rate_all(self.evaluator, &self.board, &shortlist);
        }
        self.moves.shuffle(&mut Pcg64::seed_from_u64(self.search.task.seed));
        self.moves.sort_by_cached_key(|guess| -guess.value() - self.error.of(guess.mv()));
        self.tree.tally.check().ok();
        let choice = |guess: &Rated| Choice { mv: guess.mv(), score: Score(guess.value()), depth: PLY };
        self.search.finish_iteration(self.moves.iter().take(lines).map(choice).collect());
        self.has_every_move = complete? && shortlist.is_empty();
        Ok(())
    }

    fn width(&self, depth: Depth) -> usize {
        WIDTH_FACTOR * depth::width(depth) + self.search.task.focus.lines - 1
    }

    fn iterate(&mut self, depth: Depth) -> Result<(), Stopped> {
        self.promote(self.search.choice().mv);
        let (width, lines) = (self.width(depth).min(self.moves.len()), self.search.task.focus.lines);
        let (board, order, error) = (self.board, self.moves[..width].to_vec(), self.error);
        let (mut ranking, mut tried) = (Vec::<Choice>::new(), Vec::new());
        let top = order.iter().map(|guess| guess.value()).max().unwrap_or_default();
        let key = |&(rank, guess): &(usize, Rated)| claim_key(&board, guess.mv(), rank, depth);
        for ((rank, guess), _claim) in self.search.claims.share(order.into_iter().enumerate(), key) {
            let mv = guess.mv();
            let to_beat = |rival: &Choice| rival.score.0 + error.of(rival.mv) - error.of(mv);
            // A move needs an exact value only if it beats the last of a full ranking.
            let last = ranking.get(lines - 1);
            let reduction = last.map(|_| depth::reduction(rank, top - guess.value()));
            let window = Window { alpha: last.map_or(-score::INFINITY, to_beat), ..Window::FULL };
            let value = self.tree.try_move(&mut self.stack[1..], &board.play(mv), reduction, depth, window)?;
            tried.push(mv);
            if value > window.alpha {
                let place = ranking.partition_point(|rival| to_beat(rival) >= value);
                ranking.insert(place, Choice { mv, score: Score(value), depth });
                ranking.truncate(lines);
                ranking.iter().rev().for_each(|choice| self.promote(choice.mv));
                // Several lines change together, so that their values are from one depth.
                if place == 0 && (lines == 1 || Score(value).proved_win() == Some(true)) {
                    self.search.propose(Choice { mv, score: Score(score::of_node(value, false)), depth }, &tried);
                }
            }
        }
        if let Some(best) = ranking.first_mut() {
            best.score = Score(score::of_node(best.score.0, self.has_every_move && width == self.moves.len()));
        }
        self.tree.tally.check().ok();
        self.search.finish_iteration(ranking);
        Ok(())
    }

    fn promote(&mut self, mv: Move) {
        if let Some(place) = self.moves.iter().position(|other| other.mv() == mv) {
            self.moves[..=place].rotate_right(1);
        }
    }
}
