//! The sets of squares that a network's inputs count. A name keeps its meaning for ever, so that old weights work.

use serde::Deserialize;

use crate::eval::batch::{Batch, GROUPS};
use crate::eval::lanes::Lanes;
use crate::eval::plane::Plane;

/// A set of one side. A square is *open* to a side if it is empty or holds one of that side's amazons.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Set {
    /// No square. What is outside it is the mask of a count that has none.
    #[serde(skip)]
    Nothing,
    Empty,
    Amazons,
    /// Within one, two and three king steps.
    Liberties,
    Area,
    WideArea,
    /// Within one, two and three queen moves.
    Reach,
    Range,
    Horizon,
    /// Reached first by queen moves, or by king steps where it is beyond the opponent's horizon.
    Territory,
    /// Reached first by king steps.
    KingTerritory,
    /// Reached at least two king steps sooner.
    KingAhead,
    /// All that either side can walk to.
    Claimed,
    /// In the area, the reach or the range of two of the side's amazons.
    SharedArea,
    SharedReach,
    SharedRange,
    /// With at least so many open neighbours. These may hold squares off the board, so they serve only as masks.
    Open2,
    Open3,
    Open4,
    Open5,
    /// In an open 2x2 block.
    Roomy,
    /// Open, with open neighbours that it alone may join: where an area can be sealed.
    Chokepoints,
    /// In the reach, or the range, of both sides.
    ContestedReach,
    ContestedRange,
    /// Within three king steps, if the opponent's amazons were not in the way.
    PastFoes,
    /// In or next to the territory.
    Border,
    /// In or next to what the side reaches in one move and the opponent does not.
    Entries,
}

/// A set of one amazon. Those with the name of a [`Set`] are its part in that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AmazonSet {
    Liberties,
    Area,
    Reach,
    Range,
    WideArea,
    /// The square that it stands on.
    Square,
    /// The amazons next to it, and itself.
    Adjacent,
    /// The amazons within four king steps, and itself if it can move.
    Nearby,
    /// Range that no friend has.
    SoleRange,
}

impl Set {
    const COUNT: usize = Set::Entries as usize + 1;

    /// Its place among the [`Planes`].
    #[inline(always)]
    pub fn place(self, is_rival: bool) -> usize {
        self as usize + usize::from(is_rival) * Set::COUNT
    }

    #[inline(always)]
    pub fn bit(self) -> u32 {
        1 << self as u32
    }
}

impl AmazonSet {
    pub const COUNT: usize = AmazonSet::SoleRange as usize + 1;
    /// The first so many are needed for the side's sets, and are kept.
    pub const KEPT: usize = AmazonSet::Range as usize + 1;
}

const OF_GROUPS: usize = 2 * Set::COUNT;

/// Each [`Set`], the opponent's likewise, then each group's kept [`AmazonSet`]s.
pub type Planes<V, const SIDE: usize> = [Plane<V, SIDE>; OF_GROUPS + GROUPS * AmazonSet::KEPT];

/// The sets of as many positions as `V` holds.
pub struct Sets<'a, V, const SIDE: usize>(&'a mut Planes<V, SIDE>);

impl<V, const SIDE: usize> std::ops::Index<Set> for Sets<'_, V, SIDE> {
    type Output = Plane<V, SIDE>;

    #[inline(always)]
    fn index(&self, set: Set) -> &Self::Output {
        &self.0[set as usize]
    }
}

impl<V, const SIDE: usize> std::ops::IndexMut<Set> for Sets<'_, V, SIDE> {
    #[inline(always)]
    fn index_mut(&mut self, set: Set) -> &mut Self::Output {
        &mut self.0[set as usize]
    }
}

impl<'a, V: Lanes, const SIDE: usize> Sets<'a, V, SIDE> {
    /// Works out the sets of the positions from `first` on. One whose bit is not `wanted` may be left out.
    #[inline(always)]
    pub fn new(planes: &'a mut Planes<V, SIDE>, batch: &Batch<V::Word, SIDE>, first: usize, wanted: u32) -> Self {
        let mut sets = Sets(planes);
        sets[Set::Empty] = batch.empty(first);
        sets.spread_amazons(batch, first);
        sets.join_amazons(batch, first, wanted);
        sets.share_out();
        sets.find_shapes(wanted);
        sets
    }

    /// Makes the opponent's set ready for [`Sets::at`].
    #[inline(always)]
    pub fn add_rival(&mut self, set: Set) {
        self.0[set.place(true)] = self[set].opponent();
    }

    #[inline(always)]
    pub fn at(&self, place: usize) -> &Plane<V, SIDE> {
        &self.0[place]
    }

