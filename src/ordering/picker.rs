//! Picks the moves of one node and evaluates them, a batch at a time so that the node can stop early.
//!
//! The stages are the killer moves, then the queen steps without their arrows, then the arrows of the best steps.

use super::scored::evaluate_into;
use super::step_history::StepHistory;
use super::{Corrections, History, Killers, Scored, ScoredMove, keep_best, mobility};
use crate::eval::{BATCH, Evaluator};
use crate::game::{Board, Move, SquareSet, Step, Target};

/// Beyond this many steps, as with large boards and armies, mobility picks those that are evaluated.
const MAX_STEPS: usize = 10 * BATCH;

/// A step's evaluation is raised by this for each square of mobility that it gains.
const STEP_MOBILITY_VALUE: i32 = 2;
/// A landing square with the best of histories adds this to a step's evaluation.
const LANDING_HISTORY_VALUE: i32 = 50;

/// How many of a node's moves are evaluated.
#[derive(Clone, Copy, Debug)]
pub struct Breadth {
    /// This many steps are scored by the step network, or more if many are new to it.
    pub scored_steps: usize,
    /// This many of the best steps get arrows.
    pub steps: usize,
    /// This many of the best steps get all of their arrows.
    pub full_steps: usize,
    /// A step gets no arrows if its score is more than this below the value to beat.
    pub gap: i32,
    /// A step that does not get all of its arrows gets those on this many good targets, and the one straight back.
    pub good_targets: usize,
    /// A target with the best of histories counts as taking this many more squares of mobility.
    pub arrow_history: i32,
    /// A step's stored score rises by this each time that it is skipped, so that it is scored again in the end.
    pub step_drift: i32,
}

/// What ranking the moves of a node needs to know.
pub struct NodeContext<'a, S> {
    pub evaluator: Evaluator<'a>,
    pub board: &'a Board<S>,
    pub history: &'a History,
    pub corrections: &'a Corrections,
    pub breadth: Breadth,
}

#[derive(Clone, Copy)]
enum Stage {
    Killers,
    Steps,
    Arrows,
    /// The moves came from an earlier visit.
    Reused,
}

/// The buffers of one ply, which are reused from node to node.
pub struct MovePicker<S> {
    stage: Stage,
    best: ScoredMove,
    /// Best first.
    steps: Vec<Scored<Step>>,
    next_step: usize,
    step_history: StepHistory,
    good_targets: Option<S>,
    /// Moves that wait for a batch, from `next_move` on.
    queue: Vec<Move>,
    next_move: usize,
    skipped: bool,
    targets: Vec<Scored<Target>>,
    /// The moves that have been evaluated, with their corrections. A killer may be here twice.
    pub scored: Vec<ScoredMove>,
}

impl<S: SquareSet> MovePicker<S> {
    pub fn new() -> MovePicker<S> {
        let (steps, queue, targets, scored) = Default::default();
        MovePicker {
            stage: Stage::Killers,
            best: ScoredMove::WORST,
            steps,
            step_history: StepHistory::new(),
            next_step: 0,
            good_targets: None,
            queue,
            next_move: 0,
            skipped: false,
            targets,
            scored,
        }
    }

    /// Begins a node.
    pub fn begin(&mut self) {
        self.scored.clear();
        (self.stage, self.best) = (Stage::Killers, ScoredMove::WORST);
    }

    /// Takes the moves that an earlier visit found, with their evaluations, in place of evaluating any.
    #[inline(always)]
    pub fn reuse(&mut self, moves: impl Iterator<Item = ScoredMove>, board: &Board<S>, corrections: &Corrections) {
        for mv in moves {
            if board.is_legal(mv.item()) {
                let corrected = Scored::new(mv.item(), corrections.corrected(mv.item(), mv.value()));
                self.scored.push(corrected);
                self.best = self.best.max(corrected);
            }
        }
        if !self.scored.is_empty() {
            (self.stage, self.skipped) = (Stage::Reused, true);
        }
    }

    pub fn is_reused(&self) -> bool {
        matches!(self.stage, Stage::Reused)
    }

    /// The best move that has been evaluated.
    #[inline(always)]
    pub fn best(&self) -> ScoredMove {
        self.best
    }

    /// Does the next piece of work, and returns how many evaluations it took. There is none once the breadth is used
    /// up, or no step scores well enough to beat both `alpha` and the best move.
    #[inline(always)]
    pub fn evaluate_more(&mut self, node: &NodeContext<S>, killers: &Killers, alpha: i32) -> Option<usize> {
        let first = self.scored.len();
        match self.stage {
            Stage::Killers => {
                self.evaluate_killers(node, killers);
                self.stage = Stage::Steps;
            }
            Stage::Steps => {
                self.stage = Stage::Arrows;
                return Some(self.rank_steps(node));
            }
            Stage::Reused => return None,
            Stage::Arrows => self.evaluate_arrows(node, alpha.max(self.best.value()))?,
        }
        for entry in &mut self.scored[first..] {
            *entry = Scored::new(entry.item(), node.corrections.corrected(entry.item(), entry.value()));
            self.best = self.best.max(*entry);
        }
        Some(self.scored.len() - first)
    }

