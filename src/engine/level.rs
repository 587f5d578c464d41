//! Opponents for people.

use crate::sys::Budget;

/// How well to play. Below [`Level::Max`], a move depends only on the position, the seed and the weights: it is searched
/// on one thread, with empty tables of its own. Only a limit of time that runs out first can change it.
///
/// ```
/// use otrera::engine::{Engine, Level, Limits, Options};
///
/// let mut limits = Limits::default();
/// limits.level = Level::Easy;
/// assert_eq!(Engine::new(Options::default())?.search(&Default::default(), limits).depth, 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, derive_more::Display)]
#[display(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Level {
    /// Looks one move ahead, carelessly.
    Easy,
    /// Looks at the reply too, and misjudges a little.
    Medium,
    /// A short search with hardly any error.
    Hard,
    /// Full strength.
    #[default]
    Max,
}

/// What holds a level back.
#[derive(Clone, Copy)]
pub(super) struct Handicap {
    pub budget: Budget,
    /// The largest noise on a step, and likewise on a target, in the evaluation's units.
    pub noise: i32,
}

impl Level {
    pub(crate) fn from_name(name: &str) -> Option<Level> {
        [Level::Easy, Level::Medium, Level::Hard, Level::Max].into_iter().find(|level| level.to_string() == name)
    }

    pub(super) fn handicap(self) -> Option<Handicap> {
        let (nodes, depth, noise) = match self {
            Level::Easy => (4_000, Some(1), 900),
            Level::Medium => (20_000, Some(2), 80),
            Level::Hard => (300_000, None, 10),
            Level::Max => return None,
        };
        Some(Handicap { budget: Budget { nodes: Some(nodes), depth, time: None }, noise })
    }
}
