//! The entry to the search: one thread's iterative deepening at the root.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64;

use super::lines::RootMove;
use super::noise::Noise;
use super::params::{self, Depth, PLY};
use super::score::{self, Score};
use super::shared::Search;
use super::worker::{Frame, Window, Worker, claim_key};
use crate::eval::Evaluator;
use crate::game::{Board, Move, SquareSet, on_board};
use crate::ordering::{ScoredMove, evaluate_all};
use crate::sys::{OrStopped, Simd, Stopped};

/// With fewer nodes than this, evaluating every root move would leave too little for a search.
const SMALL_BUDGET: u64 = 10_000;

/// Searches on the calling thread, until the budget is spent or nothing is left to learn.
///
/// For Lazy SMP, several threads call this with the same `search`.
pub fn run(search: &Search, simd: Simd) {
    if search.needs_a_move() {
        let (Ok(()) | Err(Stopped)) = on_board!(search.task.position, |board| Root::new(search, simd, board).deepen());
    }
}

struct Root<'a, S> {
    search: &'a Search,
    evaluator: Evaluator<'a>,
    board: Board<S>,
    worker: Worker<'a>,
    stack: Vec<Frame>,
    /// Those that have been best come first, latest first; the rest are in order of evaluation.
    moves: Vec<ScoredMove>,
    has_every_move: bool,
    noise: Noise,
}

impl<'a, S: SquareSet> Root<'a, S> {
    fn new(search: &'a Search, simd: Simd, board: Board<S>) -> Self {
        let evaluator = search.task.weights.evaluator(simd, &search.task.position);
        let worker = Worker::new(evaluator, &search.task, &search.claims);
        let noise = Noise::new(search.task.errors, search.task.seed, board.key());
        Root {
            search,
            noise,
            evaluator,
            board,
            worker,
            stack: Frame::stack(),
            moves: Vec::new(),
            has_every_move: false,
        }
    }

    fn deepen(&mut self) -> OrStopped<()> {
        self.rank_moves()?;
        while let Some(finished) = self.search.depth_to_improve_on() {
            self.iterate(finished + PLY)?;
        }
        Ok(())
    }

    /// The first iteration. If it is cut short, what it has evaluated still gives a move.
    fn rank_moves(&mut self) -> OrStopped<()> {
        let is_small = self.search.task.counter.budget().nodes.is_some_and(|nodes| nodes < SMALL_BUDGET);
        let lines = self.search.task.request.lines;
        // With noise, the chosen move may come from anywhere in the list.
        let (breadth, most) = match self.noise.most {
            0 => (params::root_breadth(is_small), self.width(self.search.max_depth())),
            _ => (params::root_breadth(false), usize::MAX),
        };
        let complete = self.worker.rank_moves(&mut self.stack, &self.board, breadth, most);
        self.moves = self.stack[0].scored().to_vec();
        let allowed_moves = self.search.allowed_moves();
        if !allowed_moves.is_empty() {
            self.moves = evaluate_all(self.evaluator, &self.board, &allowed_moves);
        }
        self.moves.shuffle(&mut Pcg64::seed_from_u64(self.search.task.seed));
        self.moves.sort_by_cached_key(|candidate| -candidate.value() - self.noise.of(candidate.item()));
        self.worker.nodes.check().ok();
        let best =
            |candidate: &ScoredMove| RootMove { mv: candidate.item(), score: Score(candidate.value()), depth: PLY };
        self.search.finish_iteration(self.moves.iter().take(lines).map(best).collect(), 0);
        self.has_every_move = complete? && allowed_moves.is_empty();
        Ok(())
    }

    fn width(&self, depth: Depth) -> usize {
        params::root_width(depth) + self.search.task.request.lines - 1
    }

    fn iterate(&mut self, depth: Depth) -> OrStopped<()> {
        self.promote(self.search.best().mv);
        let (width, lines) = (self.width(depth).min(self.moves.len()), self.search.task.request.lines);
        let (board, order, noise) = (self.board, self.moves[..width].to_vec(), self.noise);
        let (mut ranking, mut tried) = (Vec::<RootMove>::new(), Vec::new());
        let (nodes_before, mut best_nodes) = (self.worker.nodes.total(), 0);
        let top = order.iter().map(|candidate| candidate.value()).max().unwrap_or_default();
        let key = |&(rank, candidate): &(usize, ScoredMove)| claim_key(&board, candidate.item(), rank, depth);
        for ((rank, candidate), mut claim) in self.search.claims.share(order.into_iter().enumerate(), key) {
            let mv = candidate.item();
            let to_beat = |rival: &RootMove| rival.score.0 + noise.of(rival.mv) - noise.of(mv);
            // A move needs an exact value only if it beats the last of a full ranking.
            let last = ranking.get(lines - 1);
            let reduction = last.map(|_| params::reduction(rank, top - candidate.value(), None));
            let window = Window { alpha: last.map_or(-score::INFINITY, to_beat), ..Window::FULL };
            let nodes = self.worker.nodes.total();
            let value = match claim.result().filter(|&bound| bound <= window.alpha) {
                Some(bound) => bound,
                None => self.worker.try_move(&mut self.stack[1..], &board.play(mv), reduction, depth, window)?,
            };
            tried.push(mv);
            if value > window.alpha {
                let place = ranking.partition_point(|rival| to_beat(rival) >= value);
                ranking.insert(place, RootMove { mv, score: Score(value), depth });
                ranking.truncate(lines);
                if place == 0 {
                    best_nodes = self.worker.nodes.total() - nodes;
                }
                ranking.iter().rev().for_each(|best| self.promote(best.mv));
                // Several lines change together, so that their values are from one depth.
                if place == 0 && (lines == 1 || Score(value).proved_win() == Some(true)) {
                    self.search.propose(RootMove { mv, score: Score(score::of_node(value, false)), depth }, &tried);
                }
            } else {
                claim.leave(value);
            }
        }
        if let Some(best) = ranking.first_mut() {
            best.score = Score(score::of_node(best.score.0, self.has_every_move && width == self.moves.len()));
        }
        self.worker.nodes.check().ok();
        let effort = 100 * best_nodes / (self.worker.nodes.total() - nodes_before).max(1);
        self.search.finish_iteration(ranking, effort as u32);
        Ok(())
    }

    fn promote(&mut self, mv: Move) {
        if let Some(place) = self.moves.iter().position(|other| other.item() == mv) {
            self.moves[..=place].rotate_right(1);
        }
    }
}
