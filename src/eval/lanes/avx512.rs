//! Sixteen positions of both sides in one 512-bit register.
//!
//! Only `kernel` names this type, in a function that runs once AVX-512 has been detected.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::must_cast;

use super::{BATCH, Bits, Lanes, Row, Sides};

#[derive(Clone, Copy)]
pub struct Avx512(__m512i);

macro_rules! avx512 {
    ($intrinsics:expr) => {
        // SAFETY: the processor has AVX-512 F, BW and BITALG (see above), and these intrinsics touch no memory.
        unsafe { $intrinsics }
    };
}

impl Bits for Avx512 {
    type Word = u16;
    const POSITIONS: usize = BATCH;

    lane_methods! {
        zero() -> Avx512 = Avx512(avx512!(_mm512_setzero_si512()));
        and(self, other: Avx512) -> Avx512 = Avx512(avx512!(_mm512_and_si512(self.0, other.0)));
        or(self, other: Avx512) -> Avx512 = Avx512(avx512!(_mm512_or_si512(self.0, other.0)));
        and_not(self, other: Avx512) -> Avx512 = Avx512(avx512!(_mm512_andnot_si512(other.0, self.0)));
        add(self, other: Avx512) -> Avx512 = Avx512(avx512!(_mm512_add_epi16(self.0, other.0)));
        east(self, files: u32) -> Avx512 = Avx512(avx512!(_mm512_sll_epi16(self.0, _mm_cvtsi32_si128(files as i32))));
        west(self, files: u32) -> Avx512 = Avx512(avx512!(_mm512_srl_epi16(self.0, _mm_cvtsi32_si128(files as i32))));
        any(self) -> bool = avx512!(_mm512_test_epi64_mask(self.0, self.0)) != 0;
    }

    #[inline(always)]
    fn count<const RANKS: usize>(ranks: &[Avx512; RANKS]) -> Avx512 {
        let mut sum = Avx512::zero();
        for rank in ranks {
            sum = sum.add(Avx512(avx512!(_mm512_popcnt_epi16(rank.0))));
        }
        sum
    }
}

impl Lanes for Avx512 {
    #[inline(always)]
    fn load(sides: [&Row<u16>; 2], _first: usize) -> Avx512 {
        Avx512(avx512!(_mm512_inserti64x4::<1>(_mm512_castsi256_si512(must_cast(*sides[0])), must_cast(*sides[1]))))
    }

    #[inline(always)]
    fn store(self, sides: &mut Sides<u16>, _first: usize) {
        *sides = must_cast(self.0);
    }

    #[inline(always)]
    fn swap_sides(self) -> Avx512 {
        Avx512(avx512!(_mm512_shuffle_i64x2::<0b01_00_11_10>(self.0, self.0)))
    }
}
