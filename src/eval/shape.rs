//! Counts that see more than distance: the shape of each territory, and the state of each amazon.

use bytemuck::{Pod, Zeroable, must_cast};
use wide::u16x8;

use super::BATCH;
use super::batch::{Batch, GROUPS, MOVER, REPLIER};
use super::features::{Counts, Features};
use super::lanes::Lanes;
use super::plane::Plane;

/// Each field counts squares, for each side and position. "Territory" is by queen moves.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Shape {
    /// One queen move away, and more than two for the opponent.
    pub ahead: Counts,
    /// At least two king moves nearer than the opponent.
    pub king_ahead: Counts,
    /// Within two king moves, and one queen move from the opponent.
    pub under_fire: Counts,
    /// Within two queen moves of both sides, but nearer to this one by king moves.
    pub contested_nearer: Counts,
    /// Within two queen moves of the opponent, and of two amazons of this side.
    pub contested_twice: Counts,
    /// Territory with at most one and two open neighbours: dead ends and corridors.
    pub cramped: [Counts; 2],
    /// The opponent's territory within three king moves, if its amazons were not in the way.
    pub behind_doors: Counts,
    pub empty: Counts,
    /// 1 if an odd number of squares can still be reached. Without defects, the margin has the same parity.
    pub parity: Counts,
}

/// What is counted for one amazon.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct AmazonFeatures {
    /// Next to it.
    pub liberties: Counts,
    /// Liberties that are more than one queen move from the opponent.
    pub safe_liberties: Counts,
    /// Liberties that are beyond the opponent's horizon.
    pub private_liberties: Counts,
    /// Its *area*: the squares within two king moves.
    pub area: Counts,
    /// Area that is more than two queen moves from the opponent: what it guards.
    pub yard: Counts,
    /// Area that a friend has too.
    pub shared_area: Counts,
    /// Area that an enemy has too.
    pub contested_area: Counts,
    /// Area with at most two open neighbours.
    pub cramped_area: Counts,
    /// Within three king moves.
    pub wide_area: Counts,
    /// Friends within four king moves, itself included if it can move.
    pub friends: Counts,
    /// Enemies within four king moves.
    pub foes: Counts,
    /// One queen move away.
    pub reach: Counts,
    /// Reach within three queen moves of the opponent.
    pub mobility: Counts,
    /// Reach that is more than two queen moves from the opponent.
    pub safe_reach: Counts,
    /// Its *range* is the squares within two queen moves. This is the range that lies in an open 2x2 block.
    pub roomy_range: Counts,
    /// Range that its side is nearer to by king moves.
    pub near_range: Counts,
    /// Range that no friend has.
    pub sole_range: Counts,
    /// Sole range in its side's territory: what would be lost without it.
    pub sole_territory: Counts,
    /// To the nearest enemy amazon: twice the longer way, in files or ranks, plus the shorter.
    pub foe_distance: Counts,
    /// 1 if it has just moved.
    pub moved: Counts,
}

/// The squares around one amazon.
#[derive(Clone, Copy)]
struct Surroundings<V, const SIDE: usize> {
    liberties: Plane<V, SIDE>,
    area: Plane<V, SIDE>,
    reach: Plane<V, SIDE>,
    range: Plane<V, SIDE>,
}

