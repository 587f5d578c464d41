//! What a network is shown, and the names by which a weights file asks for it.
//!
//! A name keeps its meaning for ever, so that old weights keep working. A better count gets a new name.
//! No count may exceed 127, since a network holds it in 256ths in 16 bits.

use bytemuck::{Zeroable, must_cast_ref};

use super::sums::Sums;
use crate::eval::BATCH;
use crate::eval::batch::{Batch, GROUPS, MOVER, REPLIER};
use crate::eval::features::{Counts, Features};
use crate::eval::lanes::Lanes;
use crate::eval::shape::{self, AmazonFeatures, Shape};

/// The first fields of [`Features`], then those of [`Shape`].
const BOARD_NAMES: &str = "queen_lead1 queen_lead2 queen_lead3 king_lead1 king_lead2 king_lead3 queen_territory \
    king_territory firm_territory contested1 contested2 ahead king_ahead under_fire contested_nearer contested_twice \
    cramped1 cramped2 behind_doors empty parity";
/// The fields of [`AmazonFeatures`].
const AMAZON_NAMES: &str = "liberties safe_liberties private_liberties area yard shared_area contested_area \
    cramped_area wide_area friends foes reach mobility safe_reach roomy_range near_range sole_range sole_territory \
    foe_distance moved";

const DISTANCES: usize = 11;
const SHAPES: usize = size_of::<Shape>() / size_of::<Counts>();
pub const BOARD_ROWS: usize = DISTANCES + SHAPES;
pub const AMAZON_ROWS: usize = size_of::<AmazonFeatures>() / size_of::<Counts>() / 2;

const SIDE_NAMES: [&str; 2] = ["replier", "mover"];

/// The inputs of a batch.
pub struct Inputs {
    features: Features,
    shape: Shape,
    amazons: [AmazonFeatures; GROUPS],
}

impl Inputs {
    /// Two for each of [`Inputs::board_rows`].
    pub fn board_names() -> Vec<String> {
        debug_assert_eq!(
            [BOARD_NAMES, AMAZON_NAMES].map(|names| names.split(' ').count()),
            [BOARD_ROWS, 2 * AMAZON_ROWS]
        );
        BOARD_NAMES.split(' ').flat_map(|name| SIDE_NAMES.map(|side| format!("{side}.{name}"))).collect()
    }

    /// Two for each of [`Inputs::amazon_rows`].
    pub fn amazon_names() -> Vec<String> {
        AMAZON_NAMES.split(' ').map(str::to_owned).collect()
    }

    #[inline(always)]
    pub fn blank() -> Inputs {
        Inputs { features: Features::zeroed(), shape: Shape::zeroed(), amazons: Zeroable::zeroed() }
    }

    #[inline(always)]
    pub fn measure<V: Lanes, const SIDE: usize>(&mut self, batch: &Batch<V::Word, SIDE>, positions: usize) {
        for pass in 0..BATCH / V::POSITIONS {
            if pass * V::POSITIONS < positions {
                let counts = (&mut self.features, &mut self.shape, &mut self.amazons);
                shape::measure::<V, SIDE>(batch, pass * V::POSITIONS, counts);
            }
        }
        shape::locate(batch, &mut self.amazons);
    }

    /// One position's counts: the board's, then each of the replier's amazons', then the mover's.
    pub fn of_position(&self, lane: usize) -> impl Iterator<Item = u16> {
        let board = self.board_counts().into_iter().flatten().flatten();
        let amazon = move |side: usize, group| self.amazon_counts(group).iter().map(move |counts| &counts[side]);
        let amazons = [REPLIER, MOVER].into_iter().flat_map(move |side| (0..GROUPS).flat_map(move |n| amazon(side, n)));
        board.chain(amazons).map(move |row| row[lane])
    }

    #[inline(always)]
    pub(super) fn board_rows<V: Sums>(&self, first: usize, rows: &mut [V]) {
        let [distances, shapes] = self.board_counts();
        for (index, row) in rows[..BOARD_ROWS].iter_mut().enumerate() {
            let counts = if index < DISTANCES { &distances[index] } else { &shapes[index - DISTANCES] };
            *row = V::pair_of_counts(&counts[REPLIER][first..], &counts[MOVER][first..]);
        }
    }

    #[inline(always)]
    pub(super) fn amazon_rows<V: Sums>(&self, side: usize, group: usize, first: usize, rows: &mut [V; AMAZON_ROWS]) {
        let counts = self.amazon_counts(group);
        for (index, row) in rows.iter_mut().enumerate() {
            *row = V::pair_of_counts(&counts[2 * index][side][first..], &counts[2 * index + 1][side][first..]);
        }
    }

    #[inline(always)]
    fn board_counts(&self) -> [&[Counts]; 2] {
        let distances: &[Counts; DISTANCES + 2 * GROUPS] = must_cast_ref(&self.features);
        [&distances[..DISTANCES], must_cast_ref::<_, [Counts; SHAPES]>(&self.shape)]
    }

    #[inline(always)]
    fn amazon_counts(&self, group: usize) -> &[Counts; 2 * AMAZON_ROWS] {
        must_cast_ref(&self.amazons[group])
    }
}
