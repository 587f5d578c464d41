//! Opponents for people and for other programs: three with names, and a ladder of twenty.

use std::fmt;

use crate::search::Errors;
use crate::sys::Budget;

/// Declares the levels. The numbered ones are plain variants too, so that a level can still be cast to an integer.
macro_rules! levels {
    ($($numbered:ident: $handicap:expr,)*) => {
        /// How well to play. Below [`Level::Max`], a move depends only on the position, the seed and the weights: it is searched
        /// on one thread, with empty tables of its own. Only a limit of time that runs out first can change it.
        ///
        /// ```
        /// use otrera::engine::{Engine, Level, Limits, Options};
        ///
        /// let mut limits = Limits::default();
        /// limits.level = Level::Easy;
        /// assert_eq!(Engine::new(Options::default())?.search(&Default::default(), limits).depth, 1);
        /// assert_eq!(Level::numbered(7).and_then(Level::number), Some(7));
        /// # Ok::<(), Box<dyn std::error::Error>>(())
        /// ```
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
            $(#[doc(hidden)] $numbered,)*
        }

        const LADDER: &[(Level, Handicap)] = &[$((Level::$numbered, $handicap),)*];
    };
}

// The noise falls until little is left of it, and then the search grows. `scripts/ladder.py` measures the steps.
levels! {
    L1: Handicap::with_lapses(4_000, Some(1), 4000),
    L2: Handicap::with_lapses(4_000, Some(1), 2250),
    L3: Handicap::with_lapses(4_000, Some(1), 1380),
    L4: Handicap::with_lapses(4_000, Some(1), 930),
    L5: Handicap::with_lapses(4_000, Some(1), 660),
    L6: Handicap::with_lapses(4_000, Some(1), 470),
    L7: Handicap::with_lapses(4_000, Some(1), 320),
    L8: Handicap::with_lapses(4_000, Some(1), 205),
    L9: Handicap::with_lapses(4_000, Some(2), 205),
    L10: Handicap::with_lapses(4_000, Some(2), 150),
    L11: Handicap::with_lapses(4_000, Some(2), 110),
    L12: Handicap::with_lapses(4_000, Some(2), 75),
    L13: Handicap::with_lapses(4_000, Some(2), 48),
    L14: Handicap::with_lapses(4_000, None, 48),
    L15: Handicap::with_lapses(6_000, None, 33),
    L16: Handicap::with_lapses(8_000, None, 16),
    L17: Handicap::with_lapses(8_000, None, 6),
    L18: Handicap::with_lapses(11_000, None, 2),
    L19: Handicap::with_lapses(22_000, None, 1),
    L20: Handicap::with_lapses(50_000, None, 1),
}

const NAMED: [(Level, &str); 4] =
    [(Level::Easy, "easy"), (Level::Medium, "medium"), (Level::Hard, "hard"), (Level::Max, "max")];

/// What holds a level back.
#[derive(Clone, Copy)]
pub(super) struct Handicap {
    pub budget: Budget,
    pub errors: Errors,
}

impl Handicap {
    const fn new(nodes: u64, depth: Option<u32>, noise: i32) -> Handicap {
        Handicap { budget: Budget { nodes: Some(nodes), depth, time: None }, errors: Errors { noise, lapses: false } }
    }

    const fn with_lapses(nodes: u64, depth: Option<u32>, noise: i32) -> Handicap {
        Handicap { errors: Errors { noise, lapses: true }, ..Handicap::new(nodes, depth, noise) }
    }
}

impl Level {
    /// The number of the highest level on the ladder.
    pub const HIGHEST_NUMBER: u32 = LADDER.len() as u32;

    /// What [`Level::from_name`] takes, for messages.
    pub(crate) const NAMES: &str = "easy, medium, hard, max or a number from 1 to 20";

    /// A level of the ladder, from 1, which is nearly random, to 20. Each is about 150 Elo above the last.
    pub fn numbered(number: u32) -> Option<Level> {
        LADDER.get(number.checked_sub(1)? as usize).map(|&(level, _)| level)
    }

    /// Its number, if it is on the ladder.
    pub fn number(self) -> Option<u32> {
        (1..).zip(LADDER).find(|(_, (level, _))| *level == self).map(|(number, _)| number)
    }

    /// `easy`, `medium`, `hard`, `max` or a number, as a level is displayed.
    pub fn from_name(name: &str) -> Option<Level> {
        let named = NAMED.into_iter().find(|&(_, known)| known == name).map(|(level, _)| level);
        named.or_else(|| Level::numbered(name.parse().ok()?))
    }

    pub(super) fn handicap(self) -> Option<Handicap> {
        match self {
            Level::Easy => Some(Handicap::new(4_000, Some(1), 900)),
            Level::Medium => Some(Handicap::new(20_000, Some(2), 80)),
            Level::Hard => Some(Handicap::new(300_000, None, 10)),
            _ => LADDER.iter().find(|&&(level, _)| level == self).map(|&(_, handicap)| handicap),
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match NAMED.into_iter().find(|(level, _)| level == self) {
            Some((_, name)) => name.fmt(formatter),
            None => self.number().unwrap_or_default().fmt(formatter),
        }
    }
}
