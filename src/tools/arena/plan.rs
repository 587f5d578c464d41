//! What a match is, as `match.json` holds it, and who plays each of its games.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::engine_spec::EngineSpec;
use super::sprt::Sprt;
use super::time_limit::TimeLimit;
use crate::engine::openings::{Opening, OpeningSpec};
use crate::protocol::Dialect;
use crate::sys::store::Shard;

pub const MAX_GAMES: u32 = 1_000_000;

/// The usual length of a drawn opening.
pub const DRAWN_PLIES: u32 = 2;

/// All that bears on the results. It cannot change once a match has begun.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MatchSettings {
    pub engines: Vec<EngineSpec>,
    pub gauntlet: bool,
    pub openings: Openings,
    pub time: Option<TimeLimit>,
    pub grace_ms: u64,
    pub timeout_ms: u64,
    pub play_out: bool,
    pub sprt: Option<Sprt>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Openings {
    Drawn(Box<OpeningSpec>),
    /// Used in order, and from the top again when they run out.
    Listed(Vec<Opening>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub games: u32,
    pub shard: Shard,
    /// One for each engine, all different.
    pub names: Vec<String>,
    /// A checksum of each engine's program when the match began. Older folders have none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub programs: Vec<u32>,
    pub settings: MatchSettings,
}

/// Who plays a game, and from which opening.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScheduledGame {
    /// From 1.
    pub game: u32,
    /// From 0. The two games of a pair share their engines and their opening.
    pub pair: u32,
    /// From 0. In a round every pairing plays a pair, from the same opening.
    pub round: u32,
    /// White and Black.
    pub engines: [usize; 2],
}

impl MatchSettings {
    pub fn pairings(&self) -> impl Iterator<Item = [usize; 2]> + use<> {
        let count = self.engines.len();
        let hosts = if self.gauntlet { 1 } else { count };
        (0..hosts).flat_map(move |first| (first + 1..count).map(move |second| [first, second]))
    }

    pub fn scheduled_game(&self, game: u32) -> ScheduledGame {
        let (pair, pairings) = ((game - 1) / 2, self.pairings().count() as u32);
        let [first, second] = self.pairings().nth((pair % pairings) as usize).unwrap_or_default();
        let engines = if game % 2 == 1 { [first, second] } else { [second, first] };
        ScheduledGame { game, pair, round: pair / pairings, engines }
    }

    /// An engine, with the match's time unless it has its own.
    pub fn spec(&self, engine: usize) -> EngineSpec {
        let spec = self.engines[engine].clone();
        EngineSpec { time_limit: spec.time_limit.or(self.time), ..spec }
    }

    /// What these engines play of an opening: none of its moves, if one of them cannot be told any.
    pub fn opening_for(&self, engines: &[usize], opening: &Opening) -> Opening {
        match engines.iter().any(|&engine| self.engines[engine].dialect == Dialect::Sau) {
            true => Opening { start: opening.start, moves: Vec::new() },
            false => opening.clone(),
        }
    }

    pub fn grace(&self) -> Duration {
        Duration::from_millis(self.grace_ms)
    }

    /// The first setting that `other` has changed, with both values.
    pub fn difference(&self, other: &MatchSettings) -> Option<String> {
        let [ours, theirs] = [self, other].map(|settings| serde_json::to_value(settings).unwrap_or_default());
        difference("", &ours, &theirs)
    }
}

fn difference(path: &str, was: &serde_json::Value, is: &serde_json::Value) -> Option<String> {
    use serde_json::Value::{Array, Object};

    let within = match (was, is) {
        _ if was == is => return None,
        (Object(was), Object(is)) => {
            was.iter().find_map(|(key, was)| difference(&format!("{path} {key}"), was, is.get(key)?))
        }
        (Array(was), Array(is)) if was.len() == is.len() && was[0].is_object() => {
            was.iter().zip(is).zip(1..).find_map(|((was, is), place)| difference(&format!("{path} {place}"), was, is))
        }
        _ => None,
    };
    within.or_else(|| Some(format!("{} was {:.120}, and is {:.120}", path.trim(), was.to_string(), is.to_string())))
}

impl Plan {
    /// This shard's games, in order.
    pub fn schedule(&self) -> impl Iterator<Item = ScheduledGame> {
        (1..=self.games)
            .map(|game| self.settings.scheduled_game(game))
            .filter(|scheduled| self.shard.holds(scheduled.pair))
    }
}

#[cfg(test)]
impl Plan {
    pub fn for_tests(engines: usize, gauntlet: bool) -> Plan {
        let (names, engines) =
            ("ABCD".chars().take(engines).map(String::from).collect(), vec![Default::default(); engines]);
        let (openings, time, sprt) = (Openings::Listed(Vec::new()), None, None);
        let settings =
            MatchSettings { engines, gauntlet, openings, time, grace_ms: 0, timeout_ms: 0, play_out: false, sprt };
        Plan { games: 8, shard: Shard::WHOLE, names, programs: Vec::new(), settings }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_pairing_plays_each_opening_with_both_colours() {
        let games = |plan: Plan| -> Vec<String> {
            let name = |engine: usize| &plan.names[engine];
            plan.schedule()
                .map(|game| format!("{}{}{}", name(game.engines[0]), name(game.engines[1]), game.round))
                .collect()
        };
        assert_eq!(games(Plan::for_tests(3, false)).join(" "), "AB0 BA0 AC0 CA0 BC0 CB0 AB1 BA1");
        assert_eq!(games(Plan::for_tests(3, true)).join(" "), "AB0 BA0 AC0 CA0 AB1 BA1 AC1 CA1");
        assert_eq!(
            games(Plan { shard: "2/2".parse().unwrap(), ..Plan::for_tests(3, false) }).join(" "),
            "AC0 CA0 AB1 BA1"
        );
    }
}
