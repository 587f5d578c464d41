//! The weights file: a line `otrera-weights VERSION CRC32`, then JSON. `docs/training.md` describes it.

use std::fs::File;
use std::io;
use std::path::Path;

use serde::Deserialize;

use super::inputs::Inputs;
use super::layers::{BLOCK, Layer, MAX_AMAZON_UNITS, MAX_UNITS, Network};
use crate::sys::line::read_at_most;

const MAGIC: &str = "otrera-weights";
const VERSION: &str = "1";
const MAX_BYTES: usize = 16 << 20;

/// Why a weights file is refused.
///
/// ```
/// use otrera::engine::{Weights, WeightsError};
///
/// assert!(matches!(Weights::from_bytes(b"hello"), Err(WeightsError::Foreign)));
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WeightsError {
    /// It cannot be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It is some other kind of file.
    #[error("it is not a weights file of at most {} MB", MAX_BYTES >> 20)]
    Foreign,
    /// A later Otrera wrote it.
    #[error("its format is {0:.20}, and this Otrera reads format {VERSION}")]
    Version(String),
    /// It has been changed or cut short.
    #[error("it is damaged: its checksum does not match")]
    Checksum,
    /// It describes a network that cannot be run.
    #[error("it is invalid: {0:.200}")]
    Invalid(String),
}

#[derive(Debug, PartialEq, Eq)]
pub struct Networks {
    /// Its outputs are [`Networks::VALUE_OUTPUTS`].
    pub value: Network,
    /// Ranks steps whose arrows have not flown.
    pub step: Option<Network>,
    pub checksum: u32,
}

#[derive(Deserialize)]
struct Stored {
    value: StoredNetwork,
    step: Option<StoredNetwork>,
}

#[derive(Deserialize)]
struct StoredNetwork {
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

#[derive(Deserialize)]
struct StoredLayer {
    shift: u32,
    biases: Vec<i32>,
    /// For each unit, a weight for each input.
    weights: Vec<Vec<i16>>,
}

impl Networks {
    /// What the search maximises, the logit of a win, and the margin: in hundredths, for the side that has just moved.
    pub const VALUE_OUTPUTS: [&str; 3] = ["value", "win", "margin"];

    pub fn open(path: &Path) -> Result<Networks, WeightsError> {
        Networks::read(&read_at_most(File::open(path)?, MAX_BYTES)?.ok_or(WeightsError::Foreign)?)
    }

    pub fn read(bytes: &[u8]) -> Result<Networks, WeightsError> {
        if bytes.len() > MAX_BYTES {
            return Err(WeightsError::Foreign);
        }
        let text = String::from_utf8_lossy(bytes);
        let (header, json) = text.split_once('\n').unwrap_or((&text, ""));
        let checksum = crc32fast::hash(json.trim().as_bytes());
        match header.split_whitespace().collect::<Vec<_>>()[..] {
            [MAGIC, VERSION, stated] if stated == format!("{checksum:08x}") => {}
            [MAGIC, VERSION, ..] => return Err(WeightsError::Checksum),
            [MAGIC, version, ..] => return Err(WeightsError::Version(version.to_owned())),
            _ => return Err(WeightsError::Foreign),
        }
        let build = || {
            let Stored { value, step } = serde_json::from_str(json).map_err(|error| error.to_string())?;
            let step = step.map(|step| step.build(&["promise"])).transpose()?;
            Ok(Networks { value: value.build(&Networks::VALUE_OUTPUTS)?, step, checksum })
        };
        build().map_err(WeightsError::Invalid)
    }
}

impl StoredNetwork {
    /// Inputs and outputs are matched by name, so a file may use any of the inputs, in any order.
    fn build(self, outputs: &[&str]) -> Result<Network, String> {
        let StoredAmazons { inputs, replier, mover } = self.amazons;
        let (board, amazon) =
            (places(&self.inputs, &Inputs::board_names())?, places(&inputs, &Inputs::amazon_names())?);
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

        let mut layers = Vec::new();
        for (layer, number) in self.layers.iter().zip(1..) {
            layers.push((layer.units(&format!("layer {number}"), width, MAX_UNITS, &trunk_order)?, layer.shift));
            width = layer.biases.len();
            trunk_order = (0..width).map(Some).collect();
        }
        let (last, shift) = layers.pop().ok_or("a network has no layer")?;
        let unit = |name: &&str| {
            let place = self.outputs.iter().position(|given| given == name);
            place.and_then(|place| last.get(place).cloned()).ok_or(format!("the output {name:?} is missing"))
        };
        let output = Layer::new(&outputs.iter().map(unit).collect::<Result<Vec<_>, _>>()?, shift);
        Ok(Network { amazons, hidden: layers.iter().map(|(units, shift)| Layer::new(units, *shift)).collect(), output })
    }
}

/// Where the file has each of the engine's inputs.
fn places(given: &[String], known: &[String]) -> Result<Vec<Option<usize>>, String> {
    match given.iter().find(|name| !known.contains(name)) {
        Some(unknown) => Err(format!("this Otrera has no input {unknown:?}")),
        None => Ok(known.iter().map(|name| given.iter().position(|given| given == name)).collect()),
    }
}

impl StoredLayer {
    /// Each unit's bias, and its weights in the engine's order.
    fn units(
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
