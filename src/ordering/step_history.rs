//! The scores that the step network gave each step in earlier nodes at the same ply.
//!
//! Those nodes have similar positions, so a step that scored badly there is seldom worth evaluating again.

use super::Scored;
use crate::game::{Coded, Step};

const SLOTS: usize = 1024;

pub struct StepHistory {
    /// A step, with how far it was behind the best.
    slots: Box<[Scored<Step>; SLOTS]>,
}

impl StepHistory {
    pub const NEW: i32 = i32::MAX;

    pub fn new() -> StepHistory {
        StepHistory { slots: Box::new([Scored::new(Step::NONE, 0); SLOTS]) }
    }

    /// The stored score of a step, which then rises by `drift`, or [`StepHistory::NEW`].
    #[inline(always)]
    pub fn guess(&mut self, step: Step, drift: i32) -> i32 {
        let slot = self.slot(step);
        if slot.item() != step {
            return StepHistory::NEW;
        }
        *slot = Scored::new(step, slot.value().saturating_add(drift));
        slot.value()
    }

    #[inline(always)]
    pub fn record(&mut self, steps: &[Scored<Step>]) {
        let best = steps.iter().max().map_or(0, |best| best.value());
        for step in steps {
            *self.slot(step.item()) = Scored::new(step.item(), step.value().saturating_sub(best));
        }
    }

    #[inline(always)]
    fn slot(&mut self, step: Step) -> &mut Scored<Step> {
        &mut self.slots[step.slot(SLOTS)]
    }
}
