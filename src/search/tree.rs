//! One thread's principal-variation search below the root.

use super::depth::{self, Depth, INTERIOR, MAX_PLIES, PLY};
use super::memory::{Bound, Entry, Memory};
use super::score::{self, INFINITY};
use super::shared::Task;
use crate::eval::{Evaluator, LIMIT};
use crate::game::{Board, Move, SquareSet};
use crate::ordering::{Breadth, Candidates, History, Killers, Node, Rated};
use crate::sys::{Claims, Stopped, Tally};

/// So many of a node's best evaluations become killers, since its best move alone would leave most of a batch empty.
const RUNNERS_UP: usize = 4;

/// What belongs to one ply. A search takes a slice of them, keeps the first and hands the rest down.
pub struct Frame<S> {
    candidates: Candidates<S>,
    killers: Killers,
}

impl<S: SquareSet> Frame<S> {
    pub fn stack() -> Vec<Frame<S>> {
        (0..=MAX_PLIES).map(|_| Frame { candidates: Candidates::new(), killers: Killers::new() }).collect()
    }

    pub fn rated(&self) -> &[Rated] {
        &self.candidates.rated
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

    fn for_opponent(self) -> Window {
        Window { alpha: -self.beta, beta: -self.alpha }
    }
}

/// What a thread claims while it searches a move. All threads search a node's first move, since the others need its
/// value; and near the leaves a claim would cost more than it saves.
pub fn claim_key<S: SquareSet>(board: &Board<S>, mv: Move, rank: usize, depth: Depth) -> Option<u64> {
    (rank > 0 && depth >= INTERIOR + PLY).then(|| board.play(mv).key())
}

/// The state of one thread.
pub struct Tree<'a> {
    evaluator: Evaluator<'a>,
    memory: &'a Memory,
    claims: &'a Claims,
    pub tally: Tally<'a>,
    /// One for each side, which alternate with the length of the stack.
    histories: [History; 2],
}

