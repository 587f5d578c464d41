//! The operations of a layer, for each instruction set. Left to the auto-vectoriser, they are several times slower.
//!
//! Sums wrap on every path, so even absurd weights give the same scores everywhere. Only `kernel` names the x86
//! types, in functions that run once their instructions have been detected.
#![allow(unsafe_code)]

use bytemuck::{Pod, must_cast};
use wide::{i16x8, i32x4};

/// A hidden unit's output runs from 0 to this, so that the sum over four amazons fits 16 bits.
const MAX_ACTIVATION: i32 = 8191;

/// A 32-bit lane for each of several positions. It holds a sum, or a pair of 16-bit numbers with the first below.
pub trait Sums: Pod {
    const POSITIONS: usize = size_of::<Self>() / size_of::<i32>();

    fn splat(value: i32) -> Self;
    /// Takes [`Sums::POSITIONS`] numbers.
    fn widen(numbers: &[u16]) -> Self;
    fn add(self, other: Self) -> Self;
    fn shift_left(self, bits: u32) -> Self;
    fn shift_right(self, bits: u32) -> Self;
    fn clamp(self, low: Self, high: Self) -> Self;
    /// Adds each half of `pairs` times the same half of `weights`.
    fn add_products(self, pairs: Self, weights: i32) -> Self;

    /// Counts go in as 256ths, like the units' outputs, so that one layer can weigh both equally finely.
    #[inline(always)]
    fn pair_of_counts(first: &[u16], second: &[u16]) -> Self {
        Self::widen(first).add(Self::widen(second).shift_left(16)).shift_left(8)
    }

    #[inline(always)]
    fn pair_of_outputs(first: Self, second: Self, shift: u32) -> Self {
        let (low, high) = (Self::zeroed(), Self::splat(MAX_ACTIVATION));
        first.shift_right(shift).clamp(low, high).add(second.shift_right(shift).clamp(low, high).shift_left(16))
    }
}

/// What every processor of the target has: SSE2, NEON, or plain integers.
pub type Plain = i32x4;

impl Sums for Plain {
    lane_methods! {
        splat(value: i32) -> Plain = must_cast([value; 4]);
        widen(numbers: &[u16]) -> Plain = must_cast([numbers[0], numbers[1], numbers[2], numbers[3]].map(i32::from));
        add(self, other: Plain) -> Plain = self + other;
        shift_left(self, bits: u32) -> Plain = self << bits;
        shift_right(self, bits: u32) -> Plain = self >> bits;
        clamp(self, low: Plain, high: Plain) -> Plain = self.max(low).min(high);
        add_products(self, pairs: Plain, weights: i32) -> Plain =
            self + i16x8::dot(must_cast(pairs), must_cast([weights; 4]));
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use bytemuck::must_cast;

    use super::Sums;

    macro_rules! detected {
        ($intrinsics:expr) => {
            // SAFETY: the processor has these instructions (see above), and they touch no memory.
            unsafe { $intrinsics }
        };
    }

    macro_rules! sums {
        ($vector:ty: $widen:ident $add:ident $left:ident $right:ident $max:ident $min:ident, $($products:tt)*) => {
            impl Sums for $vector {
                lane_methods! {
                    splat(value: i32) -> Self = must_cast([value; Self::POSITIONS]);
                    widen(numbers: &[u16]) -> Self =
                        detected!($widen(must_cast(*numbers.first_chunk::<{ Self::POSITIONS }>().unwrap())));
                    add(self, other: Self) -> Self = detected!($add(self, other));
                    shift_left(self, bits: u32) -> Self = detected!($left(self, Self::splat(bits as i32)));
                    shift_right(self, bits: u32) -> Self = detected!($right(self, Self::splat(bits as i32)));
                    clamp(self, low: Self, high: Self) -> Self = detected!($min($max(self, low), high));
                    $($products)*
                }
            }
        };
    }

    sums! {
        __m256i: _mm256_cvtepu16_epi32 _mm256_add_epi32 _mm256_sllv_epi32 _mm256_srav_epi32
            _mm256_max_epi32 _mm256_min_epi32,
        add_products(self, pairs: Self, weights: i32) -> Self =
            self.add(detected!(_mm256_madd_epi16(pairs, Self::splat(weights))));
    }

    sums! {
        __m512i: _mm512_cvtepu16_epi32 _mm512_add_epi32 _mm512_sllv_epi32 _mm512_srav_epi32
            _mm512_max_epi32 _mm512_min_epi32,
        add_products(self, pairs: Self, weights: i32) -> Self =
            detected!(_mm512_dpwssd_epi32(self, pairs, Self::splat(weights)));
    }
}
