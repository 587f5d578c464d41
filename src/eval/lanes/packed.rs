//! The scalar path: several lanes packed into an ordinary 64-bit integer.

use std::marker::PhantomData;

use super::{Bits, Row, Side, Word};

#[derive(Clone, Copy)]
pub struct Packed<W>(u64, PhantomData<W>);

impl<W: Word> Packed<W> {
    const LANE_BITS: usize = 8 * size_of::<W>();

    #[inline(always)]
    fn new(bits: u64) -> Self {
        Packed(bits, PhantomData)
    }
}

impl<W: Word> Bits for Packed<W> {
    type Word = W;
    const POSITIONS: usize = 64 / Self::LANE_BITS;

    lane_methods! {
        zero() -> Self = Self::new(0);
        and(self, other: Self) -> Self = Self::new(self.0 & other.0);
        or(self, other: Self) -> Self = Self::new(self.0 | other.0);
        and_not(self, other: Self) -> Self = Self::new(self.0 & !other.0);
        add(self, other: Self) -> Self = Self::new(self.0.wrapping_add(other.0));
        east(self, files: u32) -> Self = Self::new(self.0 << files);
        west(self, files: u32) -> Self = Self::new(self.0 >> files);
        any(self) -> bool = self.0 != 0;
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
}

impl<W: Word> Side for Packed<W> {
    #[inline(always)]
    fn load(row: &Row<W>, first: usize) -> Self {
        let words = row[first..first + Self::POSITIONS].iter().rev();
        Self::new(words.fold(0, |bits, &word| bits << Self::LANE_BITS | u64::from(word.into())))
    }

    #[inline(always)]
    fn store(self, row: &mut Row<u16>, first: usize) {
        for lane in 0..Self::POSITIONS {
            row[first + lane] = (self.0 >> (lane * Self::LANE_BITS)) as u16;
        }
    }
}
