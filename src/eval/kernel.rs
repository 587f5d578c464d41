//! The evaluation, compiled once for each instruction set and chosen once for each batch.
#![allow(unsafe_code)]

use bytemuck::Zeroable;

use super::batch::{Batch, MEDIUM_SIDE};
use super::features::Features;
use super::inputs::{Inputs, Measured};
use super::lanes::{Lanes, Packed};
use super::network::{Network, Outputs};
use super::scratch::Scratch;
use super::vector::{Plain, Vector};
use super::{BATCH, classic};
use crate::game::{Board, Move, Narrow, SquareSet, Wide};
use crate::sys::Simd;

/// Something to work out from a batch. Each kind is compiled into a kernel of its own.
pub trait Work {
    type Output;

    fn run<V: Lanes, M: Vector, const SIDE: usize>(
        self,
        batch: &Batch<V::Word, SIDE>,
        scratch: Scratch,
    ) -> Self::Output;
}

pub struct Classic;

impl Work for Classic {
    type Output = [i32; BATCH];

    #[inline(always)]
    fn run<V: Lanes, M: Vector, const SIDE: usize>(self, batch: &Batch<V::Word, SIDE>, _: Scratch) -> [i32; BATCH] {
        let mut features = Features::zeroed();
        features.measure::<V, SIDE>(batch);
        classic::score(&features)
    }
}

/// Measures inputs, and runs the network if there is one. The trainer's rows come from the very code that plays.
pub struct Measure<'a> {
    pub inputs: &'a Inputs,
    pub network: Option<&'a Network>,
    pub copy: Option<&'a mut Vec<Vec<u16>>>,
}

impl<'a> From<&'a Network> for Measure<'a> {
    fn from(network: &'a Network) -> Self {
        Measure { inputs: network.inputs(), network: Some(network), copy: None }
    }
}

impl Work for Measure<'_> {
    type Output = Outputs;

    #[inline(always)]
    fn run<V: Lanes, M: Vector, const SIDE: usize>(
        self,
        batch: &Batch<V::Word, SIDE>,
        mut scratch: Scratch,
    ) -> Outputs {
        let measured: &mut Measured = scratch.take();
        self.inputs.measure::<V, M, SIDE>(batch, scratch.borrow().take(), measured);
        if let Some(copy) = self.copy {
            copy.extend((0..batch.positions).map(|lane| self.inputs.of_position(measured, lane)));
        }
        match self.network {
            Some(network) => network.run::<M>(measured, scratch.take(), batch.positions),
            None => [[0; BATCH]; 3],
        }
    }
}

/// No square of the board may be beyond `side` files or ranks.
#[inline]
pub fn run<W: Work, S: SquareSet>(simd: Simd, work: W, side: usize, board: &Board<S>, moves: &[Move]) -> W::Output {
    Scratch::with(|scratch| {
        let job = Job { work, board, moves, scratch };
        if const { S::SIDE <= Narrow::SIDE } {
            job.dispatch::<{ Narrow::SIDE }>(simd)
        } else if side <= MEDIUM_SIDE {
            job.dispatch::<MEDIUM_SIDE>(simd)
        } else {
            job.dispatch_wide(simd)
        }
    })
}

struct Job<'a, W, S> {
    work: W,
    board: &'a Board<S>,
    moves: &'a [Move],
    scratch: Scratch<'a>,
}

impl<W: Work, S: SquareSet> Job<'_, W, S> {
    #[inline(always)]
    fn dispatch<const SIDE: usize>(self, simd: Simd) -> W::Output {
        match simd.instruction_set() {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: a `Simd` of this instruction set exists only once these features have been detected.
            crate::sys::InstructionSet::Avx512 => unsafe {
                if self.moves.len() <= BATCH / 2 { self.run_half_avx512::<SIDE>() } else { self.run_avx512::<SIDE>() }
            },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: as above.
            crate::sys::InstructionSet::Avx2 => unsafe { self.run_avx2::<SIDE>() },
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            crate::sys::InstructionSet::Neon => self.run_neon::<SIDE>(),
            #[cfg(target_feature = "simd128")]
            crate::sys::InstructionSet::Simd128 => self.run_simd128::<SIDE>(),
            _ => self.run_scalar::<SIDE>(),
        }
    }

    #[inline(always)]
    fn dispatch_wide(self, simd: Simd) -> W::Output {
        match simd.instruction_set() {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: as above.
            crate::sys::InstructionSet::Avx2 | crate::sys::InstructionSet::Avx512 => unsafe { self.run_wide_avx2() },
            _ => self.run_wide_scalar(),
        }
    }

    #[inline(never)]
    fn run_wide_scalar(self) -> W::Output {
        self.run::<Packed<u32>, Plain, { Wide::SIDE }>()
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    fn run_wide_avx2(self) -> W::Output {
        self.run::<super::lanes::WideAvx2, std::arch::x86_64::__m256i, { Wide::SIDE }>()
    }

    #[inline(never)]
    fn run_scalar<const SIDE: usize>(self) -> W::Output {
        self.run::<Packed<u16>, Plain, SIDE>()
    }

    #[cfg(target_feature = "simd128")]
    #[inline(never)]
    fn run_simd128<const SIDE: usize>(self) -> W::Output {
        self.run::<super::lanes::Simd128, Plain, SIDE>()
    }

    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    #[inline(never)]
    fn run_neon<const SIDE: usize>(self) -> W::Output {
        self.run::<super::lanes::Neon, Plain, SIDE>()
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    fn run_avx2<const SIDE: usize>(self) -> W::Output {
        self.run::<super::lanes::Avx2, std::arch::x86_64::__m256i, SIDE>()
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512bw,avx512vl,avx512bitalg,avx512vnni")]
    fn run_half_avx512<const SIDE: usize>(self) -> W::Output {
        self.run::<super::lanes::HalfAvx512, std::arch::x86_64::__m256i, SIDE>()
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512bw,avx512vl,avx512bitalg,avx512vnni")]
    fn run_avx512<const SIDE: usize>(self) -> W::Output {
        self.run::<super::lanes::Avx512, std::arch::x86_64::__m512i, SIDE>()
    }

    #[inline(always)]
    fn run<V: Lanes, M: Vector, const SIDE: usize>(mut self) -> W::Output {
        let batch = Batch::<V::Word, SIDE>::new::<V, S>(self.scratch.take(), self.board, self.moves);
        self.work.run::<V, M, SIDE>(&batch, self.scratch)
    }
}
