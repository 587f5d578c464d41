//! Proof numbers: guesses at the work that it would take to prove a win, and a loss.

use crate::eval::MOVE_VALUE;
use crate::game::SquareSet;
use crate::solver::goal::Goal;
use crate::solver::table::{self, LEAD_BITS, LEAD_LIMIT, WORTH};
use crate::sys::Field;

/// The cost of proving what is false. Sums of lesser numbers stop short of it.
pub const NEVER: u64 = 1 << 56;

/// Guesses are made as logarithms, in sixteenths of a doubling.
const DOUBLING: i32 = 16;
const BASE: i32 = 12 * DOUBLING;
const PER_CONTESTED_SQUARE: i32 = 14;
const MAX_CONTESTED: i32 = 12;
/// For each move by which counting alone falls short of the proof.
const PER_MISSING_MOVE: i32 = 12;
/// A loss must answer every move, and a win only make one.
const LOSS_SURCHARGE: i32 = 24;

/// For the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ProofNumbers {
    pub win: u64,
    pub loss: u64,
}

impl ProofNumbers {
    pub const WON: ProofNumbers = ProofNumbers { win: 0, loss: NEVER };
    pub const LOST: ProofNumbers = ProofNumbers { win: NEVER, loss: 0 };
    /// As limits, these are reached only by a proof.
    pub const UNLIMITED: ProofNumbers = ProofNumbers { win: NEVER, loss: NEVER };

    /// A first guess for a goal whose board is evaluated at `value`.
    #[inline(always)]
    pub fn guess<S: SquareSet>(goal: &Goal<S>, value: i32) -> ProofNumbers {
        let (own, enemy) = (goal.board.reachable(), goal.board.pass().reachable());
        let contested = (own & enemy).len() as i32;
        // The more is contested, the less a lead in the evaluation says.
        let lean = (value + goal.lead * MOVE_VALUE) * DOUBLING / (MOVE_VALUE / 2 + 2 * contested);
        let ahead = own.len() as i32 - enemy.len() as i32 + goal.lead;
        let cost = |lean: i32, ahead: i32, rival_squares: S| {
            BASE + PER_CONTESTED_SQUARE * contested.min(MAX_CONTESTED) - lean.clamp(-16 * DOUBLING, 16 * DOUBLING)
                + PER_MISSING_MOVE * (contested - ahead).clamp(-4, 24)
                + u64::from(rival_squares.len() + 1).pow(4).ilog2() as i32 * DOUBLING / 4
        };
        ProofNumbers { win: power(cost(lean, ahead, enemy)), loss: power(cost(-lean, -ahead, own) + LOSS_SURCHARGE) }
    }

    pub fn reaches(self, limits: ProofNumbers) -> bool {
        self.win >= limits.win || self.loss >= limits.loss
    }
}

/// Two to a fractional power, in straight lines between the whole ones.
#[inline(always)]
fn power(logarithm: i32) -> u64 {
    let logarithm = logarithm.clamp(0, 48 * DOUBLING);
    (((DOUBLING + logarithm % DOUBLING) as u64) << (logarithm / DOUBLING)) / DOUBLING as u64
}

const MANTISSA_BITS: u32 = 7;

const WINNING_LEAD: Field = WORTH.then(LEAD_BITS);
const LOSING_LEAD: Field = WINNING_LEAD.then(LEAD_BITS);
const OPEN_LEAD: Field = LOSING_LEAD.then(LEAD_BITS);
const WIN: Field = OPEN_LEAD.then(6 + MANTISSA_BITS);
const LOSS: Field = WIN.then(6 + MANTISSA_BITS);

/// What the table holds on a goal: the leads with which it is won and lost, and the numbers for the last one tried.
#[derive(Clone, Copy)]
pub struct NumbersEntry(pub u64);

impl NumbersEntry {
    pub fn unknown() -> NumbersEntry {
        let leads = [(WINNING_LEAD, LEAD_LIMIT), (LOSING_LEAD, -LEAD_LIMIT), (OPEN_LEAD, LEAD_LIMIT)];
        NumbersEntry(leads.into_iter().map(|(field, lead)| field.pack(table::lead_bits(lead))).sum())
    }

    #[inline]
    pub fn numbers(self, lead: i32) -> Option<ProofNumbers> {
        let lead = table::lead_bits(lead);
        if lead >= WINNING_LEAD.unpack(self.0) {
            Some(ProofNumbers::WON)
        } else if lead <= LOSING_LEAD.unpack(self.0) {
            Some(ProofNumbers::LOST)
        } else {
            let number = |field: Field| expand(field.unpack(self.0));
            (lead == OPEN_LEAD.unpack(self.0)).then(|| ProofNumbers { win: number(WIN), loss: number(LOSS) })
        }
    }

    pub fn with(self, lead: i32, numbers: ProofNumbers) -> NumbersEntry {
        let lead = table::lead_bits(lead);
        NumbersEntry(match numbers {
            ProofNumbers::WON => WINNING_LEAD.replace(self.0, lead.min(WINNING_LEAD.unpack(self.0))),
            ProofNumbers::LOST => LOSING_LEAD.replace(self.0, lead.max(LOSING_LEAD.unpack(self.0))),
            _ => LOSS.replace(WIN.replace(OPEN_LEAD.replace(self.0, lead), shrink(numbers.win)), shrink(numbers.loss)),
        })
    }
}

/// Keeps the leading bits only, which is enough for a guess and never makes it zero or [`NEVER`].
fn shrink(number: u64) -> u32 {
    let exponent = (u64::BITS - number.leading_zeros()).saturating_sub(MANTISSA_BITS);
    exponent << MANTISSA_BITS | (number >> exponent) as u32
}

fn expand(bits: u32) -> u64 {
    u64::from(bits % (1 << MANTISSA_BITS)) << (bits >> MANTISSA_BITS)
}
