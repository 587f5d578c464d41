//! A set of squares for each lane, and how queens and kings spread over it.
//!
//! Everything here is inlined into a kernel, and has plain loops where closures would do: a closure that the compiler
//! declined to inline would lose the kernel's instruction set.

use std::ops::{BitAnd, BitOr, Sub};

use bytemuck::{Pod, Zeroable};

use super::lanes::{Counts, Lanes};

/// The board is `SIDE` squares each way.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Plane<V, const SIDE: usize>(pub [V; SIDE]);

macro_rules! rank_by_rank {
    ($operator:ident, $method:ident, $lanes:ident) => {
        impl<V: Lanes, const SIDE: usize> $operator for Plane<V, SIDE> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for rank in 0..SIDE {
                    self.0[rank] = self.0[rank].$lanes(other.0[rank]);
                }
                self
            }
        }
    };
}
rank_by_rank!(BitAnd, bitand, and);
rank_by_rank!(BitOr, bitor, or);
rank_by_rank!(Sub, sub, and_not);

/// A loop over the ranks that is written out on the tuned path. The compiler leaves a body of this size rolled, which
/// keeps the planes in memory instead of in registers.
macro_rules! unrolled {
    (for $rank:ident in $side:ident $body:block) => {
        if $side == 10 {
            unrolled!($rank $body 0 1 2 3 4 5 6 7 8 9);
        } else {
            for $rank in 0..$side $body
        }
    };
    ($rank:ident $body:block $($index:literal)*) => {
        $({
            let $rank = $index;
            $body
        })*
    };
}

impl<V: Lanes, const SIDE: usize> Plane<V, SIDE> {
    #[inline(always)]
    pub fn zero() -> Self {
        Plane([V::zeroed(); SIDE])
    }

    /// The same set of the other side.
    #[inline(always)]
    pub fn opponent(mut self) -> Self {
        for rank in &mut self.0 {
            *rank = rank.swap_sides();
        }
        self
    }

    /// Writes the size of each lane's set.
    #[inline(always)]
    pub fn count_into(self, counts: &mut Counts, first: usize) {
        V::count(&self.0).store(counts, first);
    }

    /// The squares of `empty` that are at most a king's step from the set.
    #[inline(always)]
    pub fn king_step(mut self, empty: &Self) -> Self {
        for rank in &mut self.0 {
            *rank = widen(*rank);
        }
        let mut reached = self;
        for rank in 0..SIDE {
            let (below, above) = (self.0[rank.saturating_sub(1)], self.0[(rank + 1).min(SIDE - 1)]);
            reached.0[rank] = self.0[rank].or(below).or(above).and(empty.0[rank]);
        }
        reached
    }

    /// Spreads both sides by king steps, from a set that has already taken one, until no square is new to both.
    #[inline(always)]
    pub fn spread_kings(mut self, empty: &Self) -> KingSpread<V, SIDE> {
        let (mut first, mut ahead) = (self - self.opponent(), Self::zero());
        loop {
            let (mut fresh, mut below, mut level) = (V::zeroed(), V::zeroed(), widen(self.0[0]));
            unrolled!(for rank in SIDE {
                let (earlier, above) = (self.0[rank], widen(self.rank(rank + 1)));
                let reached = below.or(level).or(above).and(empty.0[rank]);
                first.0[rank] = first.0[rank].or(reached.and_not(reached.swap_sides()));
                ahead.0[rank] = ahead.0[rank].or(earlier.and_not(reached.swap_sides()));
                fresh = fresh.or(reached.and_not(earlier).and_not(earlier.swap_sides()));
                (self.0[rank], below, level) = (reached, level, above);
            });
            let _ = (below, level);
            // A lane that finished earlier gains nothing more, so its neighbours never change its result.
            if !fresh.any() {
                return KingSpread { first, ahead, claimed: self | self.opponent() };
            }
        }
    }

    /// The squares with at least two, three, four and five neighbours in the set. All have stray bits.
    #[inline(always)]
    pub fn crowded_squares(&self, [two, three, four, five]: &mut [Self; 4]) {
        unrolled!(for rank in SIDE {
            let (below, level, above) = (self.rank(usize::wrapping_sub(rank, 1)), self.0[rank], self.rank(rank + 1));
            let (below, above) =
                (below.add_bits(below.east(1), below.west(1)), above.add_bits(above.east(1), above.west(1)));
            let level = level.east(1).add_bits(level.west(1), V::zeroed());
            let ((ones, carry), (twos, fours)) =
                (below.0.add_bits(level.0, above.0), below.1.add_bits(level.1, above.1));
            let (twos, more_fours) = (twos.xor(carry), twos.and(carry));
            four.0[rank] = fours.or(more_fours);
            two.0[rank] = four.0[rank].or(twos);
            three.0[rank] = four.0[rank].or(twos.and(ones));
            five.0[rank] = four.0[rank].and(twos.or(ones)).or(fours.and(more_fours));
        });
    }

