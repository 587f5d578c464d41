//! One thread's principal-variation search below the root.

use super::move_lists::{MoveList, MoveListTable};
use super::params::{self, Depth, INTERIOR, MAX_PLIES, PLY};
use super::score::{self, INFINITY};
use super::task::Task;
use super::transposition::{Bound, Entry, TranspositionTable};
use crate::eval::{Evaluator, LIMIT};
use crate::game::{Board, Move, SquareSet};
use crate::ordering::{Breadth, Corrections, History, Killers, MovePicker, NodeContext, ScoredMove};
use crate::sys::{Claims, LocalCounter, OrStopped, with_simd};

/// The buffers and killers of one ply. A search takes a slice of them, keeps the first and hands the rest down.
pub struct Frame {
    picker: MovePicker,
    killers: Killers,
}

impl Frame {
    pub fn stack() -> Vec<Frame> {
        (0..=MAX_PLIES).map(|_| Frame { picker: MovePicker::new(), killers: Killers::new() }).collect()
    }

    pub fn scored(&self) -> &[ScoredMove] {
        &self.picker.scored
    }
}

/// The values between which the caller needs an exact answer.
#[derive(Clone, Copy)]
pub struct Window {
    pub alpha: i32,
    pub beta: i32,
}

impl Window {
    pub const FULL: Window = Window { alpha: -INFINITY, beta: INFINITY };

    /// Asks only whether a move beats `alpha`.
    fn null(self) -> Window {
        Window { alpha: self.alpha, beta: self.alpha + 1 }
    }

    /// Proved results are left out, since no evaluation says anything about them.
    fn is_null(self) -> bool {
        self.alpha + 1 == self.beta && self.beta.abs() < LIMIT
    }

    fn for_opponent(self) -> Window {
        Window { alpha: -self.beta, beta: -self.alpha }
    }
}

/// What a thread claims while it searches a move. All threads search a node's first move, since the others need its
/// value.
///
/// A move that fails low leaves its bound with the claim. The table could not tell other threads so, because each
/// reduces the move by its own amount. The key includes the node's depth, at which alone that bound holds.
pub fn claim_key<S: SquareSet>(board: &Board<S>, mv: Move, rank: usize, depth: Depth) -> Option<u64> {
    (rank > 0).then(|| board.play(mv).key().wrapping_mul(2 * depth as u64 + 1))
}

/// The moves that a node has searched before its list was ready.
struct Tried {
    moves: [Option<Move>; 2],
    best: ScoredMove,
}

/// The state of one thread.
pub struct Worker<'a> {
    evaluator: Evaluator<'a>,
    transpositions: &'a TranspositionTable,
    move_lists: &'a MoveListTable,
    corrections: &'a Corrections,
    claims: &'a Claims,
    pub nodes: LocalCounter<'a>,
    /// One for each side, indexed by the parity of the ply.
    histories: [History; 2],
}

