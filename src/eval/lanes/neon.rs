//! Four positions in a 128-bit register.
#![allow(unsafe_code)]

use std::arch::aarch64::*;

use bytemuck::{Pod, Zeroable, must_cast};

use super::Lanes;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Neon(uint16x8_t);

macro_rules! neon {
    ($intrinsics:expr) => {
        // SAFETY: this module is built only for targets that have NEON, and these intrinsics touch no memory.
        unsafe { $intrinsics }
    };
}

impl Lanes for Neon {
    type Word = u16;

    lane_methods! {
        and(self, other: Neon) -> Neon = Neon(neon!(vandq_u16(self.0, other.0)));
        or(self, other: Neon) -> Neon = Neon(neon!(vorrq_u16(self.0, other.0)));
        xor(self, other: Neon) -> Neon = Neon(neon!(veorq_u16(self.0, other.0)));
        swap_sides(self) -> Neon =
            Neon(neon!(vrev32q_u16(self.0)));
        splat(sides: [u16; 2]) -> Neon = must_cast([must_cast::<_, u32>(sides); Neon::POSITIONS]);
        and_not(self, other: Neon) -> Neon = Neon(neon!(vbicq_u16(self.0, other.0)));
        add(self, other: Neon) -> Neon = Neon(neon!(vaddq_u16(self.0, other.0)));
        east(self, files: u32) -> Neon = Neon(neon!(vshlq_u16(self.0, vdupq_n_s16(files as i16))));
        west(self, files: u32) -> Neon = Neon(neon!(vshlq_u16(self.0, vdupq_n_s16(-(files as i16)))));
        any(self) -> bool = neon!(vmaxvq_u32(vreinterpretq_u32_u16(self.0))) != 0;
    }

    /// Counts by the byte, and joins a lane's two bytes only at the end.
    #[inline(always)]
    fn count<const RANKS: usize>(ranks: &[Neon; RANKS]) -> Neon {
        let mut bytes = neon!(vdupq_n_u8(0));
        for rank in ranks {
            bytes = neon!(vaddq_u8(bytes, vcntq_u8(vreinterpretq_u8_u16(rank.0))));
        }
        Neon(neon!(vpaddlq_u8(bytes)))
    }
}
