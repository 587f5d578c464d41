//! The network that values positions.
//!
//! One layer looks at each amazon in turn, with the board's counts. Its outputs are summed over a side's amazons, so
//! their order cannot matter, and go into the trunk behind the board's counts.

use bytemuck::must_cast;
use serde::Deserialize;

use super::bytes::{BLOCK, Block, Columns, Packing, StoredBytes};
use super::layers::{MAX_UNITS, Outputs, StoredLayer, Trunk};
use crate::eval::batch::GROUPS;
use crate::eval::inputs::{Inputs, MAX_INPUTS, Measured};
use crate::eval::vector::Vector;

const MAX_AMAZON_UNITS: usize = 64;

/// The vectors that a network may need for its layers' inputs.
pub const ROWS: usize = (1 + GROUPS / 2) * MAX_INPUTS + MAX_AMAZON_UNITS + MAX_UNITS;

#[derive(Debug, PartialEq, Eq)]
pub struct Network {
    pub inputs: Inputs,
    board_packing: Packing,
    amazon_packing: Packing,
    /// The halves are the sides. A unit's weights are for the board's rows, then for an amazon's.
    amazons: Vec<Block<BLOCK>>,
    /// What turns each unit's sum over the amazons into a byte.
    scales: Vec<[i32; BLOCK]>,
    first: Vec<Block<{ 2 * BLOCK }>>,
    trunk: Trunk,
}

impl Network {
    /// Runs on as many positions as `V` holds, from `first` on.
    #[inline(always)]
    pub fn run<V: Vector>(&self, measured: &Measured, rows: &mut [V], outputs: &mut Outputs, first: usize) {
        // A unit needs both sides' bytes, so each row is followed by a copy with its halves swapped.
        let board_rows = 2 * self.board_packing.rows();
        let (rows, rest) = rows.split_at_mut(board_rows + BLOCK * self.amazons.len());
        let (board, totals) = rows.split_at_mut(board_rows);
        for (index, pair) in board.as_chunks_mut().0.iter_mut().enumerate() {
            let row: V = self.board_packing.row(index, self.inputs.of_board(measured), first);
            *pair = [row, row.swap_halves()];
        }
        let amazons = &mut rest.as_chunks_mut::<GROUPS>().0[..self.amazon_packing.rows()];
        for (index, row) in amazons.iter_mut().enumerate() {
            for (group, bytes) in row.iter_mut().enumerate() {
                *bytes = self.amazon_packing.row(index, self.inputs.of_amazon(measured, group), first);
            }
        }
        for index in 0..self.amazons.len() {
            totals.as_chunks_mut().0[index] = sum_amazons(&self.amazons[index], &self.scales[index], board, amazons);
        }
        let (below, above) = rest.split_at_mut(MAX_UNITS / 2);
        for index in 0..self.first.len() {
            let (sums, pairs) = (self.first[index].weigh(rows), &mut below.as_chunks_mut::<{ 2 * BLOCK }>().0[index]);
            for pair in 0..2 * BLOCK {
                pairs[pair] = sums[pair].max_halves(V::zeroed());
            }
        }
        self.trunk.run(below, above, outputs, first);
    }
}

/// The rows that one block of the amazons' layer gives to the trunk.
#[inline(always)]
fn sum_amazons<V: Vector>(
    block: &Block<BLOCK>,
    scales: &[i32; BLOCK],
    board: &[V],
    amazons: &[[V; GROUPS]],
) -> [V; BLOCK] {
    let mut sums = [block.weigh(board); GROUPS];
    let weights = &block.weights[board.len()..][..amazons.len()];
    // Two units at a time, since AVX2 has too few registers for the sums of four.
    for first in [0, BLOCK / 2] {
        for row in 0..amazons.len() {
            for unit in first..first + BLOCK / 2 {
                for group in 0..GROUPS {
                    sums[group][unit] =
                        sums[group][unit].add_halves(amazons[row][group].byte_products(V::splat(weights[row][unit])));
                }
            }
        }
    }
    let mut bytes = [V::zeroed(); BLOCK];
    for unit in 0..BLOCK {
        for sums in &sums {
            bytes[unit] = bytes[unit].saturating_add_halves(sums[unit].max_halves(V::zeroed()));
        }
        bytes[unit] = bytes[unit].scale_halves(V::splat(scales[unit])).min_halves(V::splat(0x00ff_00ff));
    }
    let (first, second) = (bytes[0].or(bytes[1].shift_left(8)), bytes[2].or(bytes[3].shift_left(8)));
    [first, first.swap_halves(), second, second.swap_halves()]
}

