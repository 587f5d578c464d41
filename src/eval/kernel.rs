//! The evaluation, compiled once for each instruction set and chosen once for each batch.
#![allow(unsafe_code)]

use super::batch::Batch;
use super::features::Features;
use super::lanes::{Lanes, Packed, Pair};
use super::{BATCH, classic};
use crate::cpu::Simd;
use crate::game::{Board, Move, Narrow, SquareSet, Wide};

#[inline]
pub fn rate<S: SquareSet>(simd: Simd, board: &Board<S>, moves: &[Move]) -> [i32; BATCH] {
    if S::SIDE > Narrow::SIDE {
        return rate_with::<Pair<Packed<u32>>, { Wide::SIDE }, S>(board, moves);
    }
    match simd.level() {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: a `Simd` of this level exists only once these features have been detected.
        crate::cpu::Level::Avx512 => unsafe { rate_avx512(board, moves) },
        #[cfg(target_arch = "x86_64")]
        // SAFETY: as above.
        crate::cpu::Level::Avx2 => unsafe { rate_avx2(board, moves) },
        _ => rate_scalar(board, moves),
    }
}

#[inline(never)]
fn rate_scalar<S: SquareSet>(board: &Board<S>, moves: &[Move]) -> [i32; BATCH] {
    rate_with::<Pair<Packed<u16>>, { Narrow::SIDE }, S>(board, moves)
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn rate_avx2<S: SquareSet>(board: &Board<S>, moves: &[Move]) -> [i32; BATCH] {
    rate_with::<Pair<super::lanes::Avx2>, { Narrow::SIDE }, S>(board, moves)
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512bw,avx512vl,avx512bitalg")]
fn rate_avx512<S: SquareSet>(board: &Board<S>, moves: &[Move]) -> [i32; BATCH] {
    rate_with::<super::lanes::Avx512, { Narrow::SIDE }, S>(board, moves)
}

#[inline(always)]
fn rate_with<V: Lanes, const SIDE: usize, S: SquareSet>(board: &Board<S>, moves: &[Move]) -> [i32; BATCH] {
    let mut batch = Batch::<V::Word, SIDE>::blank();
    batch.fill(board, moves);
    let mut features = Features::default();
    features.measure::<V, SIDE>(&batch, moves.len());
    classic::score(&features)
}
