//! Vectors that hold one rank of several positions, for both sides.
//!
//! With a rank to a lane, moving north or south costs no shift at all, and no bit has to cross from one word to the
//! next. That takes less than half the instructions of keeping a whole bitboard in each lane.
//!
//! Kernels use `must_cast`. With debug assertions, `cast` checks pointers and makes the tests many times slower.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod neon;
mod packed;

#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
pub use neon::Neon;
pub use packed::Packed;
#[cfg(target_arch = "x86_64")]
pub use {avx2::Avx2, avx512::Avx512};

use super::BATCH;

/// One value for each position of a batch.
pub type Row<W> = [W; BATCH];

/// A row for the side to move in the evaluated positions, and one for the side that has just moved.
pub type Sides<W> = [Row<W>; 2];

/// The squares of a rank as bits, with the a-file lowest and at least one spare bit on top.
pub trait Word: bytemuck::Pod + Into<u32> {
    fn truncate(bits: u32) -> Self;
}

impl Word for u16 {
    #[inline(always)]
    fn truncate(bits: u32) -> u16 {
        bits as u16
    }
}

impl Word for u32 {
    #[inline(always)]
    fn truncate(bits: u32) -> u32 {
        bits
    }
}

/// Bitwise work on lanes. A shift may leave stray bits in a lane's spare bits or beyond; callers mask them off.
pub trait Bits: Copy {
    type Word: Word;
    /// How many positions one value covers.
    const POSITIONS: usize;

    fn zero() -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn and_not(self, other: Self) -> Self;
    /// No lane may overflow.
    fn add(self, other: Self) -> Self;
    fn east(self, files: u32) -> Self;
    fn west(self, files: u32) -> Self;
    fn any(self) -> bool;
    /// The number of bits in each lane, over all of `ranks`.
    fn count<const RANKS: usize>(ranks: &[Self; RANKS]) -> Self;
}

/// Lanes for both sides, so that each formula is written from one side's view and serves the two.
pub trait Lanes: Bits {
    /// Reads the positions from `first` on.
    fn load(sides: [&Row<Self::Word>; 2], first: usize) -> Self;
    fn store(self, sides: &mut Sides<u16>, first: usize);
    /// Gives each side its opponent's lanes.
    fn swap_sides(self) -> Self;
}

/// A register that is filled by one side.
pub trait Side: Bits {
    fn load(row: &Row<Self::Word>, first: usize) -> Self;
    fn store(self, row: &mut Row<u16>, first: usize);
}

/// A register for each side.
#[derive(Clone, Copy)]
pub struct Pair<H>(H, H);

impl<H: Side> Bits for Pair<H> {
    type Word = H::Word;
    const POSITIONS: usize = H::POSITIONS;

    lane_methods! {
        zero() -> Self = Pair(H::zero(), H::zero());
        and(self, other: Self) -> Self = Pair(self.0.and(other.0), self.1.and(other.1));
        or(self, other: Self) -> Self = Pair(self.0.or(other.0), self.1.or(other.1));
        and_not(self, other: Self) -> Self = Pair(self.0.and_not(other.0), self.1.and_not(other.1));
        add(self, other: Self) -> Self = Pair(self.0.add(other.0), self.1.add(other.1));
        east(self, files: u32) -> Self = Pair(self.0.east(files), self.1.east(files));
        west(self, files: u32) -> Self = Pair(self.0.west(files), self.1.west(files));
        any(self) -> bool = self.0.or(self.1).any();
    }

    #[inline(always)]
    fn count<const RANKS: usize>(ranks: &[Self; RANKS]) -> Self {
        let (mut first, mut second) = ([H::zero(); RANKS], [H::zero(); RANKS]);
        for rank in 0..RANKS {
            Pair(first[rank], second[rank]) = ranks[rank];
        }
        Pair(H::count(&first), H::count(&second))
    }
}

impl<H: Side> Lanes for Pair<H> {
    #[inline(always)]
    fn load(sides: [&Row<H::Word>; 2], first: usize) -> Self {
        Pair(H::load(sides[0], first), H::load(sides[1], first))
    }

    #[inline(always)]
    fn store(self, sides: &mut Sides<u16>, first: usize) {
        self.0.store(&mut sides[0], first);
        self.1.store(&mut sides[1], first);
    }

    #[inline(always)]
    fn swap_sides(self) -> Self {
        Pair(self.1, self.0)
    }
}