impl<'a> Worker<'a> {
    pub fn new(evaluator: Evaluator<'a>, task: &'a Task, claims: &'a Claims) -> Worker<'a> {
        let (nodes, histories) = (LocalCounter::new(&task.counter), [History::new(), History::new()]);
        let Task { transpositions, move_lists, corrections, .. } = task;
        Worker { evaluator, transpositions, move_lists, claims, nodes, histories, corrections }
    }

    /// The value of a move to the side that makes it.
    ///
    /// A move with a `reduction` is expected to fail low. It is searched first with a null window at the reduced depth,
    /// and in full only if it does better than that.
    pub fn try_move<S: SquareSet>(
        &mut self,
        stack: &mut [Frame],
        child: &Board<S>,
        reduction: Option<Depth>,
        depth: Depth,
        window: Window,
    ) -> OrStopped<i32> {
        let mut value_at = |depth, window: Window| Ok(-self.search(stack, child, depth, window.for_opponent())?);
        let depth = depth - PLY;
        if let Some(reduction) = reduction {
            let mut value = value_at(depth - reduction, window.null())?;
            if value > window.alpha && depth >= INTERIOR && reduction > 0 {
                value = value_at(depth, window.null())?;
            }
            if value <= window.alpha || value >= window.beta {
                return Ok(value);
            }
        }
        value_at(depth, window)
    }

    /// Like [`Worker::try_move`], for a move that is expected to fail high in a null window. The further its `evaluation` is
    /// above that, the less deep a search has to confirm it.
    fn try_refutation<S: SquareSet>(
        &mut self,
        stack: &mut [Frame],
        child: &Board<S>,
        evaluation: i32,
        depth: Depth,
        window: Window,
    ) -> OrStopped<i32> {
        let reduction = params::refutation_reduction(evaluation - window.beta);
        if reduction > 0 && depth >= INTERIOR + PLY {
            let value = self.try_move(stack, child, None, depth - reduction, window)?;
            if value >= window.beta {
                return Ok(value);
            }
        }
        self.try_move(stack, child, None, depth, window)
    }

    fn search<S: SquareSet>(
        &mut self,
        stack: &mut [Frame],
        board: &Board<S>,
        depth: Depth,
        window: Window,
    ) -> OrStopped<i32> {
        debug_assert!(-INFINITY <= window.alpha && window.alpha < window.beta && window.beta <= INFINITY);
        self.nodes.count(1)?;
        if !board.can_move() {
            return Ok(score::stuck(board));
        }
        let depth = if depth < INTERIOR { PLY } else { depth };
        let key = board.key();
        let known = self.transpositions.probe(key).filter(|entry| board.is_legal(entry.best));
        if let Some(entry) = known.filter(|entry| entry.answers(depth, window.alpha, window.beta)) {
            return Ok(entry.value);
        }
        let table_move = known.map(|entry| entry.best);
        let best = if depth < INTERIOR {
            table_move.into_iter().for_each(|mv| stack[0].killers.promote(mv));
            stack[0].picker.begin();
            self.evaluate_moves(stack, board, params::breadth(depth), window)?
        } else {
            self.interior(stack, board, table_move, depth, window)?
        };
        debug_assert!(board.is_legal(best.item()) && best.value().abs() < INFINITY);
        let bound = Bound::of(best.value(), window.alpha, window.beta);
        self.transpositions.store(key, Entry { best: best.item(), value: best.value(), depth, bound });
        if bound != Bound::Upper {
            stack[0].killers.promote(best.item());
            self.histories[stack.len() % 2].reward(best.item());
        }
        Ok(best.value())
    }

    /// Adds to the frame's list of scored moves until one is above the window or no step is likely to reach it, and
    /// returns the best.
    fn evaluate_moves<S: SquareSet>(
        &mut self,
        stack: &mut [Frame],
        board: &Board<S>,
        breadth: Breadth,
        window: Window,
    ) -> OrStopped<ScoredMove> {
        let (history, corrections) = (&self.histories[stack.len() % 2], self.corrections);
        let node = NodeContext { evaluator: self.evaluator, board, history, corrections, breadth };
        let Frame { picker, killers } = &mut stack[0];
        with_simd!(self.evaluator.simd, {
            while picker.best().value() < window.beta
                && let Some(evaluations) = picker.evaluate_more(&node, killers, window.alpha)
            {
                self.nodes.count(evaluations)?;
            }
            Ok(picker.best())
        })
    }

    /// Leaves the best `width` moves in the frame, best first, and returns whether they are all that are legal.
    pub fn rank_moves<S: SquareSet>(
        &mut self,
        stack: &mut [Frame],
        board: &Board<S>,
        breadth: Breadth,
        width: usize,
    ) -> OrStopped<bool> {
        stack[0].picker.begin();
        self.evaluate_moves(stack, board, breadth, Window::FULL)?;
        Ok(stack[0].picker.keep_best(width))
    }

    /// Begins with the list of an earlier visit, if that looked about as widely as this one would.
    fn begin_interior<S: SquareSet>(&self, stack: &mut [Frame], board: &Board<S>, depth: Depth, alpha: i32) {
        let serves = |list: &MoveList| {
            let best = list.moves().next().map_or(-INFINITY, ScoredMove::value);
            depth <= list.depth() + params::list_depth_slack()
                && list.alpha() <= alpha.max(best) + params::list_alpha_slack()
        };
        let picker = &mut stack[0].picker;
        picker.begin();
        if let Some(list) = MoveList::probe(self.move_lists, board.key()).filter(serves) {
            with_simd!(self.evaluator.simd, picker.reuse(list.moves(), board, self.corrections));
        }
    }

    /// Leaves the moves to search in the frame, stores them for a later visit, and returns whether they are all that are legal.
    fn end_evaluations<S: SquareSet>(&self, stack: &mut [Frame], board: &Board<S>, depth: Depth, alpha: i32) -> bool {
        let (corrections, picker) = (self.corrections, &mut stack[0].picker);
        let width = params::width(depth);
        let is_complete = picker.keep_best(width.max(MoveList::MOST_MOVES));
        // A complete list is cheap to make again, and only then can it prove a loss.
        if !is_complete
            && !picker.is_reused()
            && width <= MoveList::MOST_MOVES + params::searched_moves_per_ply() as usize
        {
            let plain = |mv: &ScoredMove| ScoredMove::new(mv.item(), corrections.uncorrected(mv.item(), mv.value()));
            MoveList::new(picker.scored.iter().map(plain), depth, alpha).store(self.move_lists, board.key());
        }
        let is_complete = is_complete && picker.scored.len() <= width;
        picker.scored.truncate(width);
        is_complete
    }

    fn interior<S: SquareSet>(
        &mut self,
        stack: &mut [Frame],
        board: &Board<S>,
        table_move: Option<Move>,
        depth: Depth,
        window: Window,
    ) -> OrStopped<ScoredMove> {
        let mut best = ScoredMove::new(Move::NONE, -INFINITY);
        // The table's move often ends the node before any other has to be evaluated.
        if let Some(mv) = table_move {
            best = ScoredMove::new(mv, self.try_move(&mut stack[1..], &board.play(mv), None, depth, window)?);
            if best.value() >= window.beta {
                return Ok(ScoredMove::new(mv, score::of_node(best.value(), false)));
            }
        }
        let (breadth, mut promising) = (params::breadth(depth), None);
        let alpha = if window.is_null() { window.alpha } else { -INFINITY };
        self.begin_interior(stack, board, depth, alpha);
        // A null window asks only for a bound, for which an evaluation far from it can stand.
        if window.is_null() {
            let wanted = Window { beta: window.beta + params::early_search_margin(depth), ..window };
            let candidate = self.evaluate_moves(stack, board, breadth, wanted)?;
            if candidate.value() >= window.beta + params::reverse_futility_margin(depth) {
                return Ok(ScoredMove::new(candidate.item(), window.beta));
            }
            if candidate.value() + params::razor_margin(depth) < window.alpha {
                self.end_evaluations(stack, board, depth, alpha);
                return Ok(ScoredMove::new(candidate.item(), window.alpha));
            }
            promising = (candidate.value() >= wanted.beta && Some(candidate.item()) != table_move).then_some(candidate);
        }
        if let Some(candidate) = promising {
            let mv = candidate.item();
            let value = self.try_refutation(&mut stack[1..], &board.play(mv), candidate.value(), depth, window)?;
            best = best.max(ScoredMove::new(mv, value));
            if best.value() >= window.beta {
                return Ok(ScoredMove::new(mv, score::of_node(best.value(), false)));
            }
        }
        self.evaluate_moves(stack, board, breadth, Window { alpha, beta: INFINITY })?;
        let is_complete = self.end_evaluations(stack, board, depth, alpha);
        let tried = Tried { moves: [table_move, promising.map(ScoredMove::item)], best };
        let (best, skipped) = self.search_list(stack, board, tried, depth, window)?;
        Ok(ScoredMove::new(best.item(), score::of_node(best.value(), is_complete && !skipped)))
    }

    /// Searches the frame's moves until one fails high. It returns the best, and whether any move was skipped.
    fn search_list<S: SquareSet>(
        &mut self,
        stack: &mut [Frame],
        board: &Board<S>,
        tried: Tried,
        depth: Depth,
        mut window: Window,
    ) -> OrStopped<(ScoredMove, bool)> {
        let (Frame { picker, killers }, deeper) = stack.split_first_mut().expect("there is a frame for every ply");
        for candidate in picker.scored.iter().take(params::runners_up() as usize).rev() {
            killers.promote(candidate.item());
        }
        let (top, is_null_window, mut best, mut skipped) = (picker.best(), window.is_null(), tried.best, false);
        let others = picker.scored.iter().filter(|candidate| !tried.moves.contains(&Some(candidate.item())));
        let ranked = (tried.moves.iter().flatten().count()..).zip(others);
        let key = |&(rank, candidate): &(usize, &ScoredMove)| claim_key(board, candidate.item(), rank, depth);
        for ((rank, candidate), mut claim) in self.claims.share(ranked, key) {
            window.alpha = window.alpha.max(best.value());
            if rank > 0 && candidate.value() + params::futility_margin(depth) < window.alpha {
                skipped = true;
                continue;
            }
            if let Some(bound) = claim.result().filter(|&bound| bound <= window.alpha) {
                // A bound that only equals the best value does not make its move the best.
                if bound > best.value() {
                    best = ScoredMove::new(candidate.item(), bound);
                }
                continue;
            }
            let child = board.play(candidate.item());
            let value = if is_null_window && rank == 0 {
                self.try_refutation(deeper, &child, candidate.value(), depth, window)?
            } else {
                let below = is_null_window.then(|| window.alpha - candidate.value());
                let reduction = (rank > 0).then(|| params::reduction(rank, top.value() - candidate.value(), below));
                self.try_move(deeper, &child, reduction, depth, window)?
            };
            if value <= window.alpha {
                claim.leave(value);
            }
            // A value outside the window is only a bound, which shows an error only if the evaluation is beyond it.
            let error = value - candidate.value();
            if value.abs() < LIMIT && (value > window.alpha || error < 0) && (value < window.beta || error > 0) {
                self.corrections.learn(candidate.item(), error, params::correction_percent());
            }
            if value >= window.beta {
                return Ok((ScoredMove::new(candidate.item(), value), true));
            }
            if value > best.value() {
                best = ScoredMove::new(candidate.item(), value);
            }
        }
        Ok((best, skipped))
    }
}
