//! The networks of weights format 1, whose weights all have 16 bits and whose inputs come from a fixed list.

use serde::Deserialize;

use super::layers::{BLOCK, Layer, MAX_UNITS, Outputs, StoredLayer, Trunk, activate, weigh};
use crate::eval::batch::GROUPS;
use crate::eval::inputs::{FORMAT_1_AMAZON as AMAZON, FORMAT_1_BOARD as BOARD, Inputs, Measured};
use crate::eval::lanes::REPLIER;
use crate::eval::vector::Vector;

const MAX_AMAZON_UNITS: usize = 32;
const AMAZON_ROWS: usize = AMAZON.len() / 2;
const TRUNK_ROWS: usize = BOARD.len() + MAX_AMAZON_UNITS;
const _: () = assert!(MAX_UNITS <= 2 * TRUNK_ROWS);

#[derive(Debug, PartialEq, Eq)]
pub struct Network {
    pub inputs: Inputs,
    /// For each side. A unit's weights are for an amazon's inputs, then for the board's.
    amazons: [Layer; 2],
    trunk: Trunk,
}

impl Network {
    /// Runs on as many positions as `V` holds, from `first` on. Counts go in as 256ths, like the units' outputs.
    #[inline(always)]
    pub fn run<V: Vector>(&self, measured: &Measured, rows: &mut [V], outputs: &mut Outputs, first: usize) {
        let (rows, spare) = rows.split_at_mut(TRUNK_ROWS);
        let (board, totals) = rows.split_at_mut(BOARD.len());
        for (row, counts) in board.iter_mut().zip(self.inputs.of_board(measured)) {
            *row = V::load(counts, first).shift_left(8);
        }
        let mut totals = totals.as_chunks_mut::<{ BLOCK / 2 }>().0.iter_mut();
        for (side, layer) in self.amazons.iter().enumerate() {
            let amazons = &mut spare.as_chunks_mut::<AMAZON_ROWS>().0[..GROUPS];
            for (group, amazon) in amazons.iter_mut().enumerate() {
                for (row, [low, high]) in amazon.iter_mut().zip(self.inputs.of_amazon(measured, group).as_chunks().0) {
                    let (low, high) = (of_side(V::load(low, first), side), of_side(V::load(high, first), side));
                    *row = low.or(high.shift_left(16)).shift_left(8);
                }
            }
            for (block, total) in layer.blocks.iter().zip(&mut totals) {
                let (for_amazon, for_board) = block.weights.split_at(AMAZON_ROWS.min(block.weights.len()));
                let context = weigh(block.start(), for_board, board);
                *total = [V::zeroed(); BLOCK / 2];
                for amazon in &*amazons {
                    for (sum, pair) in total.iter_mut().zip(activate(weigh(context, for_amazon, amazon), layer.shift)) {
                        *sum = sum.add(pair);
                    }
                }
            }
        }
        self.trunk.run(rows, spare, outputs, first);
    }
}

#[inline(always)]
fn of_side<V: Vector>(counts: V, side: usize) -> V {
    if side == REPLIER { counts.and(V::splat(0xffff)) } else { counts.shift_right(16) }
}

#[derive(Deserialize)]
pub struct StoredNetwork {
    inputs: Vec<String>,
    outputs: Vec<String>,
    amazons: StoredAmazons,
    layers: Vec<StoredLayer>,
}

#[derive(Deserialize)]
struct StoredAmazons {
    inputs: Vec<String>,
    replier: StoredLayer,
    mover: StoredLayer,
}

impl StoredNetwork {
    /// Inputs and outputs are matched by name, so a file may use any of the inputs, in any order.
    pub fn build(self, outputs: &[&str]) -> Result<Network, String> {
        let StoredAmazons { inputs, replier, mover } = self.amazons;
        let (board_names, amazon_names) = (BOARD.map(|(name, _)| name), AMAZON.map(|(name, _)| name));
        let for_each_side = board_names.map(|name| ["replier", "mover"].map(|side| format!("{side}.{name}")));
        let board = places(&self.inputs, for_each_side.as_flattened())?;
        let amazon = places(&inputs, &amazon_names.map(String::from))?;
        let board_behind = board.iter().map(|place| place.map(|place| inputs.len() + place));
        let order: Vec<_> = amazon.into_iter().chain(board_behind).collect();

        let (mut trunk_order, mut width) = (board, self.inputs.len());
        let mut for_amazons = |layer: StoredLayer| {
            let units = layer.biases.len();
            trunk_order.extend((0..units.next_multiple_of(BLOCK)).map(|unit| (unit < units).then_some(width + unit)));
            width += units;
            let units = layer.units("an amazon's layer", inputs.len() + self.inputs.len(), MAX_AMAZON_UNITS, &order)?;
            Ok::<_, String>(Layer::new(&units, layer.shift))
        };
        let amazons = [for_amazons(replier)?, for_amazons(mover)?];

        let trunk = Trunk::new(&self.layers, trunk_order, width, &self.outputs, outputs)?;
        let inputs = Inputs::new(&board_names, &amazon_names)?;
        Ok(Network { inputs, amazons, trunk })
    }
}

/// Where the file has each of the engine's inputs.
fn places(given: &[String], known: &[String]) -> Result<Vec<Option<usize>>, String> {
    match given.iter().find(|name| !known.contains(name)) {
        Some(unknown) => Err(format!("this Otrera has no input {unknown:?}")),
        None => Ok(known.iter().map(|name| given.iter().position(|given| given == name)).collect()),
    }
}
