//! What a network is shown, and the names by which a weights file asks for it.
//!
//! A name keeps its meaning for ever, so that old weights keep working. A better count gets a new name.

use bytemuck::{Zeroable, cast_ref};

use super::sums::Pairs;
use crate::eval::BATCH;
use crate::eval::batch::{Batch, MOVER, REPLIER, SQUADS};
use crate::eval::features::{Counts, Features};
use crate::eval::lanes::Lanes;
use crate::eval::shape::{Post, Shape};

/// The first fields of [`Features`], then those of [`Shape`].
const BOARD_NAMES: &str = "queen_lead1 queen_lead2 queen_lead3 king_lead1 king_lead2 king_lead3 queen_territory \
    king_territory firm_territory contested1 contested2 ahead private1 private2 close_to_both under_fire1 under_fire2 \
    contested_nearer1 contested_nearer2 cramped1 cramped2 roomy frontier exposed touching empty";
const DISTANCES: usize = 11;
const SHAPES: usize = size_of::<Shape>() / size_of::<Counts>();

const AMAZON_NAMES: [&str; 6] = ["mobility", "area", "liberties", "reach", "disputed", "yard"];
type Amazon = [Counts; AMAZON_NAMES.len()];

/// The counts of both sides, then those of the amazon that has just moved, two to a row.
const SIDED_ROWS: usize = DISTANCES + SHAPES + SQUADS * AMAZON_NAMES.len();
pub const ROWS: usize = SIDED_ROWS + AMAZON_NAMES.len() / 2;

/// The inputs of a batch.
pub struct Inputs(pub [Pairs; ROWS]);

impl Inputs {
    /// Two for each row.
    pub fn names() -> Vec<String> {
        let amazons = (1..=SQUADS).flat_map(|place| AMAZON_NAMES.map(|name| format!("amazon{place}.{name}")));
        let sided = BOARD_NAMES.split(' ').map(str::to_owned).chain(amazons);
        let sided = sided.flat_map(|name| ["replier", "mover"].map(|side| format!("{side}.{name}")));
        sided.chain(AMAZON_NAMES.map(|name| format!("moved.{name}"))).collect()
    }

    pub fn blank() -> Inputs {
        Inputs(Zeroable::zeroed())
    }

    /// One position's inputs, in the order of their names.
    pub fn of_position(&self, lane: usize) -> impl Iterator<Item = u16> {
        self.0.iter().flat_map(move |row| [row.0[lane] as u16, (row.0[lane] >> 16) as u16])
    }

    #[inline(always)]
    pub fn measure<V: Lanes, const SIDE: usize>(&mut self, batch: &Batch<V::Word, SIDE>, positions: usize) {
        let (mut features, mut shape, mut posts) = (Features::zeroed(), Shape::zeroed(), [Post::zeroed(); SQUADS]);
        for pass in 0..BATCH / V::POSITIONS {
            let first = pass * V::POSITIONS;
            if first < positions {
                shape.measure(&mut posts, batch, &features.measure_lanes::<V, SIDE>(batch, first), first);
            }
        }
        let mut amazons = [Amazon::zeroed(); SQUADS];
        for (squad, Post { reach, disputed, area, yard }) in posts.into_iter().enumerate() {
            amazons[squad] = [features.mobility[squad], area, features.liberties[squad], reach, disputed, yard];
        }
        let (sided, moved) = self.0.split_at_mut(SIDED_ROWS);
        for (index, row) in moved.iter_mut().enumerate() {
            *row = Pairs::of(&of_moved(&amazons, batch, 2 * index), &of_moved(&amazons, batch, 2 * index + 1));
        }

        // A sorting network, so that an amazon's place says how free it is and not where it stands.
        order::<0, 1>(&mut amazons);
        order::<2, 3>(&mut amazons);
        order::<0, 2>(&mut amazons);
        order::<1, 3>(&mut amazons);
        order::<1, 2>(&mut amazons);
        let distances: &[Counts; DISTANCES + 2 * SQUADS] = cast_ref(&features);
        let shapes: &[Counts; SHAPES] = cast_ref(&shape);
        fill(&mut sided[..DISTANCES], distances);
        fill(&mut sided[DISTANCES..], shapes);
        fill(&mut sided[DISTANCES + SHAPES..], amazons.as_flattened());
    }
}

#[inline(always)]
fn fill(rows: &mut [Pairs], counts: &[Counts]) {
    for (row, counts) in rows.iter_mut().zip(counts) {
        *row = Pairs::of(&counts[REPLIER], &counts[MOVER]);
    }
}

#[inline(always)]
fn of_moved<W, const SIDE: usize>(amazons: &[Amazon; SQUADS], batch: &Batch<W, SIDE>, count: usize) -> [u16; BATCH] {
    let mut row = [0; BATCH];
    for (squad, amazon) in amazons.iter().enumerate() {
        for (lane, value) in row.iter_mut().enumerate() {
            *value |= amazon[count][MOVER][lane] & mask(batch.moved_squads[lane] == squad as u16);
        }
    }
    row
}

/// Puts the amazon with less mobility first, or else the one with less area.
#[inline(always)]
fn order<const FIRST: usize, const SECOND: usize>(amazons: &mut [Amazon; SQUADS]) {
    let amazons: &mut [[[u16; 2 * BATCH]; AMAZON_NAMES.len()]; SQUADS] = bytemuck::cast_mut(amazons);
    let (mut first, mut second, mut swaps) = (amazons[FIRST], amazons[SECOND], [0; 2 * BATCH]);
    for (lane, swap) in swaps.iter_mut().enumerate() {
        *swap = mask(first[0][lane] << 6 | first[1][lane] > second[0][lane] << 6 | second[1][lane]);
    }
    for (first, second) in first.iter_mut().zip(&mut second) {
        for lane in 0..2 * BATCH {
            let change = (first[lane] ^ second[lane]) & swaps[lane];
            (first[lane], second[lane]) = (first[lane] ^ change, second[lane] ^ change);
        }
    }
    (amazons[FIRST], amazons[SECOND]) = (first, second);
}

#[inline(always)]
fn mask(condition: bool) -> u16 {
    u16::from(condition).wrapping_neg()
}
