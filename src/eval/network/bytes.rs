//! Layers whose inputs and weights are bytes. They hold most of a network's weights, and do two products where a
//! 16-bit layer does one.
//!
//! Each half of a lane sums a unit of its own, from two bytes of each row.

use bytemuck::must_cast;
use serde::Deserialize;

use crate::eval::lanes::Counts;
use crate::eval::vector::Vector;

/// This many vectors are summed at once.
pub const BLOCK: usize = 4;

/// What turns two counts into the bytes of a row.
#[derive(Debug, PartialEq, Eq)]
pub struct Packing(Vec<[Gain; 2]>);

/// Each number is in both halves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Gain {
    /// In 256ths.
    factor: i32,
    /// The largest count whose product fits a byte.
    limit: i32,
}

impl Packing {
    pub fn new(gains: impl Iterator<Item = u16>) -> Packing {
        let gain =
            |factor: u16| Gain { factor: must_cast([factor; 2]), limit: must_cast([u16::MAX / factor.max(1); 2]) };
        let gains: Vec<u16> = gains.collect();
        Packing(gains.chunks(2).map(|pair| [pair[0], pair.get(1).copied().unwrap_or(0)].map(gain)).collect())
    }

    #[inline(always)]
    pub fn rows(&self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    pub fn row<V: Vector>(&self, row: usize, counts: &[Counts], first: usize) -> V {
        let [low, high] = self.0[row];
        let (low, high) = (
            low.apply::<V>(&counts[2 * row], first),
            high.apply::<V>(&counts[(2 * row + 1).min(counts.len() - 1)], first),
        );
        let low_bytes = V::splat(0x00ff_00ff);
        low.shift_right(8).and(low_bytes).or(high.and(V::splat(!0x00ff_00ff)))
    }
}

impl Gain {
    #[inline(always)]
    fn apply<V: Vector>(self, counts: &Counts, first: usize) -> V {
        V::load(counts, first).min_halves(V::splat(self.limit)).multiply_halves(V::splat(self.factor))
    }
}

#[derive(Deserialize)]
pub struct StoredBytes {
    pub biases: Vec<i16>,
    /// For each unit, a weight for each input.
    weights: Vec<Vec<i8>>,
}

/// A unit, if there is one, of a stored layer.
pub type Unit<'a> = (&'a StoredBytes, usize);

/// For each half of a row, where the stored layer has the weights of its two bytes.
pub type Columns = [[Option<usize>; 2]; 2];

impl StoredBytes {
    pub fn check(&self, name: &str, width: usize, most: usize) -> Result<(), String> {
        if self.biases.len() != self.weights.len() || self.weights.iter().any(|unit| unit.len() != width) {
            return Err(format!("{name} must have a bias and {width} weights for each unit"));
        }
        if self.biases.len() > most {
            return Err(format!("{name} may have at most {most} units"));
        }
        Ok(())
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct Block<const N: usize> {
    biases: [i32; N],
    /// For each row of inputs, each vector's four weights.
    pub weights: Vec<[i32; N]>,
}

impl<const N: usize> Block<N> {
    /// The blocks for `vectors` pairs of units. Units and weights that are missing are zero.
    pub fn all<'a>(vectors: usize, unit: impl Fn(usize, usize) -> Unit<'a>, rows: &[Columns]) -> Vec<Block<N>> {
        let bias = |(layer, unit): Unit| layer.biases.get(unit).copied().unwrap_or(0);
        let weight = |(layer, unit): Unit, column: Option<usize>| Some(layer.weights.get(unit)?[column?]);
        let weights = |vector: usize, row: &Columns| -> i32 {
            must_cast([0, 1].map(|half| row[half].map(|column| weight(unit(vector, half), column).unwrap_or(0))))
        };
        let block = |start: usize| Block {
            biases: std::array::from_fn(|index| must_cast([0, 1].map(|half| bias(unit(start + index, half))))),
            weights: rows.iter().map(|row| std::array::from_fn(|index| weights(start + index, row))).collect(),
        };
        (0..vectors).step_by(N).map(block).collect()
    }

    /// The biases plus the weighted rows.
    #[inline(always)]
    pub fn weigh<V: Vector>(&self, rows: &[V]) -> [V; N] {
        let mut sums = [V::zeroed(); N];
        for index in 0..N {
            sums[index] = V::splat(self.biases[index]);
        }
        let weights = &self.weights[..rows.len()];
        for row in 0..rows.len() {
            for index in 0..N {
                sums[index] = sums[index].add_halves(rows[row].byte_products(V::splat(weights[row][index])));
            }
        }
        sums
    }
}
