//! The arithmetic of a network, for each instruction set. Left to the auto-vectoriser, it is several times slower.
//!
//! Sums wrap or saturate alike on every path, so even absurd weights give the same scores everywhere. Only `kernel`
//! names the x86 types, in functions that run once their instructions have been detected.
#![allow(unsafe_code)]

use bytemuck::{Pod, must_cast};
use wide::{i16x8, i32x4, u16x8};

use super::lanes::Counts;
use super::scratch::{read, write};

/// A 32-bit lane for each of several positions. It holds one number, or two 16-bit *halves*, or four bytes.
pub trait Vector: Pod {
    const POSITIONS: usize = size_of::<Self>() / size_of::<i32>();

    fn splat(value: i32) -> Self;
    fn add(self, other: Self) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn shift_left(self, bits: u32) -> Self;
    fn shift_right(self, bits: u32) -> Self;
    fn clamp(self, low: Self, high: Self) -> Self;
    /// Adds each half of `pairs` times the same half of `weights`.
    fn add_products(self, pairs: Self, weights: i32) -> Self;

    fn add_halves(self, other: Self) -> Self;
    /// The halves are signed.
    fn max_halves(self, other: Self) -> Self;
    /// Here and below, the halves are unsigned.
    fn min_halves(self, other: Self) -> Self;
    fn saturating_add_halves(self, other: Self) -> Self;
    fn saturating_sub_halves(self, other: Self) -> Self;
    /// The low 16 bits of each product.
    fn multiply_halves(self, other: Self) -> Self;
    /// The high 16 bits of each product.
    fn scale_halves(self, other: Self) -> Self;
    /// In each half, its two unsigned bytes times the signed ones of `weights`, summed with saturation.
    fn byte_products(self, weights: Self) -> Self;

    #[inline(always)]
    fn swap_halves(self) -> Self {
        self.shift_left(16).or(self.shift_right(16).and(Self::splat(0xffff)))
    }

    #[inline(always)]
    fn difference_of_halves(self, other: Self) -> Self {
        self.saturating_sub_halves(other).or(other.saturating_sub_halves(self))
    }

    /// Reads the positions from `first` on.
    #[inline(always)]
    fn load(counts: &Counts, first: usize) -> Self {
        read(counts, first)
    }

    #[inline(always)]
    fn store<T: Pod>(self, row: &mut [T], first: usize) {
        write(self, row, first);
    }
}

/// What every processor of the target has: SSE2, NEON, WebAssembly's SIMD, or plain integers.
pub type Plain = i32x4;

#[inline(always)]
fn signed(vector: Plain) -> i16x8 {
    must_cast(vector)
}

#[inline(always)]
fn unsigned(vector: Plain) -> u16x8 {
    must_cast(vector)
}

impl Vector for Plain {
    lane_methods! {
        splat(value: i32) -> Plain = must_cast([value; 4]);
        add(self, other: Plain) -> Plain = self + other;
        and(self, other: Plain) -> Plain = self & other;
        or(self, other: Plain) -> Plain = self | other;
        shift_left(self, bits: u32) -> Plain = self << bits;
        shift_right(self, bits: u32) -> Plain = self >> bits;
        clamp(self, low: Plain, high: Plain) -> Plain = self.max(low).min(high);
        add_products(self, pairs: Plain, weights: i32) -> Plain = self + signed(pairs).dot(must_cast([weights; 4]));
        add_halves(self, other: Plain) -> Plain = must_cast(signed(self) + signed(other));
        max_halves(self, other: Plain) -> Plain = must_cast(signed(self).max(signed(other)));
        min_halves(self, other: Plain) -> Plain = must_cast(unsigned(self).min(unsigned(other)));
        saturating_add_halves(self, other: Plain) -> Plain = must_cast(unsigned(self).saturating_add(unsigned(other)));
        saturating_sub_halves(self, other: Plain) -> Plain = must_cast(unsigned(self).saturating_sub(unsigned(other)));
        multiply_halves(self, other: Plain) -> Plain = must_cast(signed(self) * signed(other));
        scale_halves(self, other: Plain) -> Plain = must_cast(unsigned(self).mul_keep_high(unsigned(other)));
    }

    #[inline(always)]
    fn byte_products(self, weights: Plain) -> Plain {
        let (low, high) = (signed(self & Plain::splat(0x00ff_00ff)), must_cast::<_, i16x8>(unsigned(self) >> 8u32));
        must_cast((low * (signed(weights) << 8u32 >> 8u32)).saturating_add(high * (signed(weights) >> 8u32)))
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use bytemuck::must_cast;

    use super::Vector;

    macro_rules! detected {
        ($intrinsics:expr) => {
            // SAFETY: the processor has these instructions (see above), and they touch no memory.
            unsafe { $intrinsics }
        };
    }

    macro_rules! vector {
        ($vector:ty: $left:ident $right:ident $max:ident $min:ident, $($name:ident = $intrinsic:ident)*, $($rest:tt)*) => {
            impl Vector for $vector {
                lane_methods! {
                    splat(value: i32) -> Self = must_cast([value; Self::POSITIONS]);
                    shift_left(self, bits: u32) -> Self = detected!($left(self, Self::splat(bits as i32)));
                    shift_right(self, bits: u32) -> Self = detected!($right(self, Self::splat(bits as i32)));
                    clamp(self, low: Self, high: Self) -> Self = detected!($min($max(self, low), high));
                    $($name(self, other: Self) -> Self = detected!($intrinsic(self, other));)*
                    $($rest)*
                }
            }
        };
    }

    vector! {
        __m256i: _mm256_sllv_epi32 _mm256_srav_epi32 _mm256_max_epi32 _mm256_min_epi32,
        add = _mm256_add_epi32
        and = _mm256_and_si256
        or = _mm256_or_si256
        add_halves = _mm256_add_epi16
        max_halves = _mm256_max_epi16
        min_halves = _mm256_min_epu16
        saturating_add_halves = _mm256_adds_epu16
        saturating_sub_halves = _mm256_subs_epu16
        multiply_halves = _mm256_mullo_epi16
        scale_halves = _mm256_mulhi_epu16
        byte_products = _mm256_maddubs_epi16,
        add_products(self, pairs: Self, weights: i32) -> Self =
            self.add(detected!(_mm256_madd_epi16(pairs, Self::splat(weights))));
    }

    vector! {
        __m512i: _mm512_sllv_epi32 _mm512_srav_epi32 _mm512_max_epi32 _mm512_min_epi32,
        add = _mm512_add_epi32
        and = _mm512_and_si512
        or = _mm512_or_si512
        add_halves = _mm512_add_epi16
        max_halves = _mm512_max_epi16
        min_halves = _mm512_min_epu16
        saturating_add_halves = _mm512_adds_epu16
        saturating_sub_halves = _mm512_subs_epu16
        multiply_halves = _mm512_mullo_epi16
        scale_halves = _mm512_mulhi_epu16
        byte_products = _mm512_maddubs_epi16,
        add_products(self, pairs: Self, weights: i32) -> Self =
            detected!(_mm512_dpwssd_epi32(self, pairs, Self::splat(weights)));
    }
}
