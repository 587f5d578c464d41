//! What a caller allows one search.

use std::time::Duration;

use super::level::Level;
use crate::game::{Clock, Position};
use crate::search::{MovesToGo, allocate_time};
use crate::sys::{Budget, TimeBudget};

/// The first limit to be reached ends the search. The default is none.
///
/// ```
/// use otrera::engine::{Engine, Limits, Options};
///
/// let mut limits = Limits::default();
/// limits.nodes = Some(10_000);
/// assert!(Engine::new(Options::default())?.search(&Default::default(), limits).nodes >= 10_000);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The clock of the side to move, of which the engine takes a share.
    pub clock: Option<Clock>,
    /// The time to think.
    pub movetime: Option<Duration>,
    /// Positions to evaluate. With one thread and no limit of time, every machine then finds the same move.
    pub nodes: Option<u64>,
    /// Plies to search. A search gives the solver nodes to match, but [`Engine::solve`](super::Engine::solve) ignores it.
    pub depth: Option<u32>,
    /// A level below the highest has its own limits of nodes and plies, in place of those above.
    pub level: Level,
}

impl Limits {
    /// Only a time to think.
    pub fn movetime(time: Duration) -> Limits {
        Limits { movetime: Some(time), ..Limits::default() }
    }

    /// Only a number of nodes.
    pub fn nodes(nodes: u64) -> Limits {
        Limits { nodes: Some(nodes), ..Limits::default() }
    }

    /// Only a depth in plies.
    pub fn depth(plies: u32) -> Limits {
        Limits { depth: Some(plies), ..Limits::default() }
    }

    pub(super) fn budget(self, position: &Position, overhead: Duration) -> Budget {
        let from_clock = self.clock.map(|clock| allocate_time(&clock, MovesToGo::of(position), overhead));
        let time = [from_clock, self.movetime.map(TimeBudget::exactly)].into_iter().flatten().reduce(TimeBudget::min);
        let own = Budget { time, nodes: self.nodes, depth: self.depth };
        self.level.handicap().map_or(own, |handicap| Budget { time, ..handicap.budget })
    }
}
