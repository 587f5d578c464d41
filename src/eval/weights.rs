//! Which evaluation an engine plays with.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use super::Evaluator;
use super::batch::SQUADS;
use super::network::{Networks, WeightsError};
use crate::game::{Narrow, Position, SquareSet};
use crate::sys::Simd;

static BUILT_IN: LazyLock<Arc<Networks>> = LazyLock::new(|| {
    Arc::new(Networks::read(include_bytes!("../../weights/otrera.weights")).expect("the built-in weights are valid"))
});

/// The networks that judge positions. The default is those that are built in.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Weights(Choice);

#[derive(Clone, Default, PartialEq, Eq)]
enum Choice {
    #[default]
    BuiltIn,
    Classic,
    File(PathBuf, Arc<Networks>),
}

impl Weights {
    /// No networks: the linear evaluation on every board.
    pub fn classic() -> Weights {
        Weights(Choice::Classic)
    }

    /// Reads a file that the trainer wrote.
    pub fn open(path: impl AsRef<Path>) -> Result<Weights, WeightsError> {
        Ok(Weights(Choice::File(path.as_ref().to_owned(), Arc::new(Networks::open(path.as_ref())?))))
    }

    /// The networks know only the usual armies, on boards that take the fast path.
    pub(crate) fn evaluator(&self, simd: Simd, position: &Position) -> Evaluator<'_> {
        let board = position.board();
        let is_known = position.width().max(position.height()) <= Narrow::SIDE
            && [board.own.len(), board.enemy.len()] == [SQUADS as u32; 2];
        Evaluator { simd, networks: is_known.then(|| self.networks()).flatten() }
    }

    /// Tells these networks from others, whatever their file is called. The linear evaluation has none.
    #[cfg(feature = "web")]
    pub(crate) fn checksum(&self) -> Option<u32> {
        self.networks().map(|networks| networks.checksum)
    }

    fn networks(&self) -> Option<&Networks> {
        match &self.0 {
            Choice::BuiltIn => Some(&BUILT_IN),
            Choice::File(_, networks) => Some(networks),
            Choice::Classic => None,
        }
    }
}

impl fmt::Display for Weights {
    /// `default`, `classic`, or the file's name.
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Choice::BuiltIn => formatter.write_str("default"),
            Choice::Classic => formatter.write_str("classic"),
            Choice::File(path, _) => path.display().fmt(formatter),
        }
    }
}

impl fmt::Debug for Weights {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
