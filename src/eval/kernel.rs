//! The evaluation, compiled once for each instruction set and chosen once for each batch.
#![allow(unsafe_code)]

use bytemuck::Zeroable;

use super::batch::Batch;
use super::features::Features;
use super::lanes::{Lanes, Packed, Pair};
use super::network::sums::{Plain, Sums};
use super::network::{Inputs, Network, Outputs};
use super::{BATCH, classic};
use crate::game::{Board, Move, Narrow, SquareSet, Wide};
use crate::sys::Simd;

/// Something to work out from a batch. Each kind is compiled into a kernel of its own.
pub trait Work {
    type Output;

    fn run<V: Lanes, M: Sums, const SIDE: usize>(self, batch: &Batch<V::Word, SIDE>, positions: usize) -> Self::Output;
}

pub struct Classic;

impl Work for Classic {
    type Output = [i32; BATCH];

    #[inline(always)]
    fn run<V: Lanes, M: Sums, const SIDE: usize>(self, batch: &Batch<V::Word, SIDE>, positions: usize) -> [i32; BATCH] {
        let mut features = Features::zeroed();
        features.measure::<V, SIDE>(batch, positions);
        classic::score(&features)
    }
}

impl Work for &Network {
    type Output = Outputs;

    #[inline(always)]
    fn run<V: Lanes, M: Sums, const SIDE: usize>(self, batch: &Batch<V::Word, SIDE>, positions: usize) -> Outputs {
        let mut inputs = Inputs::blank();
        inputs.measure::<V, SIDE>(batch, positions);
        Network::run::<M>(self, &inputs, positions)
    }
}

impl Work for &mut Inputs {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes, M: Sums, const SIDE: usize>(self, batch: &Batch<V::Word, SIDE>, positions: usize) {
        self.measure::<V, SIDE>(batch, positions);
    }
}

#[inline]
pub fn run<W: Work, S: SquareSet>(simd: Simd, work: W, board: &Board<S>, moves: &[Move]) -> W::Output {
    if S::SIDE > Narrow::SIDE {
        return run_with::<Pair<Packed<u32>>, Plain, { Wide::SIDE }, W, S>(work, board, moves);
    }
    match simd.instruction_set() {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: a `Simd` of this instruction set exists only once these features have been detected.
        crate::sys::InstructionSet::Avx512 => unsafe { run_avx512(work, board, moves) },
        #[cfg(target_arch = "x86_64")]
        // SAFETY: as above.
        crate::sys::InstructionSet::Avx2 => unsafe { run_avx2(work, board, moves) },
        #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
        crate::sys::InstructionSet::Neon => run_neon(work, board, moves),
        _ => run_scalar(work, board, moves),
    }
}

#[inline(never)]
fn run_scalar<W: Work, S: SquareSet>(work: W, board: &Board<S>, moves: &[Move]) -> W::Output {
    run_with::<Pair<Packed<u16>>, Plain, { Narrow::SIDE }, W, S>(work, board, moves)
}

#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
#[inline(never)]
fn run_neon<W: Work, S: SquareSet>(work: W, board: &Board<S>, moves: &[Move]) -> W::Output {
    run_with::<Pair<super::lanes::Neon>, Plain, { Narrow::SIDE }, W, S>(work, board, moves)
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn run_avx2<W: Work, S: SquareSet>(work: W, board: &Board<S>, moves: &[Move]) -> W::Output {
    run_with::<Pair<super::lanes::Avx2>, std::arch::x86_64::__m256i, { Narrow::SIDE }, W, S>(work, board, moves)
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512bw,avx512vl,avx512bitalg,avx512vnni")]
fn run_avx512<W: Work, S: SquareSet>(work: W, board: &Board<S>, moves: &[Move]) -> W::Output {
    run_with::<super::lanes::Avx512, std::arch::x86_64::__m512i, { Narrow::SIDE }, W, S>(work, board, moves)
}

#[inline(always)]
fn run_with<V: Lanes, M: Sums, const SIDE: usize, W: Work, S: SquareSet>(
    work: W,
    board: &Board<S>,
    moves: &[Move],
) -> W::Output {
    let mut batch = Batch::<V::Word, SIDE>::blank();
    batch.fill(board, moves);
    work.run::<V, M, SIDE>(&batch, moves.len())
}