    /// Ends the node's evaluations, leaves the best `width` moves, best first, and returns whether they are all that
    /// are legal.
    pub fn keep_best(&mut self, width: usize) -> bool {
        let is_complete = !self.skipped
            && self.next_step == self.steps.len()
            && self.next_move == self.queue.len()
            && self.scored.len() <= width;
        keep_best(&mut self.scored, width);
        self.scored.dedup();
        is_complete
    }

    #[inline(always)]
    fn evaluate_killers(&mut self, node: &NodeContext<S>, killers: &Killers) {
        let mut legal = [Move::NONE; BATCH];
        let mut count = 0;
        for &killer in killers.moves() {
            legal[count] = killer;
            count += usize::from(node.board.is_legal(killer));
            if count == BATCH {
                break;
            }
        }
        evaluate_into(node.evaluator, node.board, &legal[..count], &mut self.scored);
    }

    /// Ranks the steps without their arrows, and returns how many evaluations that took.
    #[inline(always)]
    fn rank_steps(&mut self, node: &NodeContext<S>) -> usize {
        self.steps.clear();
        for from in node.board.own.iter() {
            for to in node.board.empty.reach(from).iter() {
                let step = Step::new(from, to);
                self.steps.push(Scored::new(step, self.step_history.guess(step, node.breadth.step_drift)));
            }
        }
        let legal = self.steps.len();
        if legal > MAX_STEPS || !node.evaluator.has_step_network() {
            self.guess_by_mobility(node);
        } else {
            self.keep_promising_steps(node.breadth.scored_steps);
        }
        let evaluations = self.steps.len();
        for guesses in self.steps.chunks_mut(BATCH) {
            let mut batch = [Step::NONE; BATCH];
            batch.iter_mut().zip(&*guesses).for_each(|(step, guess)| *step = guess.item());
            let values = node.evaluator.evaluate_steps(node.board, &batch[..guesses.len()]);
            for (guess, value) in guesses.iter_mut().zip(values) {
                *guess = Scored::new(guess.item(), guess.value() + value);
            }
        }
        self.step_history.record(&self.steps);
        keep_best(&mut self.steps, node.breadth.steps);
        self.skipped = self.steps.len() < legal;
        self.queue.clear();
        (self.next_step, self.next_move, self.good_targets) = (0, 0, None);
        evaluations
    }

    /// Keeps every new step, and those that did best when they were last scored.
    #[inline(always)]
    fn keep_promising_steps(&mut self, length: usize) {
        let new = self.steps.iter().filter(|step| step.value() == StepHistory::NEW).count();
        let wanted = length.max((new + BATCH / 2).next_multiple_of(BATCH));
        if self.steps.len() > wanted {
            self.steps.select_nth_unstable_by(wanted, |a, b| b.cmp(a));
            self.steps.truncate(wanted);
        }
        self.steps.iter_mut().for_each(|step| *step = Scored::new(step.item(), 0));
    }

    /// Without a step network, mobility and history correct the evaluation of a step, which lacks its arrow.
    #[inline(always)]
    fn guess_by_mobility(&mut self, node: &NodeContext<S>) {
        for step in &mut self.steps {
            let (from, to) = (step.item().from(), step.item().to());
            let guess = STEP_MOBILITY_VALUE * mobility::step_gain(node.board, from, to, node.board.empty.reach(from))
                + node.history.landing(to, LANDING_HISTORY_VALUE);
            *step = Scored::new(step.item(), guess);
        }
        if self.steps.len() > MAX_STEPS {
            keep_best(&mut self.steps, MAX_STEPS);
        }
    }

    /// Evaluates a batch of the ranked steps' moves, if one is due.
    #[inline(always)]
    fn evaluate_arrows(&mut self, node: &NodeContext<S>, to_beat: i32) -> Option<()> {
        let is_promising = |step: &Scored<Step>| {
            !node.evaluator.has_step_network() || step.value().saturating_add(node.breadth.gap) >= to_beat
        };
        // A batch that is begun is filled, since that costs nothing.
        let is_due = self.scored.is_empty()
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
        evaluate_into(node.evaluator, node.board, batch, &mut self.scored);
        (!batch.is_empty()).then_some(())
    }

    #[inline(always)]
    fn queue_next_step(&mut self, node: &NodeContext<S>) {
        let ranked = self.steps[self.next_step].item();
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
    fn good_targets(&mut self, node: &NodeContext<S>) -> S {
        if let Some(targets) = self.good_targets {
            return targets;
        }
        let gains = mobility::arrow_gains(node.board);
        self.targets.clear();
        for square in node.board.empty.iter() {
            let guess = i32::from(gains[square.code()]) + node.history.arrow(square, node.breadth.arrow_history);
            self.targets.push(Scored::new(Target(square), guess));
        }
        keep_best(&mut self.targets, node.breadth.good_targets);
        *self.good_targets.insert(S::from_squares(self.targets.iter().map(|target| target.item().0)))
    }
}
