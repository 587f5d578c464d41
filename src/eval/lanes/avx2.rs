//! Eight positions in a 256-bit register.
//!
//! Only `kernel` names these types, in functions that run once AVX2 has been detected.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::{Pod, Zeroable, must_cast};

use super::{Counts, Lanes};
use crate::eval::scratch::write;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Avx2(pub(super) __m256i);

macro_rules! avx2 {
    ($intrinsics:expr) => {
        // SAFETY: the processor has AVX2 (see above), and these intrinsics touch no memory.
        unsafe { $intrinsics }
    };
}

impl Lanes for Avx2 {
    type Word = u16;

    lane_methods! {
        and(self, other: Avx2) -> Avx2 = Avx2(avx2!(_mm256_and_si256(self.0, other.0)));
        or(self, other: Avx2) -> Avx2 = Avx2(avx2!(_mm256_or_si256(self.0, other.0)));
        xor(self, other: Avx2) -> Avx2 = Avx2(avx2!(_mm256_xor_si256(self.0, other.0)));
        swap_sides(self) -> Avx2 =
            Avx2(avx2!(_mm256_or_si256(_mm256_slli_epi32::<16>(self.0), _mm256_srli_epi32::<16>(self.0))));
        splat(sides: [u16; 2]) -> Avx2 = must_cast([must_cast::<_, u32>(sides); Avx2::POSITIONS]);
        and_not(self, other: Avx2) -> Avx2 = Avx2(avx2!(_mm256_andnot_si256(other.0, self.0)));
        add(self, other: Avx2) -> Avx2 = Avx2(avx2!(_mm256_add_epi16(self.0, other.0)));
        east(self, files: u32) -> Avx2 = Avx2(avx2!(_mm256_sll_epi16(self.0, _mm_cvtsi32_si128(files as i32))));
        west(self, files: u32) -> Avx2 = Avx2(avx2!(_mm256_srl_epi16(self.0, _mm_cvtsi32_si128(files as i32))));
        any(self) -> bool = avx2!(_mm256_testz_si256(self.0, self.0)) == 0;
    }

    /// A full adder turns three ranks into two for less than it costs to count one. So ranks are added in pairs to the
    /// bits that are worth one, and the carries likewise to those worth two.
    #[inline(always)]
    fn count<const RANKS: usize>(ranks: &[Avx2; RANKS]) -> Avx2 {
        let (mut ones, mut twos, mut bytes) = (ranks[0], Avx2::zeroed(), Avx2::zeroed());
        let mut carry = Avx2::zeroed();
        for pair in 0..(RANKS - 1) / 2 {
            let earlier = carry;
            (ones, carry) = ones.add_bits(ranks[2 * pair + 1], ranks[2 * pair + 2]);
            if pair == 0 {
                twos = carry;
            } else if pair % 2 == 0 {
                let fours;
                (twos, fours) = twos.add_bits(earlier, carry);
                bytes = bytes.add(fours.count_bytes::<4>());
            } else if pair + 1 == (RANKS - 1) / 2 {
                bytes = bytes.add(carry.count_bytes::<2>());
            }
        }
        if RANKS.is_multiple_of(2) {
            bytes = bytes.add(ranks[RANKS - 1].count_bytes::<1>());
        }
        bytes = bytes.add(ones.count_bytes::<1>()).add(twos.count_bytes::<2>());
        Avx2(avx2!(_mm256_maddubs_epi16(bytes.0, _mm256_set1_epi8(1))))
    }
}

impl Avx2 {
    /// The number of bits in each byte, times `WORTH`. A byte shuffle looks up each nibble.
    #[inline(always)]
    fn count_bytes<const WORTH: i16>(self) -> Avx2 {
        let bits_in_nibble: __m256i = must_cast([[0u8, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4]; 2]);
        let table = avx2!(_mm256_mullo_epi16(bits_in_nibble, _mm256_set1_epi16(WORTH)));
        let low_nibbles = Avx2(must_cast([0x0fu8; 32]));
        let (low, high) = (self.and(low_nibbles), self.west(4).and(low_nibbles));
        Avx2(avx2!(_mm256_add_epi8(_mm256_shuffle_epi8(table, low.0), _mm256_shuffle_epi8(table, high.0))))
    }
}

/// Four positions with 32 bits for a rank, for the largest boards.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct WideAvx2(Avx2);

impl Lanes for WideAvx2 {
    type Word = u32;

    lane_methods! {
        and(self, other: Self) -> Self = Self(self.0.and(other.0));
        or(self, other: Self) -> Self = Self(self.0.or(other.0));
        xor(self, other: Self) -> Self = Self(self.0.xor(other.0));
        and_not(self, other: Self) -> Self = Self(self.0.and_not(other.0));
        any(self) -> bool = self.0.any();
        add(self, other: Self) -> Self = must_cast(avx2!(_mm256_add_epi32(self.0.0, other.0.0)));
        east(self, files: u32) -> Self = must_cast(avx2!(_mm256_sll_epi32(self.0.0, _mm_cvtsi32_si128(files as i32))));
        west(self, files: u32) -> Self = must_cast(avx2!(_mm256_srl_epi32(self.0.0, _mm_cvtsi32_si128(files as i32))));
        swap_sides(self) -> Self = must_cast(avx2!(_mm256_shuffle_epi32::<0b10_11_00_01>(self.0.0)));
        splat(sides: [u32; 2]) -> Self = must_cast([must_cast::<_, u64>(sides); Self::POSITIONS]);
    }

    #[inline(always)]
    fn count<const RANKS: usize>(ranks: &[Self; RANKS]) -> Self {
        let mut halves = [Avx2::zeroed(); RANKS];
        for rank in 0..RANKS {
            halves[rank] = ranks[rank].0;
        }
        must_cast(avx2!(_mm256_madd_epi16(Avx2::count(&halves).0, _mm256_set1_epi16(1))))
    }

    #[inline(always)]
    fn store(self, counts: &mut Counts, first: usize) {
        let [low, high]: [__m128i; 2] = must_cast(self);
        write(avx2!(_mm_packus_epi32(low, high)), counts, first);
    }
}
