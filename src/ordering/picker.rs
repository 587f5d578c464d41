//! Picks the moves of one node and evaluates them, a batch at a time so that the node can stop early.
//!
//! The stages are the killer moves, then the queen steps without their arrows, then the likeliest arrows of the best steps.

use super::arrows::ArrowQueue;
use super::scored::evaluate_into;
use super::step_history::StepHistory;
use super::{Corrections, Killers, NodeContext, Scored, ScoredMove, keep_best, mobility};
use crate::eval::BATCH;
use crate::game::{Board, Move, SquareSet, Step};

/// Beyond this many steps, as with large boards and armies, mobility picks those that are evaluated.
const MAX_STEPS: usize = 10 * BATCH;

/// A step's evaluation is raised by this for each square of mobility that it gains.
const STEP_MOBILITY_VALUE: i32 = 2;
/// A landing square with the best of histories adds this to a step's evaluation.
const LANDING_HISTORY_VALUE: i32 = 50;

#[derive(Clone, Copy)]
enum Stage {
    Killers,
    Steps,
    Arrows,
    /// The moves came from an earlier visit.
    Reused,
}

/// The buffers of one ply, which are reused from node to node.
pub struct MovePicker {
    stage: Stage,
    best: ScoredMove,
    steps: Vec<Scored<Step>>,
    step_history: StepHistory,
    arrows: ArrowQueue,
    /// Those that have been evaluated, padded with [`Move::NONE`].
    killers: [Move; BATCH],
    /// How many more moves may be evaluated.
    moves_left: usize,
    skipped: bool,
    /// The moves that have been evaluated, with their corrections.
    pub scored: Vec<ScoredMove>,
}

impl MovePicker {
    pub fn new() -> MovePicker {
        let (steps, arrows, scored) = Default::default();
        let (stage, best, step_history) = (Stage::Killers, ScoredMove::WORST, StepHistory::new());
        MovePicker {
            stage,
            best,
            steps,
            step_history,
            arrows,
            killers: [Move::NONE; BATCH],
            moves_left: 0,
            skipped: false,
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
    pub fn reuse<S: SquareSet>(
        &mut self,
        moves: impl Iterator<Item = ScoredMove>,
        board: &Board<S>,
        corrections: &Corrections,
    ) {
        for mv in moves {
            if board.is_legal(mv.item()) {
                self.scored.push(mv);
            }
        }
        self.correct(0, corrections);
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
    pub fn evaluate_more<S: SquareSet>(
        &mut self,
        node: &NodeContext<S>,
        killers: &Killers,
        alpha: i32,
    ) -> Option<usize> {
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
        self.correct(first, node.corrections);
        Some(self.scored.len() - first)
    }

    /// Takes in the evaluations from `first` on.
    #[inline(always)]
    fn correct(&mut self, first: usize, corrections: &Corrections) {
        for entry in &mut self.scored[first..] {
            *entry = Scored::new(entry.item(), corrections.corrected(entry.item(), entry.value()));
            self.best = self.best.max(*entry);
        }
    }

    /// Ends the node's evaluations, leaves the best `width` moves, best first, and returns whether they are all that
    /// are legal.
    pub fn keep_best(&mut self, width: usize) -> bool {
        let is_complete = !self.skipped && self.arrows.next_score().is_none() && self.scored.len() <= width;
        keep_best(&mut self.scored, width);
        is_complete
    }

    #[inline(always)]
    fn evaluate_killers<S: SquareSet>(&mut self, node: &NodeContext<S>, killers: &Killers) {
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
        legal[count..].fill(Move::NONE);
        self.killers = legal;
    }

    /// Ranks the steps without their arrows, and returns how many evaluations that took.
    #[inline(always)]
    fn rank_steps<S: SquareSet>(&mut self, node: &NodeContext<S>) -> usize {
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
        self.arrows.begin(&self.steps);
        self.moves_left = node.breadth.moves;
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
    fn guess_by_mobility<S: SquareSet>(&mut self, node: &NodeContext<S>) {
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
    fn evaluate_arrows<S: SquareSet>(&mut self, node: &NodeContext<S>, to_beat: i32) -> Option<()> {
        let score = self.arrows.next_score()?;
        let is_promising = !node.evaluator.has_step_network() || score.saturating_add(node.breadth.gap) >= to_beat;
        if !self.scored.is_empty() && (!is_promising || self.moves_left == 0) {
            return None;
        }
        // A batch that is begun is filled, since that costs nothing.
        let (mut batch, mut count) = ([Move::NONE; BATCH], 0);
        while count < BATCH
            && let Some(mv) = self.arrows.pop(node)
        {
            batch[count] = mv;
            count += usize::from(!self.killers.iter().fold(false, |is_killer, &killer| is_killer | (killer == mv)));
        }
        evaluate_into(node.evaluator, node.board, &batch[..count], &mut self.scored);
        self.moves_left = self.moves_left.saturating_sub(count);
        Some(())
    }
}
