//! The linear evaluation, after Lieberum (2005): territory and mobility, blended by how much is still contested.
//!
//! The weights are a least-squares fit, through `tanh(margin / 8 moves)`, to the TD(0.9) margins of two-ply self-play
//! on 10x10 and 8x8. The features overlap, so the sign of one weight says little on its own.

use super::batch::GROUPS;
use super::features::Features;
use super::lanes::{Counts, MOVER, REPLIER};
use super::{BATCH, LIMIT};

/// What a feature is worth on a wide-open board, and on one that is fully shared out.
#[derive(Clone, Copy)]
struct Weight {
    open: i32,
    settled: i32,
}

const fn weight(open: i32, settled: i32) -> Weight {
    Weight { open, settled }
}

const QUEEN_LEAD: [Weight; 3] = [weight(-21, 2), weight(11, -1), weight(16, 7)];
const KING_LEAD: [Weight; 3] = [weight(9, -22), weight(6, -4), weight(1, 17)];
const QUEEN_TERRITORY: Weight = weight(23, 48);
const KING_TERRITORY: Weight = weight(2, 42);
const FIRM_TERRITORY: Weight = weight(-1, 0);
const MOBILITY: Weight = weight(-1, -45);
/// For each square by which a group's mobility falls short of [`AMPLE_MOBILITY`], squared.
const CRAMP: Weight = weight(-4, -3);
/// Likewise for its liberties and [`AMPLE_LIBERTIES`].
const SMOTHER: Weight = weight(-9, -2);
/// For having the move: once, and for each square that both sides reach in one move.
const TEMPO: Weight = weight(79, -25);
const TEMPO_PER_DISPUTE: Weight = weight(0, 7);

const AMPLE_MOBILITY: u16 = 12;
const AMPLE_LIBERTIES: u16 = 5;

/// The board is wide open with this many contested squares, or more.
const WIDE_OPEN: i32 = 64;

/// The weighted features of each position, for the side that has just moved.
#[derive(Default)]
struct Terms {
    open: [i32; BATCH],
    settled: [i32; BATCH],
}

impl Terms {
    #[inline(always)]
    fn add(&mut self, weight: Weight, amount: impl Fn(usize) -> i32) {
        for lane in 0..BATCH {
            self.open[lane] += weight.open * amount(lane);
            self.settled[lane] += weight.settled * amount(lane);
        }
    }

    #[inline(always)]
    fn add_difference(&mut self, weight: Weight, counts: &Counts) {
        self.add(weight, |lane| i32::from(counts[lane][MOVER] as i16 - counts[lane][REPLIER] as i16));
    }
}

/// Sums `worth` of each group's count.
#[inline(always)]
fn over_groups(groups: &[Counts; GROUPS], worth: impl Fn(u16) -> u16) -> Counts {
    let mut terms = Counts::default();
    for group in groups {
        for (sum, &count) in terms.as_flattened_mut().iter_mut().zip(group.as_flattened()) {
            *sum += worth(count);
        }
    }
    terms
}

/// The value of each position to the side that has just moved.
#[inline(always)]
pub fn score(features: &Features) -> [i32; BATCH] {
    let shortfall = |ample: u16| move |count: u16| ample.saturating_sub(count).pow(2);
    let mut terms = Terms::default();
    for distance in 0..QUEEN_LEAD.len() {
        terms.add_difference(QUEEN_LEAD[distance], &features.queen_lead[distance]);
        terms.add_difference(KING_LEAD[distance], &features.king_lead[distance]);
    }
    terms.add_difference(QUEEN_TERRITORY, &features.queen_territory);
    terms.add_difference(KING_TERRITORY, &features.king_territory);
    terms.add_difference(FIRM_TERRITORY, &features.firm_territory);
    terms.add_difference(MOBILITY, &over_groups(&features.mobility, |count| count));
    terms.add_difference(CRAMP, &over_groups(&features.mobility, shortfall(AMPLE_MOBILITY)));
    terms.add_difference(SMOTHER, &over_groups(&features.liberties, shortfall(AMPLE_LIBERTIES)));
    terms.add(TEMPO, |_| -1);
    terms.add(TEMPO_PER_DISPUTE, |lane| -i32::from(features.contested[0][lane][REPLIER]));

    let mut scores = [0; BATCH];
    for (lane, score) in scores.iter_mut().enumerate() {
        let openness = i32::from(features.contested[1][lane][REPLIER]).min(WIDE_OPEN);
        let blend = terms.open[lane] * openness + terms.settled[lane] * (WIDE_OPEN - openness);
        *score = (blend / WIDE_OPEN).clamp(1 - LIMIT, LIMIT - 1);
    }
    scores
}
