//! Sixteen positions in one 512-bit register.
//!
//! Only `kernel` names these types, in functions that run once AVX-512 has been detected.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::{Pod, Zeroable, must_cast};

use super::{Avx2, Lanes};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Avx512(__m512i);

macro_rules! avx512 {
    ($intrinsics:expr) => {
        // SAFETY: the processor has AVX-512 F, BW, VL and BITALG (see above), and these intrinsics touch no memory.
        unsafe { $intrinsics }
    };
}

impl Lanes for Avx512 {
    type Word = u16;

    lane_methods! {
        and(self, other: Avx512) -> Avx512 = Avx512(avx512!(_mm512_and_si512(self.0, other.0)));
        or(self, other: Avx512) -> Avx512 = Avx512(avx512!(_mm512_or_si512(self.0, other.0)));
        xor(self, other: Avx512) -> Avx512 = Avx512(avx512!(_mm512_xor_si512(self.0, other.0)));
        swap_sides(self) -> Avx512 =
            Avx512(avx512!(_mm512_rol_epi32::<16>(self.0)));
        splat(sides: [u16; 2]) -> Avx512 = must_cast([must_cast::<_, u32>(sides); Avx512::POSITIONS]);
        and_not(self, other: Avx512) -> Avx512 = Avx512(avx512!(_mm512_andnot_si512(other.0, self.0)));
        add(self, other: Avx512) -> Avx512 = Avx512(avx512!(_mm512_add_epi16(self.0, other.0)));
        east(self, files: u32) -> Avx512 = Avx512(avx512!(_mm512_sll_epi16(self.0, _mm_cvtsi32_si128(files as i32))));
        west(self, files: u32) -> Avx512 = Avx512(avx512!(_mm512_srl_epi16(self.0, _mm_cvtsi32_si128(files as i32))));
        any(self) -> bool = avx512!(_mm512_test_epi64_mask(self.0, self.0)) != 0;
    }

    #[inline(always)]
    fn count<const RANKS: usize>(ranks: &[Avx512; RANKS]) -> Avx512 {
        let mut sum = Avx512::zeroed();
        for rank in ranks {
            sum = sum.add(Avx512(avx512!(_mm512_popcnt_epi16(rank.0))));
        }
        sum
    }
}

/// Eight positions, for a batch that is at most half full. The compiler fuses the logic of [`Avx2`] by itself.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct HalfAvx512(Avx2);

impl Lanes for HalfAvx512 {
    type Word = u16;

    lane_methods! {
        and(self, other: Self) -> Self = Self(self.0.and(other.0));
        or(self, other: Self) -> Self = Self(self.0.or(other.0));
        xor(self, other: Self) -> Self = Self(self.0.xor(other.0));
        and_not(self, other: Self) -> Self = Self(self.0.and_not(other.0));
        add(self, other: Self) -> Self = Self(self.0.add(other.0));
        east(self, files: u32) -> Self = Self(self.0.east(files));
        west(self, files: u32) -> Self = Self(self.0.west(files));
        any(self) -> bool = self.0.any();
        swap_sides(self) -> Self = Self(self.0.swap_sides());
        splat(sides: [u16; 2]) -> Self = Self(Avx2::splat(sides));
    }

    #[inline(always)]
    fn count<const RANKS: usize>(ranks: &[Self; RANKS]) -> Self {
        let mut sum = Avx2::zeroed();
        for rank in ranks {
            sum = sum.add(Avx2(avx512!(_mm256_popcnt_epi16(rank.0.0))));
        }
        Self(sum)
    }
}
