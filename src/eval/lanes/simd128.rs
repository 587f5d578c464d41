//! Four positions in a 128-bit vector of WebAssembly.

use std::arch::wasm32::*;

use bytemuck::{Pod, Zeroable, must_cast};

use super::Lanes;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Simd128(v128);

impl Lanes for Simd128 {
    type Word = u16;

    lane_methods! {
        and(self, other: Simd128) -> Simd128 = Simd128(v128_and(self.0, other.0));
        or(self, other: Simd128) -> Simd128 = Simd128(v128_or(self.0, other.0));
        xor(self, other: Simd128) -> Simd128 = Simd128(v128_xor(self.0, other.0));
        and_not(self, other: Simd128) -> Simd128 = Simd128(v128_andnot(self.0, other.0));
        add(self, other: Simd128) -> Simd128 = Simd128(u16x8_add(self.0, other.0));
        east(self, files: u32) -> Simd128 = Simd128(u16x8_shl(self.0, files));
        west(self, files: u32) -> Simd128 = Simd128(u16x8_shr(self.0, files));
        any(self) -> bool = v128_any_true(self.0);
        swap_sides(self) -> Simd128 = Simd128(u16x8_shuffle::<1, 0, 3, 2, 5, 4, 7, 6>(self.0, self.0));
        splat(sides: [u16; 2]) -> Simd128 = Simd128(u32x4_splat(must_cast(sides)));
    }

    /// Counts by the byte, and joins a lane's two bytes only at the end.
    #[inline(always)]
    fn count<const RANKS: usize>(ranks: &[Simd128; RANKS]) -> Simd128 {
        let mut bytes = u8x16_splat(0);
        for rank in ranks {
            bytes = u8x16_add(bytes, u8x16_popcnt(rank.0));
        }
        Simd128(u16x8_extadd_pairwise_u8x16(bytes))
    }
}
