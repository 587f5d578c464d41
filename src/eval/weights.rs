//! Which evaluation an engine plays with.

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use super::Evaluator;

use super::network::{Networks, WeightsError};
use crate::game::Position;
use crate::sys::Simd;

static BUILT_IN: LazyLock<Arc<Networks>> = LazyLock::new(|| {
    Arc::new(Networks::read(include_bytes!("../../weights/otrera.weights")).expect("the built-in weights are valid"))
});

/// The networks that evaluate positions. The default is those that are built in.
///
/// They are shown as `default`, `classic`, their file's name, or `custom` if they came from bytes.
///
/// ```
/// use otrera::engine::{Engine, Options, Weights};
///
/// let mut options = Options::default();
/// options.weights = Weights::from_bytes(&std::fs::read("weights/otrera.weights")?)?;
/// let position = Default::default();
/// assert_eq!(Engine::new(options)?.evaluate(&position), Engine::new(Options::default())?.evaluate(&position));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, derive_more::Display, derive_more::Debug)]
#[debug("{self}")]
pub struct Weights(Kind);

#[derive(Clone, Default, PartialEq, Eq, derive_more::Display)]
enum Kind {
    #[default]
    #[display("default")]
    BuiltIn,
    #[display("classic")]
    Classic,
    /// With the name of the file, if there was one.
    #[display("{}", _0.as_deref().unwrap_or(Path::new("custom")).display())]
    Loaded(Option<PathBuf>, Arc<Networks>),
}

impl Weights {
    /// No networks: the linear evaluation on every board.
    pub fn classic() -> Weights {
        Weights(Kind::Classic)
    }

    /// Reads a file that the trainer wrote.
    pub fn open(path: impl AsRef<Path>) -> Result<Weights, WeightsError> {
        let networks = Networks::open(path.as_ref())?;
        Ok(Weights(Kind::Loaded(Some(path.as_ref().to_owned()), Arc::new(networks))))
    }

    /// Reads the contents of such a file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Weights, WeightsError> {
        Ok(Weights(Kind::Loaded(None, Arc::new(Networks::read(bytes)?))))
    }

    /// For a position and those that a search finds below it.
    pub(crate) fn evaluator(&self, simd: Simd, position: &Position) -> Evaluator<'_> {
        let pair = self.networks().and_then(|networks| networks.serving(position));
        let (value, step) = (pair.map(|pair| &pair.value), pair.and_then(|pair| pair.step.as_ref()));
        let policy = pair.and_then(|pair| pair.policy.as_ref());
        Evaluator { simd, side: position.width().max(position.height()), value, step, policy }
    }

    /// Tells these networks from others, whatever their file is called. The linear evaluation has none.
    pub(crate) fn checksum(&self) -> Option<u32> {
        self.networks().map(|networks| networks.checksum)
    }

    fn networks(&self) -> Option<&Networks> {
        match &self.0 {
            Kind::BuiltIn => Some(&BUILT_IN),
            Kind::Loaded(_, networks) => Some(networks),
            Kind::Classic => None,
        }
    }
}