/// Measures as many positions as `V` holds, from `first` on. Each group must be one amazon.
#[inline(always)]
pub fn measure<V: Lanes, const SIDE: usize>(
    batch: &Batch<V::Word, SIDE>,
    first: usize,
    (features, shape, each_amazon): (&mut Features, &mut Shape, &mut [AmazonFeatures; GROUPS]),
) {
    let (empty, none): (Plane<V, SIDE>, _) = (batch.empty(first), Plane::zero());
    let mut all = Surroundings { liberties: none, area: none, reach: none, range: none };
    let (mut each, mut amazons, mut shared_area, mut shared_range) = ([all; GROUPS], none, none, none);
    for (group, one) in each.iter_mut().enumerate() {
        let amazon = batch.group(group, first);
        amazons = amazons | amazon;
        one.liberties = amazon.king_step(&empty);
        all.liberties = all.liberties | one.liberties;
        one.area = one.liberties.king_step(&empty);
        (shared_area, all.area) = (shared_area | (all.area & one.area), all.area | one.area);
        one.reach = amazon.queen_step(&empty);
        all.reach = all.reach | one.reach;
        one.range = one.reach.queen_step(&empty);
        (shared_range, all.range) = (shared_range | (all.range & one.range), all.range | one.range);
    }
    let distances = features.measure_distances(&empty, [all.reach, all.range], all.liberties, first);
    let (rival_reach, rival_range) = (all.reach.opponent(), all.range.opponent());
    let (foes, rival_area, open) = (amazons.opponent(), all.area.opponent(), empty | amazons);
    let (has_more_than, roomy) = (open.crowded_squares(), open.blocks());

    (all.reach - rival_range).count_into(&mut shape.ahead, first);
    distances.king_ahead.count_into(&mut shape.king_ahead, first);
    (all.area & rival_reach).count_into(&mut shape.under_fire, first);
    (all.range & rival_range & distances.king_territory).count_into(&mut shape.contested_nearer, first);
    (shared_range & rival_range).count_into(&mut shape.contested_twice, first);
    (distances.territory - has_more_than[0]).count_into(&mut shape.cramped[0], first);
    (distances.territory - has_more_than[1]).count_into(&mut shape.cramped[1], first);
    let past_foes = empty | foes;
    let behind_doors = amazons.king_step(&past_foes).king_step(&past_foes).king_step(&distances.territory.opponent());
    behind_doors.count_into(&mut shape.behind_doors, first);
    empty.count_into(&mut shape.empty, first);
    distances.claimed.count_into(&mut shape.parity, first);
    for count in shape.parity.as_flattened_mut() {
        *count &= 1;
    }

    for (amazon, Surroundings { liberties, area, reach, range }) in each_amazon.iter_mut().zip(&each) {
        liberties.count_into(&mut amazon.liberties, first);
        (*liberties - rival_reach).count_into(&mut amazon.safe_liberties, first);
        (*liberties - distances.threatened).count_into(&mut amazon.private_liberties, first);
        area.count_into(&mut amazon.area, first);
        (*area - rival_range).count_into(&mut amazon.yard, first);
        (*area & shared_area).count_into(&mut amazon.shared_area, first);
        (*area - has_more_than[1]).count_into(&mut amazon.cramped_area, first);
        (*area & rival_area).count_into(&mut amazon.contested_area, first);
        let wide_area = area.king_step(&empty);
        wide_area.count_into(&mut amazon.wide_area, first);
        let neighbours = wide_area.king_step(&(amazons | foes));
        (neighbours & amazons).count_into(&mut amazon.friends, first);
        (neighbours & foes).count_into(&mut amazon.foes, first);
        reach.count_into(&mut amazon.reach, first);
        (*reach & distances.threatened).count_into(&mut amazon.mobility, first);
        (*reach - rival_range).count_into(&mut amazon.safe_reach, first);
        (*range & roomy).count_into(&mut amazon.roomy_range, first);
        (*range & distances.king_territory).count_into(&mut amazon.near_range, first);
        (*range - shared_range).count_into(&mut amazon.sole_range, first);
        ((*range - shared_range) & distances.territory).count_into(&mut amazon.sole_territory, first);
    }
}

/// Fills in what follows from the amazons' squares alone, for the whole batch.
#[inline(always)]
pub fn locate<W, const SIDE: usize>(batch: &Batch<W, SIDE>, amazons: &mut [AmazonFeatures; GROUPS]) {
    // By group, side and eight positions.
    type Numbers = [[[u16x8; BATCH / 8]; 2]; GROUPS];
    let (files, ranks): (Numbers, Numbers) = (must_cast(batch.files), must_cast(batch.ranks));
    let mut nearest: Numbers = must_cast([u16::MAX; 2 * BATCH * GROUPS]);
    for part in 0..BATCH / 8 {
        for own in 0..GROUPS {
            for foe in 0..GROUPS {
                let across = difference(files[own][MOVER][part], files[foe][REPLIER][part]);
                let along = difference(ranks[own][MOVER][part], ranks[foe][REPLIER][part]);
                let distance = across + along + across.max(along);
                nearest[own][MOVER][part] = nearest[own][MOVER][part].min(distance);
                nearest[foe][REPLIER][part] = nearest[foe][REPLIER][part].min(distance);
            }
        }
    }
    for (group, amazon) in amazons.iter_mut().enumerate() {
        amazon.foe_distance = must_cast(nearest[group]);
        for lane in 0..BATCH {
            amazon.moved[MOVER][lane] = u16::from(batch.moved_groups[lane] == group as u16);
        }
    }
}

#[inline(always)]
fn difference(first: u16x8, second: u16x8) -> u16x8 {
    first.saturating_sub(second) | second.saturating_sub(first)
}
