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
#[cfg(target_feature = "simd128")]
mod simd128;

#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
pub use neon::Neon;
pub use packed::Packed;
#[cfg(target_feature = "simd128")]
pub use simd128::Simd128;
#[cfg(target_arch = "x86_64")]
pub use {avx2::Avx2, avx2::WideAvx2, avx512::Avx512, avx512::HalfAvx512};

use bytemuck::Pod;

use super::BATCH;
use super::scratch::{read, write};

/// For each position of a batch, a value for the [`REPLIER`] and one for the [`MOVER`].
pub type Row<W> = [[W; 2]; BATCH];

/// The side that is to move after the moves of a batch.
pub const REPLIER: usize = 0;
/// The side that made the moves of a batch.
pub const MOVER: usize = 1;

/// A number of squares for each position and side.
pub type Counts = Row<u16>;

/// The squares of a rank as bits, with the a-file lowest and at least one spare bit on top.
pub trait Word: Pod + Into<u32> {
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
///
/// The two sides of a position are neighbours, so each formula is written from one side's view and serves both.
pub trait Lanes: Pod {
    type Word: Word;
    /// How many positions one value covers.
    const POSITIONS: usize = size_of::<Self>() / size_of::<[Self::Word; 2]>();

    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn and_not(self, other: Self) -> Self;
    /// No lane may overflow.
    fn add(self, other: Self) -> Self;
    fn east(self, files: u32) -> Self;
    fn west(self, files: u32) -> Self;
    fn any(self) -> bool;
    /// Gives each side its opponent's lanes.
    fn swap_sides(self) -> Self;
    /// The number of bits in each lane, over all of `ranks`.
    fn count<const RANKS: usize>(ranks: &[Self; RANKS]) -> Self;
    /// The same two words for every position.
    fn splat(sides: [Self::Word; 2]) -> Self;

    /// A full adder: the low and the high bit of the sum of three.
    #[inline(always)]
    fn add_bits(self, second: Self, third: Self) -> (Self, Self) {
        let either = self.xor(second);
        (either.xor(third), self.and(second).or(either.and(third)))
    }

    /// Reads the positions from `first` on.
    #[inline(always)]
    fn load(row: &Row<Self::Word>, first: usize) -> Self {
        read(row, first)
    }

    #[inline(always)]
    fn store_words(self, row: &mut Row<Self::Word>, first: usize) {
        write(self, row, first);
    }

    #[inline(always)]
    fn store(self, counts: &mut Counts, first: usize) {
        write(self, counts, first);
    }
}
