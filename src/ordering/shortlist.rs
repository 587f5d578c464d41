//! What the step network thought of each step in the positions before this one, at the same ply.
//!
//! Those are near relatives, so a step that was hopeless there is seldom worth rating again.

use super::Rated;
use crate::game::Move;

const SLOTS: usize = 1024;

/// A step's standing rises by this each time that it is passed over, so none stays out of sight for ever.
const DRIFT: i32 = 10;

pub struct Shortlist {
    /// A step, with how far it was behind the best.
    slots: Box<[Rated; SLOTS]>,
}

impl Shortlist {
    pub const NEW: i32 = i32::MAX;

    pub fn new() -> Shortlist {
        Shortlist { slots: Box::new([Rated::new(Move::NONE, 0); SLOTS]) }
    }

    /// How the step stood, or [`Shortlist::NEW`].
    #[inline(always)]
    pub fn guess(&mut self, step: Move) -> i32 {
        let slot = self.slot(step);
        if slot.mv() != step {
            return Shortlist::NEW;
        }
        *slot = Rated::new(step, slot.value().saturating_add(DRIFT));
        slot.value()
    }

    #[inline(always)]
    pub fn record(&mut self, steps: &[Rated]) {
        let best = steps.iter().max().map_or(0, |best| best.value());
        for step in steps {
            *self.slot(step.mv()) = Rated::new(step.mv(), step.value().saturating_sub(best));
        }
    }

    #[inline(always)]
    fn slot(&mut self, step: Move) -> &mut Rated {
        &mut self.slots[(step.code().wrapping_mul(0x9e37_79b1) >> (u32::BITS - SLOTS.ilog2())) as usize]
    }
}
