//! Sixteen positions of one side in a 256-bit register.
//!
//! Only `kernel` names this type, in a function that runs once AVX2 has been detected.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::must_cast;

use super::{BATCH, Bits, Row, Side};

#[derive(Clone, Copy)]
pub struct Avx2(__m256i);

macro_rules! avx2 {
    ($intrinsics:expr) => {
        // SAFETY: the processor has AVX2 (see above), and these intrinsics touch no memory.
        unsafe { $intrinsics }
    };
}

impl Bits for Avx2 {
    type Word = u16;
    const POSITIONS: usize = BATCH;

    lane_methods! {
        zero() -> Avx2 = Avx2(avx2!(_mm256_setzero_si256()));
        and(self, other: Avx2) -> Avx2 = Avx2(avx2!(_mm256_and_si256(self.0, other.0)));
        or(self, other: Avx2) -> Avx2 = Avx2(avx2!(_mm256_or_si256(self.0, other.0)));
        and_not(self, other: Avx2) -> Avx2 = Avx2(avx2!(_mm256_andnot_si256(other.0, self.0)));
        add(self, other: Avx2) -> Avx2 = Avx2(avx2!(_mm256_add_epi16(self.0, other.0)));
        east(self, files: u32) -> Avx2 = Avx2(avx2!(_mm256_sll_epi16(self.0, _mm_cvtsi32_si128(files as i32))));
        west(self, files: u32) -> Avx2 = Avx2(avx2!(_mm256_srl_epi16(self.0, _mm_cvtsi32_si128(files as i32))));
        any(self) -> bool = avx2!(_mm256_testz_si256(self.0, self.0)) == 0;
    }

    /// Looks each nibble up with a byte shuffle, and joins a lane's two bytes only at the end.
    #[inline(always)]
    fn count<const RANKS: usize>(ranks: &[Avx2; RANKS]) -> Avx2 {
        let bits_in_nibble: __m256i = must_cast([[0u8, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4]; 2]);
        let low_nibbles = Avx2(must_cast([0x0fu8; 32]));
        let mut bytes = Avx2::zero();
        for rank in ranks {
            for nibbles in [rank.and(low_nibbles), rank.west(4).and(low_nibbles)] {
                bytes = bytes.add(Avx2(avx2!(_mm256_shuffle_epi8(bits_in_nibble, nibbles.0))));
            }
        }
        Avx2(avx2!(_mm256_maddubs_epi16(bytes.0, _mm256_set1_epi8(1))))
    }
}

impl Side for Avx2 {
    #[inline(always)]
    fn load(row: &Row<u16>, _first: usize) -> Avx2 {
        Avx2(must_cast(*row))
    }

    #[inline(always)]
    fn store(self, row: &mut Row<u16>, _first: usize) {
        *row = must_cast(self.0);
    }
}
