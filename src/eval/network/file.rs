//! The weights file: a line `otrera-weights VERSION CRC32`, then JSON. `docs/training.md` describes it.

use std::fs::File;
use std::io;
use std::path::Path;

use serde::Deserialize;

use super::{Network, format1, value};
use crate::eval::Policy;
use crate::eval::batch::{GROUPS, MEDIUM_SIDE};
use crate::game::{Narrow, Position, SquareSet};
use crate::sys::line::read_at_most;

const MAGIC: &str = "otrera-weights";
const VERSIONS: [&str; 2] = ["1", "2"];
const MAX_BYTES: usize = 16 << 20;

/// What the search maximises, the logit of a win, and the margin: in hundredths, for the side that has just moved.
const VALUE_OUTPUTS: [&str; 3] = ["value", "win", "margin"];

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
    #[error("its format is {0:.20}, and this Otrera reads formats 1 and 2")]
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
    /// The first that serves a position is used.
    pairs: Vec<Pair<Network>>,
    pub checksum: u32,
}

/// The networks for one kind of position.
#[derive(Debug, PartialEq, Eq, Deserialize)]
pub struct Pair<N> {
    #[serde(default)]
    boards: Boards,
    /// They serve until fewer squares than this are open to both sides.
    #[serde(default)]
    least_contested: u32,
    /// Its outputs are [`VALUE_OUTPUTS`].
    pub value: N,
    /// Ranks steps whose arrows have not flown.
    pub step: Option<N>,
    /// Ranks the arrows of a step.
    pub policy: Option<Policy>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Boards {
    /// Up to 10x10, with four amazons a side.
    #[default]
    Usual,
    /// Up to 15x15, with any armies.
    Medium,
    Any,
}

#[derive(Deserialize)]
struct Format2 {
    networks: Vec<Pair<value::StoredNetwork>>,
}

impl Networks {
    pub fn serving(&self, position: &Position) -> Option<&Pair<Network>> {
        let board = position.board();
        let boards = match position.width().max(position.height()) {
            ..=Narrow::SIDE if [board.own.len(), board.enemy.len()] == [GROUPS as u32; 2] => Boards::Usual,
            ..=MEDIUM_SIDE => Boards::Medium,
            _ => Boards::Any,
        };
        let contested = board.contested().len();
        self.pairs.iter().find(|pair| boards <= pair.boards && contested >= pair.least_contested)
    }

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
        let version = match header.split_whitespace().collect::<Vec<_>>()[..] {
            [MAGIC, version, ..] if !VERSIONS.contains(&version) => return Err(WeightsError::Version(version.into())),
            [MAGIC, version, stated] if stated == format!("{checksum:08x}") => version,
            [MAGIC, _, ..] => return Err(WeightsError::Checksum),
            _ => return Err(WeightsError::Foreign),
        };
        let invalid = |error: serde_json::Error| WeightsError::Invalid(error.to_string());
        let pairs = match version {
            "1" => {
                let pair: Pair<format1::StoredNetwork> = serde_json::from_str(json).map_err(invalid)?;
                let pair = Pair { boards: Boards::Usual, least_contested: 0, ..pair };
                pair.build(|stored, outputs| stored.build(outputs).map(Network::Format1)).map(|pair| vec![pair])
            }
            _ => serde_json::from_str::<Format2>(json)
                .map_err(invalid)?
                .networks
                .into_iter()
                .map(|pair| pair.build(|stored, outputs| stored.build(outputs).map(Network::Format2)))
                .collect(),
        };
        Ok(Networks { pairs: pairs.map_err(WeightsError::Invalid)?, checksum })
    }
}

impl<N> Pair<N> {
    fn build(self, build: impl Fn(N, &[&str]) -> Result<Network, String>) -> Result<Pair<Network>, String> {
        let Pair { boards, least_contested, value, step, policy } = self;
        let step = step.map(|step| build(step, &["promise"])).transpose()?;
        Ok(Pair { boards, least_contested, value: build(value, &VALUE_OUTPUTS)?, step, policy })
    }
}
