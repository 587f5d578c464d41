//! The moves of one node that are evaluated, produced a batch at a time so that the node can stop early.

use super::rated::rate_into;
use super::shortlist::Shortlist;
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
    /// So many steps are rated by the step network, or more if many are new to it.
    pub rated_steps: usize,
    /// The best so many steps get arrows.
    pub steps: usize,
    /// The best so many steps get all of their arrows.
    pub full_steps: usize,
    /// A step gets no arrows if its promise is more than this below the value to beat.
    pub gap: i32,
}

/// What ranking the moves of a node needs to know.
pub struct Node<'a, S> {
    pub evaluator: Evaluator<'a>,
    pub board: &'a Board<S>,
    pub history: &'a History,
    pub breadth: Breadth,
}

#[derive(Clone, Copy)]
enum Stage {
    Killers,
    Steps,
    Arrows,
}

/// The buffers of one ply, which are reused from node to node.
pub struct Candidates<S> {
    stage: Stage,
    best: Rated,
    /// Best first. A step is written as a move with its arrow on its landing square.
    steps: Vec<Rated>,
    next_step: usize,
    shortlist: Shortlist,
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
        Candidates {
            stage: Stage::Killers,
            best: Rated::WORST,
            steps,
            shortlist: Shortlist::new(),
            next_step: 0,
            good_targets: None,
            queue,
            next_move: 0,
            skipped: false,
            scratch,
            rated,
        }
    }

    /// Begins a node.
    pub fn begin(&mut self) {
        self.rated.clear();
        (self.stage, self.best) = (Stage::Killers, Rated::WORST);
    }

    /// The best move that has been evaluated.
    #[inline(always)]
    pub fn best(&self) -> Rated {
        self.best
    }

    /// Does the next piece of work, and returns how many evaluations it took. There is none once the breadth is used
    /// up, or no step promises to beat both `alpha` and the best move.
    #[inline(always)]
    pub fn rate_more(&mut self, node: &Node<S>, killers: &Killers, alpha: i32) -> Option<usize> {
        let first = self.rated.len();
        match self.stage {
            Stage::Killers => {
                self.rate_killers(node, killers);
                self.stage = Stage::Steps;
            }
            Stage::Steps => {
                self.stage = Stage::Arrows;
                return Some(self.rank_steps(node));
            }
            Stage::Arrows => self.rate_arrows(node, alpha.max(self.best.value()))?,
        }
        self.best = self.rated[first..].iter().copied().fold(self.best, Rated::max);
        Some(self.rated.len() - first)
    }

    /// Ends the node's evaluations, leaves the best `width` moves, best first, and returns whether they are all that
    /// are legal.
    pub fn keep_best(&mut self, width: usize) -> bool {
        let is_complete = !self.skipped
            && self.next_step == self.steps.len()
            && self.next_move == self.queue.len()
            && self.rated.len() <= width;
        keep_best(&mut self.rated, width);
        self.rated.dedup();
        is_complete
    }

    #[inline(always)]
    fn rate_killers(&mut self, node: &Node<S>, killers: &Killers) {
        let mut legal = [Move::NONE; BATCH];
        let mut count = 0;
        for &killer in killers.moves() {
            legal[count] = killer;
            count += usize::from(node.board.is_legal(killer));
            if count == BATCH {
                break;
            }
        }
        rate_into(node.evaluator, node.board, &legal[..count], &mut self.rated);
    }

    /// Ranks the steps without their arrows, and returns how many evaluations that took.
    #[inline(always)]
    fn rank_steps(&mut self, node: &Node<S>) -> usize {
        self.steps.clear();
        for from in node.board.own.iter() {
            for to in node.board.empty.reach(from).iter() {
                let step = Move::new(from, to, to);
                self.steps.push(Rated::new(step, self.shortlist.guess(step)));
            }
        }
        let legal = self.steps.len();
        if legal > MAX_STEPS || !node.evaluator.has_policy() {
            self.guess_by_mobility(node);
        } else {
            self.keep_shortlist(node.breadth.rated_steps);
        }
        let evaluations = self.steps.len();
        self.queue.clear();
        self.queue.extend(self.steps.iter().map(|step| step.mv()));
        for (guesses, batch) in self.steps.chunks_mut(BATCH).zip(self.queue.chunks(BATCH)) {
            for (guess, value) in guesses.iter_mut().zip(node.evaluator.rate_steps(node.board, batch)) {
                *guess = Rated::new(guess.mv(), guess.value() + value);
            }
        }
        self.shortlist.record(&self.steps);
        keep_best(&mut self.steps, node.breadth.steps);
        self.skipped = self.steps.len() < legal;
        self.queue.clear();
        (self.next_step, self.next_move, self.good_targets) = (0, 0, None);
        evaluations
    }

    /// Keeps every new step, and those that promised most when they were last rated.
    #[inline(always)]
    fn keep_shortlist(&mut self, length: usize) {
        let new = self.steps.iter().filter(|step| step.value() == Shortlist::NEW).count();
        let wanted = length.max((new + BATCH / 2).next_multiple_of(BATCH));
        if self.steps.len() > wanted {
            self.steps.select_nth_unstable_by(wanted, |a, b| b.cmp(a));
            self.steps.truncate(wanted);
        }
        self.steps.iter_mut().for_each(|step| *step = Rated::new(step.mv(), 0));
    }

    /// Without a step network, mobility and history correct the evaluation of a step, which lacks its arrow.
    #[inline(always)]
    fn guess_by_mobility(&mut self, node: &Node<S>) {
        for step in &mut self.steps {
            let (from, to) = (step.mv().from(), step.mv().to());
            let guess = STEP_MOBILITY_VALUE * mobility::step_gain(node.board, from, to, node.board.empty.reach(from))
                + node.history.landing(to, LANDING_HISTORY_VALUE);
            *step = Rated::new(step.mv(), guess);
        }
        if self.steps.len() > MAX_STEPS {
            keep_best(&mut self.steps, MAX_STEPS);
        }
    }

    /// Evaluates a batch of the ranked steps' moves, if one is due.
    #[inline(always)]
    fn rate_arrows(&mut self, node: &Node<S>, to_beat: i32) -> Option<()> {
        let is_promising =
            |step: &Rated| !node.evaluator.has_policy() || step.value().saturating_add(node.breadth.gap) >= to_beat;
        // A batch that is begun is filled, since that costs nothing.
        let is_due = self.rated.is_empty()
            || self.next_move < self.queue.len() && is_promising(&self.steps[self.next_step - 1])
            || self.steps.get(self.next_step).is_some_and(is_promising);
        if !is_due {
            return None;
        }
        while self.queue.len() < self.next_move + BATCH && self.next_step < self.steps.len() {
            self.queue_next_step(node);
        }
        let batch = &self.queue[self.next_move..self.queue.len().min(self.next_move + BATCH)];
        self.next_move += batch.len();
        rate_into(node.evaluator, node.board, batch, &mut self.rated);
        (!batch.is_empty()).then_some(())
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