    /// The members whose neighbours in the set fall into two or more parts, which only they may join.
    #[inline(always)]
    pub fn chokepoints(&self) -> Self {
        let mut chokepoints = Self::zero();
        unrolled!(for rank in SIDE {
            let (below, level, above) = (self.rank(usize::wrapping_sub(rank, 1)), self.0[rank], self.rank(rank + 1));
            let (left, right) = (level.east(1), level.west(1));
            // Going round the square, each part begins just after a closed side.
            let (a, b) = (above.east(1).or(left).and_not(above), below.east(1).or(below).and_not(left));
            let (c, d) = (below.west(1).or(right).and_not(below), above.west(1).or(above).and_not(right));
            chokepoints.0[rank] = a.and(b).or(c.and(d)).or(a.or(b).and(c.or(d))).and(level);
        });
        chokepoints
    }

    /// Empty beyond the board.
    #[inline(always)]
    fn rank(&self, rank: usize) -> V {
        if rank < SIDE { self.0[rank] } else { V::zeroed() }
    }

    /// The squares of the set's 2x2 blocks.
    #[inline(always)]
    pub fn blocks(self) -> Self {
        let mut blocks = Self::zero();
        for rank in 1..SIDE {
            let both = self.0[rank - 1].and(self.0[rank]);
            let block = both.and(both.east(1).or(both.west(1)));
            (blocks.0[rank - 1], blocks.0[rank]) = (blocks.0[rank - 1].or(block), block);
        }
        blocks
    }

    /// The squares of `empty` that are at most a queen's move from the set.
    #[inline(always)]
    pub fn queen_step(self, empty: &Self) -> Self {
        let mut reached = Self::zero();
        let (mut north, mut south) = (Rays::new(), Rays::new());
        unrolled!(for rank in SIDE {
            let along = slide_along_rank::<V, SIDE>(self.0[rank], empty.0[rank]);
            reached.0[rank] = along.or(north.advance(self.0[rank], empty.0[rank]));
        });
        unrolled!(for from_top in SIDE {
            let rank = SIDE - 1 - from_top;
            reached.0[rank] = reached.0[rank].or(south.advance(self.0[rank], empty.0[rank])).and(empty.0[rank]);
        });
        reached
    }
}

/// Who walks to each square first.
pub struct KingSpread<V, const SIDE: usize> {
    /// Nearer to this side.
    pub first: Plane<V, SIDE>,
    /// At least two steps nearer.
    pub ahead: Plane<V, SIDE>,
    /// All that either side can walk to.
    pub claimed: Plane<V, SIDE>,
}

#[inline(always)]
fn widen<V: Lanes>(rank: V) -> V {
    rank.or(rank.east(1)).or(rank.west(1))
}

/// The fronts of the three rays that cross the ranks in one direction.
struct Rays<V> {
    straight: V,
    eastward: V,
    westward: V,
}

impl<V: Lanes> Rays<V> {
    #[inline(always)]
    fn new() -> Self {
        Rays { straight: V::zeroed(), eastward: V::zeroed(), westward: V::zeroed() }
    }

    /// Moves on to the next rank, where `queens` start rays of their own, and returns all that is lit there.
    #[inline(always)]
    fn advance(&mut self, queens: V, empty: V) -> V {
        self.straight = self.straight.and(empty).or(queens);
        self.eastward = self.eastward.east(1).and(empty).or(queens);
        self.westward = self.westward.west(1).and(empty).or(queens);
        self.straight.or(self.eastward).or(self.westward)
    }
}

/// The queens, and all that they reach without leaving their rank.
#[inline(always)]
fn slide_along_rank<V: Lanes, const SIDE: usize>(queens: V, empty: V) -> V {
    // Eastwards, the carry of an addition runs through a row of empty squares and clears it.
    let first_east = queens.east(1).and(empty);
    let east = empty.and_not(empty.add(first_east)).or(first_east);

    // No carry runs westwards, so there the stride grows: 1, 2, then 4 until the rank is spanned (Kogge-Stone).
    let two_empty = empty.and(empty.west(1));
    let four_empty = two_empty.and(two_empty.west(2));
    let mut west = queens.or(queens.west(1).and(empty));
    west = west.or(west.west(2).and(two_empty));
    for _ in 1..SIDE.div_ceil(4) {
        west = west.or(west.west(4).and(four_empty));
    }
    east.or(west)
}