#[derive(Deserialize)]
pub struct StoredNetwork {
    /// Names, each with its gain.
    inputs: Vec<(String, u16)>,
    outputs: Vec<String>,
    amazons: StoredAmazons,
    first: StoredBytes,
    layers: Vec<StoredLayer>,
}

#[derive(Deserialize)]
struct StoredAmazons {
    inputs: Vec<(String, u16)>,
    /// The replier's, then the mover's.
    layers: [StoredBytes; 2],
    scales: Vec<[u16; 2]>,
}

impl StoredNetwork {
    pub fn build(self, outputs: &[&str]) -> Result<Network, String> {
        let StoredAmazons { inputs: amazon_inputs, layers, scales } = &self.amazons;
        let names = |inputs: &[(String, u16)]| inputs.iter().map(|input| input.0.clone()).collect::<Vec<_>>();
        let packing = |inputs: &[(String, u16)]| Packing::new(inputs.iter().map(|input| input.1));
        let inputs = Inputs::new(&names(&self.inputs), &names(amazon_inputs))?;
        let (board, own, units) = (self.inputs.len(), amazon_inputs.len(), scales.len());
        for layer in layers {
            layer.check("an amazon's layer", own + 2 * board, MAX_AMAZON_UNITS)?;
            if layer.biases.len() != units {
                return Err("an amazon's layer must have a unit for each scale".into());
            }
        }
        self.first.check("the first layer", 2 * board + 2 * units, MAX_UNITS)?;

        let mut rows = both_sides(board, board, |input, side| own + 2 * input + side);
        rows.extend(
            (0..own).step_by(2).map(|input| [[input, input + 1].map(|input| (input < own).then_some(input)); 2]),
        );
        let amazons = Block::all(units, |unit, side| (&layers[side], unit), &rows);
        let scale = |unit: usize| must_cast(scales.get(unit).copied().unwrap_or_default());
        let scales = (0..units).step_by(BLOCK).map(|start| std::array::from_fn(|index| scale(start + index))).collect();

        let mut rows = both_sides(board, board, |input, side| 2 * input + side);
        rows.extend(both_sides(units.next_multiple_of(BLOCK), units, |unit, side| 2 * board + side * units + unit));
        let width = self.first.biases.len();
        let first = Block::all(width.div_ceil(2), |pair, half| (&self.first, 2 * pair + half), &rows);
        let trunk = Trunk::new(&self.layers, (0..width).map(Some).collect(), width, &self.outputs, outputs)?;
        let (board_packing, amazon_packing) = (packing(&self.inputs), packing(amazon_inputs));
        Ok(Network { inputs, board_packing, amazon_packing, amazons, scales, first, trunk })
    }
}

/// The rows for `places` bytes of each side, of which the first `used` have a `column`.
fn both_sides(places: usize, used: usize, column: impl Fn(usize, usize) -> usize) -> Vec<Columns> {
    let half = |byte: usize, side| [byte, byte + 1].map(|byte| (byte < used).then(|| column(byte, side)));
    (0..places).step_by(2).flat_map(|byte| [[half(byte, 0), half(byte, 1)], [half(byte, 1), half(byte, 0)]]).collect()
}
