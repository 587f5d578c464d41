//! Fully connected layers, run on a batch with one position to a lane.

use bytemuck::{cast_slice, must_cast};

use super::inputs::{AMAZON_ROWS, BOARD_ROWS, Inputs};
use super::sums::Sums;
use crate::eval::BATCH;
use crate::eval::batch::GROUPS;

/// This many units are summed at once, each in a register.
pub const BLOCK: usize = 8;
/// The widest layer of the trunk.
pub const MAX_UNITS: usize = 96;
/// The widest layer for an amazon.
pub const MAX_AMAZON_UNITS: usize = 32;
const TRUNK_ROWS: usize = BOARD_ROWS + MAX_AMAZON_UNITS;
const _: () = assert!(MAX_UNITS <= 2 * TRUNK_ROWS && MAX_UNITS.is_multiple_of(BLOCK));

/// The last layer's first units, for each position.
pub type Outputs = [[i32; BATCH]; 3];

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
            let pair = |unit, pair: usize| must_cast([0, 1].map(|half| weight(unit, 2 * pair + half).unwrap_or(0)));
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
    fn start<V: Sums>(&self) -> [V; BLOCK] {
        let mut sums = [V::zeroed(); BLOCK];
        for (unit, sum) in sums.iter_mut().enumerate() {
            *sum = V::splat(self.biases[unit]);
        }
        sums
    }
}

/// Adds the weighted inputs to the sums of a block.
#[inline(always)]
fn weigh<V: Sums>(mut sums: [V; BLOCK], weights: &[[i32; BLOCK]], inputs: &[V]) -> [V; BLOCK] {
    for row in 0..inputs.len().min(weights.len()) {
        for unit in 0..BLOCK {
            sums[unit] = sums[unit].add_products(inputs[row], weights[row][unit]);
        }
    }
    sums
}

/// One layer looks at each amazon in turn, with the board's counts. Its outputs are summed over a side's amazons, so
/// their order cannot matter, and go into the trunk behind the board's counts.
#[derive(Debug, PartialEq, Eq)]
pub struct Network {
    /// For each side. A unit's weights are for an amazon's inputs, then for the board's.
    pub(super) amazons: [Layer; 2],
    pub(super) hidden: Vec<Layer>,
    /// One block.
    pub(super) output: Layer,
}

impl Network {
    #[inline(always)]
    pub fn run<V: Sums>(&self, inputs: &Inputs, positions: usize) -> Outputs {
        let mut outputs = Outputs::default();
        for part in 0..BATCH / V::POSITIONS {
            let first = part * V::POSITIONS;
            if first < positions {
                let sums = self.run_lanes::<V>(inputs, first);
                for (unit, output) in outputs.iter_mut().enumerate() {
                    output[first..][..V::POSITIONS]
                        .copy_from_slice(cast_slice(&[sums[unit].shift_right(self.output.shift)]));
                }
            }
        }
        outputs
    }

    /// The last layer's sums, for as many positions as `V` holds.
    #[inline(always)]
    fn run_lanes<V: Sums>(&self, inputs: &Inputs, first: usize) -> [V; BLOCK] {
        let (mut rows, mut spare) = ([V::zeroed(); TRUNK_ROWS], [V::zeroed(); MAX_UNITS / 2]);
        inputs.board_rows(first, &mut rows);
        self.sum_amazons(inputs, first, &mut rows);
        let (mut below, mut above) = (&mut rows[..], &mut spare[..]);
        for layer in &self.hidden {
            let outputs = above.as_chunks_mut().0;
            for (index, block) in layer.blocks.iter().enumerate() {
                outputs[index] = activate(weigh(block.start(), &block.weights, below), layer.shift);
            }
            (below, above) = (above, below);
        }
        let block = &self.output.blocks[0];
        weigh(block.start(), &block.weights, below)
    }

    /// Fills the rows behind the board's.
    #[inline(always)]
    fn sum_amazons<V: Sums>(&self, inputs: &Inputs, first: usize, rows: &mut [V; TRUNK_ROWS]) {
        let (board, totals) = rows.split_at_mut(BOARD_ROWS);
        let (totals, mut filled) = (totals.as_chunks_mut().0, 0);
        let mut amazons = [[V::zeroed(); AMAZON_ROWS]; GROUPS];
        for (side, layer) in self.amazons.iter().enumerate() {
            for (group, amazon) in amazons.iter_mut().enumerate() {
                inputs.amazon_rows(side, group, first, amazon);
            }
            for block in &layer.blocks {
                let (for_amazon, for_board) = block.weights.split_at(AMAZON_ROWS.min(block.weights.len()));
                let (context, mut total) = (weigh(block.start(), for_board, board), [V::zeroed(); BLOCK / 2]);
                for amazon in &amazons {
                    let outputs = activate(weigh(context, for_amazon, amazon), layer.shift);
                    for pair in 0..BLOCK / 2 {
                        total[pair] = total[pair].add(outputs[pair]);
                    }
                }
                totals[filled] = total;
                filled += 1;
            }
        }
    }
}

#[inline(always)]
fn activate<V: Sums>(sums: [V; BLOCK], shift: u32) -> [V; BLOCK / 2] {
    let mut pairs = [V::zeroed(); BLOCK / 2];
    for pair in 0..BLOCK / 2 {
        pairs[pair] = V::pair_of_outputs(sums[2 * pair], sums[2 * pair + 1], shift);
    }
    pairs
}
