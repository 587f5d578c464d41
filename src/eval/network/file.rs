//! The weights file: a line `otrera-weights VERSION CRC32`, then JSON. `docs/training.md` describes it.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use serde::Deserialize;

use super::inputs::Inputs;
use super::layers::{Layer, MAX_UNITS, Network};

const MAGIC: &str = "otrera-weights";
const VERSION: &str = "1";
const MAX_BYTES: u64 = 16 << 20;

/// Why a weights file is refused.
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
    layers: Vec<StoredLayer>,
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
        let mut bytes = Vec::new();
        match File::open(path)?.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 {
            ..=MAX_BYTES => Networks::read(&bytes),
            _ => Err(WeightsError::Foreign),
        }
    }

    pub fn read(bytes: &[u8]) -> Result<Networks, WeightsError> {
        let text = String::from_utf8_lossy(bytes);
        let (header, json) = text.split_once('\n').unwrap_or((&text, ""));
        match header.split_whitespace().collect::<Vec<_>>()[..] {
            [MAGIC, VERSION, checksum] if checksum == format!("{:08x}", crc32fast::hash(json.trim().as_bytes())) => {}
            [MAGIC, VERSION, ..] => return Err(WeightsError::Checksum),
            [MAGIC, version, ..] => return Err(WeightsError::Version(version.to_owned())),
            _ => return Err(WeightsError::Foreign),
        }
        let build = || {
            let Stored { value, step } = serde_json::from_str(json).map_err(|error| error.to_string())?;
            let step = step.map(|step| step.build(&["promise"])).transpose()?;
            Ok(Networks { value: value.build(&Networks::VALUE_OUTPUTS)?, step })
        };
        build().map_err(WeightsError::Invalid)
    }
}

impl StoredNetwork {
    /// Inputs and outputs are matched by name, so a file may use any of the inputs, in any order.
    fn build(self, outputs: &[&str]) -> Result<Network, String> {
        let names = Inputs::names();
        if let Some(unknown) = self.inputs.iter().find(|name| !names.contains(name)) {
            return Err(format!("this Otrera has no input {unknown:?}"));
        }
        let (mut width, mut layers) = (self.inputs.len(), Vec::new());
        for (StoredLayer { shift, biases, weights }, number) in self.layers.into_iter().zip(1..) {
            if biases.len() != weights.len() || weights.iter().any(|unit| unit.len() != width) {
                return Err(format!("layer {number} must have a bias and {width} weights for each unit"));
            }
            if biases.len() > MAX_UNITS || shift >= i32::BITS {
                return Err(format!("layer {number} may have at most {MAX_UNITS} units, and a shift of 31"));
            }
            width = biases.len();
            layers.push((biases.into_iter().zip(weights).collect::<Vec<_>>(), shift));
        }
        for (_, weights) in &mut layers.first_mut().ok_or("a network has no layer")?.0 {
            let weight = |name| self.inputs.iter().position(|given| given == name).map_or(0, |place| weights[place]);
            *weights = names.iter().map(weight).collect();
        }
        let (last, shift) = layers.pop().unwrap_or_default();
        let unit = |name: &&str| {
            let place = self.outputs.iter().position(|given| given == name);
            place.and_then(|place| last.get(place).cloned()).ok_or(format!("the output {name:?} is missing"))
        };
        let output = Layer::new(&outputs.iter().map(unit).collect::<Result<Vec<_>, _>>()?, shift);
        Ok(Network { hidden: layers.iter().map(|(units, shift)| Layer::new(units, *shift)).collect(), output })
    }
}
