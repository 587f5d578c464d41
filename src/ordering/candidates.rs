//! The moves of one node that are evaluated, produced a batch at a time so that the node can stop early.

use super::rated::rate_into;
use super::{History, Killers, Rated, keep_best, mobility};
use crate::eval::{BATCH, Evaluator};
use crate::game::{Board, Move, SquareSet};

/// Beyond this many steps, as with large boards and armies, mobility picks those that are evaluated.
const MAX_STEPS: usize = 10 * BATCH;

/// A step that does not get all of its arrows gets those on the best so many squares, and the one straight back.
const GOOD_TARGETS: usize = 16;

/// A step's evaluation is raised by this for each square of mobility that it gains.
const STEP_MOBILITY_VALUE: i32 = 2;
/// A landing square with the best of histories adds this to a step's evaluation.
const LANDING_HISTORY_VALUE: i32 = 50;
/// A target with the best of histories counts as taking this many more squares of mobility.
const ARROW_HISTORY_VALUE: i32 = 32;

/// How much of a position's choice is evaluated.
#[derive(Clone, Copy, Debug)]
pub struct Breadth {
    /// The best so many steps get arrows.
    pub steps: usize,
    /// The best so many steps get all of their arrows.
    pub full_steps: usize,
}

/// What ranking the moves of a node needs to know.
pub struct Node<'a, S> {
    pub evaluator: Evaluator<'a>,
    pub board: &'a Board<S>,
    pub history: &'a History,
    pub breadth: Breadth,
}

/// The buffers of one ply, which are reused from node to node.
pub struct Candidates<S> {
    /// Best first. A step is written as a move with its arrow on its landing square.
    steps: Vec<Rated>,
    next_step: usize,
    good_targets: Option<S>,
    /// Moves that wait for a batch, from `next_move` on.
    queue: Vec<Move>,
    next_move: usize,
    skipped: bool,
    scratch: Vec<Rated>,
    /// The moves that have been evaluated. A killer may be here twice.
    pub rated: Vec<Rated>,
}

impl<S: SquareSet> Candidates<S> {
    pub fn new() -> Candidates<S> {
        let (steps, queue, scratch, rated) = Default::default();
        Candidates { steps, next_step: 0, good_targets: None, queue, next_move: 0, skipped: false, scratch, rated }
    }

    /// Begins a node with the killers that are legal there, and returns them evaluated.
    #[inline(always)]
    pub fn rate_killers(&mut self, node: &Node<S>, killers: &Killers) -> &[Rated] {
        let mut legal = [Move::NONE; BATCH];
        let mut count = 0;
        for &killer in killers.moves() {
            legal[count] = killer;
            count += usize::from(node.board.is_legal(killer));
        }
        self.rated.clear();
        rate_into(node.evaluator, node.board, &legal[..count], &mut self.rated);
        &self.rated
    }

    /// Ranks the steps without their arrows, and returns how many evaluations that took.
    #[inline(always)]
    pub fn rank_steps(&mut self, node: &Node<S>) -> usize {
        self.steps.clear();
        for from in node.board.own.iter() {
            let reach = node.board.empty.reach(from);
            for to in reach.iter() {
                let guess = STEP_MOBILITY_VALUE * mobility::step_gain(node.board, from, to, reach)
                    + node.history.landing(to, LANDING_HISTORY_VALUE);
                self.steps.push(Rated::new(Move::new(from, to, to), guess));
            }
        }
        self.skipped = self.steps.len() > node.breadth.steps.min(MAX_STEPS);
        if self.steps.len() > MAX_STEPS {
            keep_best(&mut self.steps, MAX_STEPS);
        }
        let evaluations = self.steps.len();
        self.queue.clear();
        self.queue.extend(self.steps.iter().map(|step| step.mv()));
        for (guesses, batch) in self.steps.chunks_mut(BATCH).zip(self.queue.chunks(BATCH)) {
            for (guess, value) in guesses.iter_mut().zip(node.evaluator.rate_steps(node.board, batch)) {
                *guess = Rated::new(guess.mv(), guess.value() + value);
            }
        }
        keep_best(&mut self.steps, node.breadth.steps);
        self.queue.clear();
        (self.next_step, self.next_move, self.good_targets) = (0, 0, None);
        evaluations
    }

    /// Evaluates more moves of the ranked steps and returns them. There are none once the breadth is used up.
    #[inline(always)]
    pub fn next_batch(&mut self, node: &Node<S>) -> &[Rated] {
        while self.queue.len() < self.next_move + BATCH && self.next_step < self.steps.len() {
            self.queue_next_step(node);
        }
        let batch = &self.queue[self.next_move..self.queue.len().min(self.next_move + BATCH)];
        self.next_move += batch.len();
        let first = self.rated.len();
        rate_into(node.evaluator, node.board, batch, &mut self.rated);
        &self.rated[first..]
    }

    /// Whether the batches so far have passed over some legal move.
    pub fn skipped(&self) -> bool {
        self.skipped
    }

    #[inline(always)]
    fn queue_next_step(&mut self, node: &Node<S>) {
        let ranked = self.steps[self.next_step].mv();
        let mut step = node.board.step(ranked.from(), ranked.to());
        if self.next_step >= node.breadth.full_steps {
            let wanted = self.good_targets(node) | S::of(step.from);
            self.skipped |= !(step.arrows - wanted).is_empty();
            step.arrows = step.arrows & wanted;
        }
        for mv in step.moves() {
            self.queue.push(mv);
        }
        self.next_step += 1;
    }

    /// Worked out only when it is first needed, since most nodes end before that.
    #[inline(always)]
    fn good_targets(&mut self, node: &Node<S>) -> S {
        if let Some(targets) = self.good_targets {
            return targets;
        }
        let gains = mobility::arrow_gains(node.board);
        self.scratch.clear();
        for square in node.board.empty.iter() {
            let guess = i32::from(gains[square.code()]) + node.history.arrow(square, ARROW_HISTORY_VALUE);
            self.scratch.push(Rated::new(Move::new(square, square, square), guess));
        }
        keep_best(&mut self.scratch, GOOD_TARGETS);
        *self.good_targets.insert(S::from_squares(self.scratch.iter().map(|target| target.mv().arrow())))
    }
}
