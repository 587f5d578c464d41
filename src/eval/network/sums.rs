//! The one operation of a layer, for each instruction set: adding two weighted inputs to a sum, in every lane.
//!
//! Sums wrap on every path, so even absurd weights give the same scores everywhere. Only `kernel` names the vector
//! types, in functions that run once their instructions have been detected.
#![allow(unsafe_code)]

use bytemuck::{Pod, Zeroable, cast};

use crate::eval::BATCH;

/// Two 16-bit numbers for each position, the first in the low half.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Pairs(pub [i32; BATCH]);

impl Pairs {
    #[inline(always)]
    pub fn of(first: &[u16; BATCH], second: &[u16; BATCH]) -> Pairs {
        let mut pairs = Pairs::zeroed();
        for (lane, pair) in pairs.0.iter_mut().enumerate() {
            *pair = i32::from(first[lane]) | i32::from(second[lane]) << 16;
        }
        pairs
    }
}

/// A 32-bit lane for each of several positions.
pub trait Sums: Pod {
    const POSITIONS: usize = size_of::<Self>() / size_of::<i32>();

    fn splat(value: i32) -> Self;
    /// Adds each half of `pairs` times the same half of `weights`.
    fn add_products(self, pairs: Self, weights: i32) -> Self;
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Plain([i32; 4]);

impl Sums for Plain {
    #[inline(always)]
    fn splat(value: i32) -> Plain {
        Plain([value; 4])
    }

    #[inline(always)]
    fn add_products(mut self, pairs: Plain, weights: i32) -> Plain {
        let (pairs, weights): ([[i16; 2]; 4], [i16; 2]) = (cast(pairs), cast(weights));
        for (sum, pair) in self.0.iter_mut().zip(pairs) {
            let products = [0, 1].map(|half| i32::from(pair[half]) * i32::from(weights[half]));
            *sum = sum.wrapping_add(products[0].wrapping_add(products[1]));
        }
        self
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use super::{Sums, cast};

    impl Sums for __m256i {
        #[inline(always)]
        fn splat(value: i32) -> __m256i {
            cast([value; 8])
        }

        #[inline(always)]
        fn add_products(self, pairs: __m256i, weights: i32) -> __m256i {
            // SAFETY: the processor has AVX2 (see above), and these intrinsics touch no memory.
            unsafe { _mm256_add_epi32(self, _mm256_madd_epi16(pairs, Self::splat(weights))) }
        }
    }

    impl Sums for __m512i {
        #[inline(always)]
        fn splat(value: i32) -> __m512i {
            cast([value; 16])
        }

        #[inline(always)]
        fn add_products(self, pairs: __m512i, weights: i32) -> __m512i {
            // SAFETY: the processor has AVX-512 VNNI (see above), and this intrinsic touches no memory.
            unsafe { _mm512_dpwssd_epi32(self, pairs, Self::splat(weights)) }
        }
    }
}
