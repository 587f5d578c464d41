//! Small integer networks over the counts: one values a position, and one ranks queen steps.

mod bytes;
mod file;
mod format1;
mod layers;
mod value;

pub use file::{Networks, WeightsError};
pub use layers::Outputs;
pub use value::ROWS;

use super::inputs::{Inputs, Measured};
use super::vector::Vector;

#[derive(Debug, PartialEq, Eq)]
pub enum Network {
    Format1(format1::Network),
    Format2(value::Network),
}

impl Network {
    #[inline(always)]
    pub fn inputs(&self) -> &Inputs {
        match self {
            Network::Format1(network) => &network.inputs,
            Network::Format2(network) => &network.inputs,
        }
    }

    #[inline(always)]
    pub fn run<V: Vector>(&self, measured: &Measured, rows: &mut [V; ROWS], positions: usize) -> Outputs {
        let mut outputs = [[0; super::BATCH]; 3];
        for part in 0..positions.div_ceil(V::POSITIONS) {
            match self {
                Network::Format1(network) => network.run(measured, rows, &mut outputs, part * V::POSITIONS),
                Network::Format2(network) => network.run(measured, rows, &mut outputs, part * V::POSITIONS),
            }
        }
        outputs
    }
}

#[cfg(test)]
mod tests;
