//! Fully connected layers, run on a batch with one position to a lane.

use bytemuck::{Zeroable, cast, cast_slice, cast_slice_mut};

use super::inputs::{Inputs, ROWS};
use super::sums::{Pairs, Sums};
use crate::eval::BATCH;

/// So many units are summed at once, each in a register.
pub const BLOCK: usize = 8;
/// The widest hidden layer.
pub const MAX_UNITS: usize = 96;
const _: () = assert!(MAX_UNITS <= 2 * ROWS && MAX_UNITS.is_multiple_of(BLOCK));

/// A hidden unit's output runs from 0 to this.
const MAX_ACTIVATION: i32 = 8191;

/// The last layer's units, for each position.
pub type Outputs = [Pairs; BLOCK];

#[derive(Debug, PartialEq, Eq)]
struct Block {
    biases: [i32; BLOCK],
    /// For each pair of inputs, each unit's pair of weights.
    weights: Vec<[i32; BLOCK]>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Layer {
    blocks: Vec<Block>,
    /// The sums are divided by two to this power.
    shift: u32,
}

impl Layer {
    /// Each unit is its bias and its weights. Blocks and pairs are filled up with zeros.
    pub fn new(units: &[(i32, Vec<i16>)], shift: u32) -> Layer {
        let used = |(_, weights): &(i32, Vec<i16>)| weights.iter().rposition(|&weight| weight != 0);
        let pairs = units.iter().filter_map(used).max().map_or(0, |last| last / 2 + 1);
        let block = |units: &[(i32, Vec<i16>)]| {
            let weight = |unit: usize, input: usize| units.get(unit).and_then(|unit| unit.1.get(input).copied());
            let pair = |unit, pair: usize| cast([0, 1].map(|half| weight(unit, 2 * pair + half).unwrap_or(0)));
            Block {
                biases: std::array::from_fn(|unit| units.get(unit).map_or(0, |unit| unit.0)),
                weights: (0..pairs).map(|index| std::array::from_fn(|unit| pair(unit, index))).collect(),
            }
        };
        Layer { blocks: units.chunks(BLOCK).map(block).collect(), shift }
    }
}

impl Block {
    #[inline(always)]
    fn sum<V: Sums>(&self, inputs: &[Pairs], positions: usize, outputs: &mut Outputs) {
        for part in 0..BATCH / V::POSITIONS {
            if part * V::POSITIONS >= positions {
                break;
            }
            let mut sums = [V::zeroed(); BLOCK];
            for (sum, &bias) in sums.iter_mut().zip(&self.biases) {
                *sum = V::splat(bias);
            }
            for (pairs, weights) in inputs.iter().zip(&self.weights) {
                let pairs: V = cast_slice(std::slice::from_ref(pairs))[part];
                for unit in 0..BLOCK {
                    sums[unit] = sums[unit].add_products(pairs, weights[unit]);
                }
            }
            for (output, sum) in outputs.iter_mut().zip(sums) {
                cast_slice_mut(std::slice::from_mut(output))[part] = sum;
            }
        }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct Network {
    pub(super) hidden: Vec<Layer>,
    /// One block.
    pub(super) output: Layer,
}

impl Network {
    /// The inputs are written over.
    #[inline(always)]
    pub fn run<V: Sums>(&self, inputs: &mut Inputs, positions: usize) -> Outputs {
        let (mut spare, mut sums) = ([Pairs::zeroed(); MAX_UNITS / 2], Outputs::zeroed());
        let (mut below, mut above) = (&mut inputs.0[..], &mut spare[..]);
        for layer in &self.hidden {
            for (block, rows) in layer.blocks.iter().zip(above.as_chunks_mut::<{ BLOCK / 2 }>().0) {
                block.sum::<V>(below, positions, &mut sums);
                for (row, [first, second]) in rows.iter_mut().zip(sums.as_chunks::<2>().0) {
                    for lane in 0..BATCH {
                        row.0[lane] =
                            activate(first.0[lane], layer.shift) | activate(second.0[lane], layer.shift) << 16;
                    }
                }
            }
            (below, above) = (above, below);
        }
        self.output.blocks[0].sum::<V>(below, positions, &mut sums);
        for sum in cast_slice_mut::<_, i32>(&mut sums) {
            *sum >>= self.output.shift;
        }
        sums
    }
}

#[inline(always)]
fn activate(sum: i32, shift: u32) -> i32 {
    (sum >> shift).clamp(0, MAX_ACTIVATION)
}