    /// A group's kept sets, in the order of [`AmazonSet`].
    #[inline(always)]
    pub fn of_group(&self, group: usize) -> &[Plane<V, SIDE>; AmazonSet::KEPT] {
        &self.0[OF_GROUPS..].as_chunks().0[group]
    }

    #[inline(always)]
    fn spread_amazons(&mut self, batch: &Batch<V::Word, SIDE>, first: usize) {
        let (of_side, of_groups) = self.0.split_at_mut(OF_GROUPS);
        let empty = &of_side[Set::Empty as usize];
        for (group, [liberties, area, reach, range]) in of_groups.as_chunks_mut().0.iter_mut().enumerate() {
            let amazon = batch.group(group, first);
            *liberties = amazon.king_step(empty);
            *area = liberties.king_step(empty);
            *reach = amazon.queen_step(empty);
            *range = reach.queen_step(empty);
        }
    }

    #[inline(always)]
    fn join_amazons(&mut self, batch: &Batch<V::Word, SIDE>, first: usize, wanted: u32) {
        self[Set::Amazons] =
            batch.group(0, first) | batch.group(1, first) | batch.group(2, first) | batch.group(3, first);
        self[Set::Liberties] = self[Set::Amazons].king_step(&self[Set::Empty]);
        for &(own, any, shared) in &[
            (AmazonSet::Area, Set::Area, Set::SharedArea),
            (AmazonSet::Reach, Set::Reach, Set::SharedReach),
            (AmazonSet::Range, Set::Range, Set::SharedRange),
        ] {
            let is_wanted = wanted & shared.bit() != 0;
            for rank in 0..SIDE {
                let (a, b) = (self.of_group(0)[own as usize].0[rank], self.of_group(1)[own as usize].0[rank]);
                let (c, d) = (self.of_group(2)[own as usize].0[rank], self.of_group(3)[own as usize].0[rank]);
                self[any].0[rank] = a.or(b).or(c).or(d);
                if is_wanted {
                    self[shared].0[rank] = a.and(b).or(c.and(a.or(b))).or(d.and(a.or(b).or(c)));
                }
            }
        }
    }

    #[inline(always)]
    fn share_out(&mut self) {
        self[Set::WideArea] = self[Set::Area].king_step(&self[Set::Empty]);
        self[Set::Horizon] = self[Set::Range].queen_step(&self[Set::Empty]);
        let kings = self[Set::Liberties].spread_kings(&self[Set::Empty]);
        (self[Set::KingTerritory], self[Set::KingAhead], self[Set::Claimed]) =
            (kings.first, kings.ahead, kings.claimed);
        for rank in 0..SIDE {
            let (reach, range) = (self[Set::Reach].0[rank], self[Set::Range].0[rank]);
            let (horizon, by_king) = (self[Set::Horizon].0[rank], self[Set::KingTerritory].0[rank]);
            let near = reach.and_not(reach.swap_sides()).or(range.and_not(range.swap_sides()));
            self[Set::Territory].0[rank] = near.or(horizon.or(by_king).and_not(horizon.swap_sides()));
        }
    }

    #[inline(always)]
    fn find_shapes(&mut self, wanted: u32) {
        let wants = |set: Set| wanted & set.bit() != 0;
        if wants(Set::Open2) || wants(Set::Open3) || wants(Set::Open4) || wants(Set::Open5) {
            self.open().crowded_squares(&mut self.0[Set::Open2 as usize..].as_chunks_mut().0[0]);
        }
        if wants(Set::Roomy) {
            self[Set::Roomy] = self.open().blocks();
        }
        if wants(Set::Chokepoints) {
            self[Set::Chokepoints] = self.open().chokepoints();
        }
        for &(own, contested) in &[(Set::Reach, Set::ContestedReach), (Set::Range, Set::ContestedRange)] {
            if wants(contested) {
                self[contested] = self[own] & self[own].opponent();
            }
        }
        if wants(Set::PastFoes) {
            let past_foes = self[Set::Empty] | self[Set::Amazons].opponent();
            self[Set::PastFoes] =
                self[Set::Amazons].king_step(&past_foes).king_step(&past_foes).king_step(&self[Set::Empty]);
        }
        if wants(Set::Border) {
            self[Set::Border] = self[Set::Territory].king_step(&self[Set::Empty]);
        }
        if wants(Set::Entries) {
            self[Set::Entries] = (self[Set::Reach] - self[Set::Reach].opponent()).king_step(&self[Set::Empty]);
        }
    }

    #[inline(always)]
    fn open(&self) -> Plane<V, SIDE> {
        self[Set::Empty] | self[Set::Amazons]
    }
}
