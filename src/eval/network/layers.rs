//! Fully connected layers with 16-bit weights, run on a batch with one position to a lane.

use bytemuck::must_cast;
use serde::Deserialize;

use crate::eval::BATCH;
use crate::eval::vector::Vector;

/// This many vectors are summed at once, each in a register.
pub const BLOCK: usize = 8;
/// The widest layer of a trunk.
pub const MAX_UNITS: usize = 96;
/// A hidden unit's output runs from 0 to this, so that the sum over four amazons fits 16 bits.
const MAX_ACTIVATION: i32 = 8191;

/// The last layer's first units, for each position.
pub type Outputs = [[i32; BATCH]; 3];

#[derive(Debug, PartialEq, Eq)]
pub struct Block {
    biases: [i32; BLOCK],
    /// For each pair of inputs, each unit's pair of weights.
    pub weights: Vec<[i32; BLOCK]>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Layer {
    pub blocks: Vec<Block>,
    /// The sums are divided by two to this power.
    pub shift: u32,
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
    pub fn start<V: Vector>(&self) -> [V; BLOCK] {
        let mut sums = [V::zeroed(); BLOCK];
        for (unit, sum) in sums.iter_mut().enumerate() {
            *sum = V::splat(self.biases[unit]);
        }
        sums
    }
}

/// Adds the weighted inputs to the sums of a block.
#[inline(always)]
pub fn weigh<V: Vector>(mut sums: [V; BLOCK], weights: &[[i32; BLOCK]], inputs: &[V]) -> [V; BLOCK] {
    for row in 0..inputs.len().min(weights.len()) {
        for unit in 0..BLOCK {
            sums[unit] = sums[unit].add_products(inputs[row], weights[row][unit]);
        }
    }
    sums
}

/// Two units to a vector.
#[inline(always)]
pub fn activate<V: Vector>(sums: [V; BLOCK], shift: u32) -> [V; BLOCK / 2] {
    let (mut pairs, low, high) = ([V::zeroed(); BLOCK / 2], V::zeroed(), V::splat(MAX_ACTIVATION));
    for pair in 0..BLOCK / 2 {
        let (first, second) = (sums[2 * pair].shift_right(shift), sums[2 * pair + 1].shift_right(shift));
        pairs[pair] = first.clamp(low, high).or(second.clamp(low, high).shift_left(16));
    }
    pairs
}

/// A network's last layers.
#[derive(Debug, PartialEq, Eq)]
pub struct Trunk {
    hidden: Vec<Layer>,
    /// One block.
    output: Layer,
}

impl Trunk {
    /// `order` says where the first layer has each of the engine's inputs, of which the file gives `width`. The last
    /// layer's units are `named`, and those that are `wanted` are kept.
    pub fn new(
        stored: &[StoredLayer],
        mut order: Vec<Option<usize>>,
        mut width: usize,
        named: &[String],
        wanted: &[&str],
    ) -> Result<Trunk, String> {
        let mut layers = Vec::new();
        for (layer, number) in stored.iter().zip(1..) {
            layers.push((layer.units(&format!("layer {number}"), width, MAX_UNITS, &order)?, layer.shift));
            width = layer.biases.len();
            order = (0..width).map(Some).collect();
        }
        let (last, shift) = layers.pop().ok_or("a network has no layer")?;
        let unit = |name: &&str| {
            let place = named.iter().position(|given| given == name);
            place.and_then(|place| last.get(place).cloned()).ok_or(format!("the output {name:?} is missing"))
        };
        let output = Layer::new(&wanted.iter().map(unit).collect::<Result<Vec<_>, _>>()?, shift);
        Ok(Trunk { hidden: layers.iter().map(|(units, shift)| Layer::new(units, *shift)).collect(), output })
    }

    /// Takes its inputs from `below`, and writes the outputs of the positions from `first` on. Both slices must have
    /// room for the widest layer.
    #[inline(always)]
    pub fn run<'a, V: Vector>(
        &self,
        mut below: &'a mut [V],
        mut above: &'a mut [V],
        outputs: &mut Outputs,
        first: usize,
    ) {
        for layer in &self.hidden {
            for (index, block) in layer.blocks.iter().enumerate() {
                above.as_chunks_mut().0[index] = activate(weigh(block.start(), &block.weights, below), layer.shift);
            }
            (below, above) = (above, below);
        }
        let block = &self.output.blocks[0];
        let sums = weigh(block.start(), &block.weights, below);
        for (unit, output) in outputs.iter_mut().enumerate() {
            sums[unit].shift_right(self.output.shift).store(output, first);
        }
    }
}

#[derive(Deserialize)]
pub struct StoredLayer {
    pub shift: u32,
    pub biases: Vec<i32>,
    /// For each unit, a weight for each input.
    weights: Vec<Vec<i16>>,
}

impl StoredLayer {
    /// Each unit's bias, and its weights in the engine's order.
    pub fn units(
        &self,
        name: &str,
        width: usize,
        most: usize,
        order: &[Option<usize>],
    ) -> Result<Vec<(i32, Vec<i16>)>, String> {
        if self.biases.len() != self.weights.len() || self.weights.iter().any(|unit| unit.len() != width) {
            return Err(format!("{name} must have a bias and {width} weights for each unit"));
        }
        if self.biases.len() > most || self.shift >= i32::BITS {
            return Err(format!("{name} may have at most {most} units, and a shift of 31"));
        }
        let arrange = |unit: &Vec<i16>| order.iter().map(|place| place.map_or(0, |place| unit[place])).collect();
        Ok(self.biases.iter().copied().zip(self.weights.iter().map(arrange)).collect())
    }
}
