//! The scalar path: several lanes packed into an ordinary 64-bit integer.

use std::marker::PhantomData;

use bytemuck::{Pod, Zeroable};

use super::{Counts, Lanes, Row, Word};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Packed<W>(u64, PhantomData<W>);

impl<W: Word> Packed<W> {
    const LANE_BITS: usize = 8 * size_of::<W>();

    #[inline(always)]
    fn new(bits: u64) -> Self {
        Packed(bits, PhantomData)
    }
}

impl<W: Word> Lanes for Packed<W> {
    type Word = W;

    lane_methods! {
        xor(self, other: Self) -> Self = Self::new(self.0 ^ other.0);
        and(self, other: Self) -> Self = Self::new(self.0 & other.0);
        or(self, other: Self) -> Self = Self::new(self.0 | other.0);
        and_not(self, other: Self) -> Self = Self::new(self.0 & !other.0);
        add(self, other: Self) -> Self = Self::new(self.0.wrapping_add(other.0));
        east(self, files: u32) -> Self = Self::new(self.0 << files);
        west(self, files: u32) -> Self = Self::new(self.0 >> files);
        any(self) -> bool = self.0 != 0;
    }

    #[inline(always)]
    fn swap_sides(self) -> Self {
        let first = u64::MAX / ((1 << Self::LANE_BITS) + 1);
        Self::new((self.0 & first) << Self::LANE_BITS | self.0 >> Self::LANE_BITS & first)
    }

    /// Sums bits in ever wider fields, and adds ranks together as soon as a field has room for them.
    #[inline(always)]
    fn count<const RANKS: usize>(ranks: &[Self; RANKS]) -> Self {
        let widen = |fields: u64, bits: u32| {
            let low = u64::MAX / ((1 << bits) + 1);
            (fields & low) + (fields >> bits & low)
        };
        let mut bytes = 0;
        for three in ranks.chunks(3) {
            let nibbles = three.iter().map(|rank| widen(rank.0 - (rank.0 >> 1 & (u64::MAX / 3)), 2)).sum();
            bytes += widen(nibbles, 4);
        }
        Self::new(if Self::LANE_BITS == 16 { widen(bytes, 8) } else { widen(widen(bytes, 8), 16) })
    }

    #[inline(always)]
    fn splat(sides: [W; 2]) -> Self {
        let pair = u64::from(sides[0].into()) | u64::from(sides[1].into()) << Self::LANE_BITS;
        Self::new(if Self::LANE_BITS == 16 { pair | pair << 32 } else { pair })
    }

    #[inline(always)]
    fn load(row: &Row<W>, first: usize) -> Self {
        let words = row[first..][..Self::POSITIONS].as_flattened().iter().rev();
        Self::new(words.fold(0, |bits, &word| bits << Self::LANE_BITS | u64::from(word.into())))
    }

    #[inline(always)]
    fn store(self, counts: &mut Counts, first: usize) {
        for (lane, count) in counts[first..][..Self::POSITIONS].as_flattened_mut().iter_mut().enumerate() {
            *count = (self.0 >> (lane * Self::LANE_BITS)) as u16;
        }
    }
}
