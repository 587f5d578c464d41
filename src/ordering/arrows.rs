//! The moves of a node's best steps, in the order in which they are likely to be good.
//!
//! A step's score is a guess at the value of its best arrow. So the arrow that looks best gets that score, and the others
//! get less by as much as they look worse.

use super::{NodeContext, Scored, mobility};
use crate::eval::{Survey, for_each_arrow};
use crate::game::{Move, SquareSet, Step};

/// Without a policy, an arrow scores this for each square of mobility that it gains.
const MOBILITY_VALUE: i32 = 3;
/// A target with the best of histories then adds this.
const HISTORY_VALUE: i32 = 30;

/// A key is a score above these bits, which hold a move's place. That is enough for 160 steps on the largest board.
const PLACE_BITS: u32 = 14;
const MOST_SCORE: i32 = i32::MAX >> PLACE_BITS;
const TAKEN: i32 = i32::MIN;

#[derive(Default)]
pub struct ArrowQueue {
    /// Worst first. A step's arrows are looked at only when its turn has come, since most nodes end before that.
    steps: Vec<Scored<Step>>,
    moves: Vec<Move>,
    /// One for each move. Finding the largest takes a few vector instructions, and a heap's branches cost more.
    keys: Vec<i32>,
    best_key: i32,
    /// Whether `survey`, or else `gains`, is of this node.
    is_surveyed: bool,
    survey: Survey,
    gains: Vec<i16>,
}

impl ArrowQueue {
    /// `steps` are best first.
    #[inline(always)]
    pub fn begin(&mut self, steps: &[Scored<Step>]) {
        self.steps.clear();
        self.steps.extend(steps.iter().rev());
        self.moves.clear();
        self.keys.clear();
        (self.best_key, self.is_surveyed) = (TAKEN, false);
    }

    /// The score of the next move, if there is one.
    #[inline(always)]
    pub fn next_score(&self) -> Option<i32> {
        self.steps.last().map(|step| step.value()).max((self.best_key != TAKEN).then_some(self.best_key >> PLACE_BITS))
    }

    #[inline(always)]
    pub fn pop<S: SquareSet>(&mut self, node: &NodeContext<S>) -> Option<Move> {
        if let Some(step) = self.steps.pop_if(|step| step.value() > self.best_key >> PLACE_BITS) {
            let first = self.moves.len();
            self.score_arrows(node, step.item());
            debug_assert!(self.moves.len() <= 1 << PLACE_BITS);
            let best = self.keys[first..].iter().copied().max().unwrap_or_default();
            let mut best_key = self.best_key;
            for (place, key) in (first as i32..).zip(&mut self.keys[first..]) {
                let score = step.value() + (*key - best) * node.breadth.arrow_eighths / 8;
                *key = score.clamp(-MOST_SCORE, MOST_SCORE) << PLACE_BITS | place;
                best_key = best_key.max(*key);
            }
            self.best_key = best_key;
        }
        let place = (self.best_key != TAKEN).then_some(self.best_key as usize % (1 << PLACE_BITS))?;
        self.keys[place] = TAKEN;
        self.best_key = self.keys.iter().fold(TAKEN, |best, &key| best.max(key));
        Some(self.moves[place])
    }

    #[inline(always)]
    fn score_arrows<S: SquareSet>(&mut self, node: &NodeContext<S>, step: Step) {
        let is_surveyed = std::mem::replace(&mut self.is_surveyed, true);
        if let Some(policy) = node.evaluator.policy {
            if !is_surveyed {
                self.survey.take(node.board);
            }
            let (moves, keys) = (&mut self.moves, &mut self.keys);
            for_each_arrow(
                node.board,
                &self.survey,
                step,
                #[inline(always)]
                |mv, entries| {
                    moves.push(mv);
                    keys.push(policy.score(entries));
                },
            );
        } else {
            if !is_surveyed {
                mobility::arrow_gains(node.board).as_slice().clone_into(&mut self.gains);
            }
            for mv in node.board.step(step.from(), step.to()).moves() {
                let gain = i32::from(self.gains[mv.arrow().code()]);
                self.moves.push(mv);
                self.keys.push(MOBILITY_VALUE * gain + node.history.arrow(mv.arrow(), HISTORY_VALUE));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::eval::Weights;
    use crate::game::arbitrary;
    use crate::ordering::{Breadth, Corrections, History};
    use crate::sys::Simd;

    proptest! {
        #![proptest_config(arbitrary::seeded(100))]

        #[test]
        fn every_move_comes_once_with_falling_scores(position in arbitrary::position(7), has_policy: bool) {
            let weights = if has_policy { Weights::default() } else { Weights::classic() };
            let (board, evaluator) = (&position.board(), weights.evaluator(Simd::active(), &position));
            let breadth =
                Breadth { scored_steps: 0, steps: 0, moves: 0, gap: 0, arrow_eighths: 16, step_drift: 0 };
            let node = NodeContext { evaluator, board, history: &History::new(), corrections: &Corrections::new(), breadth };
            let scored = board.steps().zip(0..).map(|(step, rank)| Scored::new(Step::new(step.from, step.to), -30 * rank));
            let mut queue = ArrowQueue::default();
            queue.begin(&scored.collect::<Vec<_>>());
            let (scores, mut moves): (Vec<i32>, Vec<Move>) =
                std::iter::from_fn(|| Some((queue.next_score()?, queue.pop(&node)?))).unzip();
            moves.sort();
            prop_assert!(scores.is_sorted_by(|a, b| a >= b));
            prop_assert_eq!(moves, board.moves().collect::<Vec<_>>());
        }
    }
}