impl<'a> Tree<'a> {
    pub fn new(evaluator: Evaluator<'a>, task: &'a Task, claims: &'a Claims) -> Tree<'a> {
        let tally = Tally::new(&task.meter);
        Tree { evaluator, memory: &task.memory, claims, tally, histories: [History::new(), History::new()] }
    }

    /// The value of a move to the side that makes it.
    ///
    /// One with a `reduction` is expected to fail, and is asked only that, at less depth, until they show otherwise.
    pub fn try_move<S: SquareSet>(
        &mut self,
        stack: &mut [Frame<S>],
        child: &Board<S>,
        reduction: Option<Depth>,
        depth: Depth,
        window: Window,
    ) -> Result<i32, Stopped> {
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

    fn search<S: SquareSet>(
        &mut self,
        stack: &mut [Frame<S>],
        board: &Board<S>,
        depth: Depth,
        window: Window,
    ) -> Result<i32, Stopped> {
        self.tally.count(1)?;
        if !board.can_move() {
            return Ok(score::stuck(board));
        }
        let depth = if depth < INTERIOR { PLY } else { depth };
        let key = board.key();
        let known = self.memory.recall(key).filter(|entry| board.is_legal(entry.best));
        if let Some(entry) = known.filter(|entry| entry.answers(depth, window.alpha, window.beta)) {
            return Ok(entry.value);
        }
        let hint = known.map(|entry| entry.best);
        let best = if depth < INTERIOR {
            hint.into_iter().for_each(|mv| stack[0].killers.promote(mv));
            stack[0].candidates.begin();
            self.evaluate_moves(stack, board, depth::breadth(depth), window)?
        } else {
            self.interior(stack, board, hint, depth, window)?
        };
        let bound = Bound::of(best.value(), window.alpha, window.beta);
        self.memory.remember(key, Entry { best: best.mv(), value: best.value(), depth, bound });
        if bound != Bound::Upper {
            stack[0].killers.promote(best.mv());
            self.histories[stack.len() % 2].reward(best.mv());
        }
        Ok(best.value())
    }

    /// Adds to the frame's list of rated moves until one is above the window or no step promises to reach it, and
    /// returns the best.
    fn evaluate_moves<S: SquareSet>(
        &mut self,
        stack: &mut [Frame<S>],
        board: &Board<S>,
        breadth: Breadth,
        window: Window,
    ) -> Result<Rated, Stopped> {
        let node = Node { evaluator: self.evaluator, board, history: &self.histories[stack.len() % 2], breadth };
        let Frame { candidates, killers } = &mut stack[0];
        self.evaluator.simd.run(
            #[inline(always)]
            || {
                while candidates.best().value() < window.beta
                    && let Some(evaluations) = candidates.rate_more(&node, killers, window.alpha)
                {
                    self.tally.count(evaluations)?;
                }
                Ok(candidates.best())
            },
        )
    }

    /// Leaves the best `width` moves in the frame, best first, and returns whether they are all that are legal.
    pub fn rank_moves<S: SquareSet>(
        &mut self,
        stack: &mut [Frame<S>],
        board: &Board<S>,
        breadth: Breadth,
        width: usize,
    ) -> Result<bool, Stopped> {
        stack[0].candidates.begin();
        self.evaluate_moves(stack, board, breadth, Window::FULL)?;
        Ok(stack[0].candidates.keep_best(width))
    }

    fn interior<S: SquareSet>(
        &mut self,
        stack: &mut [Frame<S>],
        board: &Board<S>,
        hint: Option<Move>,
        depth: Depth,
        mut window: Window,
    ) -> Result<Rated, Stopped> {
        let mut best = Rated::new(Move::NONE, -INFINITY);
        // The table's move often ends the node before any other has to be evaluated.
        if let Some(mv) = hint {
            best = Rated::new(mv, self.try_move(&mut stack[1..], &board.play(mv), None, depth, window)?);
            if best.value() >= window.beta {
                return Ok(Rated::new(mv, score::of_node(best.value(), false)));
            }
        }
        stack[0].candidates.begin();
        let (breadth, mut hopeful) = (depth::breadth(depth), None);
        // A null window asks only for a bound, for which an evaluation far from it can stand.
        let is_scout = window.alpha + 1 == window.beta && window.beta.abs() < LIMIT;
        if is_scout {
            let wanted = Window { beta: window.beta + depth::hope_margin(depth), ..window };
            let guess = self.evaluate_moves(stack, board, breadth, wanted)?;
            if guess.value() >= window.beta + depth::surplus_margin(depth) {
                return Ok(Rated::new(guess.mv(), window.beta));
            }
            if guess.value() + depth::razor_margin(depth) < window.alpha {
                return Ok(Rated::new(guess.mv(), window.alpha));
            }
            hopeful = Some(guess.mv()).filter(|&mv| guess.value() >= wanted.beta && Some(mv) != hint);
        }
        if let Some(mv) = hopeful {
            best = best.max(Rated::new(mv, self.try_move(&mut stack[1..], &board.play(mv), None, depth, window)?));
            if best.value() >= window.beta {
                return Ok(Rated::new(mv, score::of_node(best.value(), false)));
            }
        }
        let wanted = Window { alpha: if is_scout { window.alpha } else { -INFINITY }, beta: INFINITY };
        let top = self.evaluate_moves(stack, board, breadth, wanted)?;
        let mut tried_all = stack[0].candidates.keep_best(depth::width(depth));
        let Frame { candidates, killers } = &mut stack[0];
        candidates.rated.iter().take(RUNNERS_UP).rev().for_each(|guess| killers.promote(guess.mv()));
        let (frame, deeper) = stack.split_at_mut(1);
        let others = frame[0].candidates.rated.iter().filter(|guess| ![hint, hopeful].contains(&Some(guess.mv())));
        let ranked = ([hint, hopeful].iter().flatten().count()..).zip(others);
        let key = |&(rank, guess): &(usize, &Rated)| claim_key(board, guess.mv(), rank, depth);
        for ((rank, guess), _claim) in self.claims.share(ranked, key) {
            window.alpha = window.alpha.max(best.value());
            if rank > 0 && guess.value() + depth::futility_margin(depth) < window.alpha {
                tried_all = false;
                continue;
            }
            let reduction = (rank > 0).then(|| depth::reduction(rank, top.value() - guess.value()));
            let value = self.try_move(deeper, &board.play(guess.mv()), reduction, depth, window)?;
            if value >= window.beta {
                return Ok(Rated::new(guess.mv(), score::of_node(value, false)));
            }
            if value > best.value() {
                best = Rated::new(guess.mv(), value);
            }
        }
        Ok(Rated::new(best.mv(), score::of_node(best.value(), tried_all)))
    }
}
