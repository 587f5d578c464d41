//! Joining the shards of a match.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

use super::folder::{self, Contents, Folder};
use super::plan::Plan;
use super::result::FinishedGame;
use super::standings::Standings;
use crate::engine::openings::Opening;
use crate::sys::store::Shard;

pub struct Merged<'a> {
    plan: Plan,
    openings: BTreeMap<u32, Opening>,
    /// The first copy of each game, and the folder that has it.
    games: BTreeMap<u32, (FinishedGame, &'a Path)>,
    /// Games that came again, the same as before.
    pub repeated: Vec<u32>,
    /// Games that came again with other moves, or whose players or opening are not the match's. They are left out.
    pub mismatched: Vec<u32>,
}

impl<'a> Merged<'a> {
    pub fn of(folders: &'a [PathBuf]) -> anyhow::Result<Merged<'a>> {
        let mut merged = None;
        for path in folders {
            let Contents { plan, openings, results } = Contents::read(path)?;
            let plan = plan.context("the folder has no plan")?;
            let merged = merged.get_or_insert_with(|| {
                let (openings, games, repeated, mismatched) = Default::default();
                Merged { plan: Plan { shard: Shard::WHOLE, ..plan.clone() }, openings, games, repeated, mismatched }
            });
            if let Some(difference) = merged.plan.settings.difference(&plan.settings) {
                bail!(
                    "mismatched shards: {} has other settings than {}: {difference}",
                    path.display(),
                    folders[0].display()
                );
            }
            merged.plan.games = merged.plan.games.max(plan.games);
            for (round, opening) in openings {
                merged.openings.entry(round).or_insert(opening);
            }
            results.into_iter().for_each(|result| merged.add(result, path));
        }
        merged.context("no folder was given")
    }

    fn add(&mut self, result: FinishedGame, path: &'a Path) {
        let has_its_opening = || {
            let (settings, scheduled) = (&self.plan.settings, self.plan.settings.scheduled_game(result.game));
            let opening =
                self.openings.get(&scheduled.round).map(|drawn| settings.opening_for(&scheduled.engines, drawn));
            opening.is_some_and(|opening| result.moves.starts_with(&opening.moves))
        };
        let fits = folder::fits(&self.plan, &result) && has_its_opening();
        match self.games.entry(result.game) {
            Entry::Vacant(place) if fits => drop(place.insert((result, path))),
            Entry::Occupied(first) if first.get().0 == result => self.repeated.push(result.game),
            _ => self.mismatched.push(result.game),
        }
    }

    #[cfg(feature = "web")]
    pub fn results(&self) -> impl DoubleEndedIterator<Item = &FinishedGame> {
        self.games.values().map(|(result, _)| result)
    }

    #[cfg(feature = "web")]
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    pub fn standings(&self) -> Standings {
        Standings::new(&self.plan, self.games.values().map(|(result, _)| result))
    }

    /// Once a test is decided, the games after the last one played are not wanted.
    pub fn missing(&self) -> Vec<u32> {
        let last_played = self.games.keys().next_back().copied().unwrap_or(0);
        let last = if self.standings().is_decided() { last_played } else { self.plan.games };
        (1..=last).filter(|game| !self.games.contains_key(game)).collect()
    }

    /// Writes the folder of the unsharded match, which `match` can resume. It finishes one that an earlier merge began.
    pub fn save(&self, path: &Path) -> anyhow::Result<()> {
        let (mut folder, Contents { plan, openings, results }) = Folder::open(path)?;
        let is_ours = |plan: Plan| (plan.shard, &plan.settings) == (self.plan.shard, &self.plan.settings);
        let is_merged = |result: &FinishedGame| self.games.get(&result.game).is_some_and(|(game, _)| game == result);
        ensure!(
            plan.is_none_or(is_ours)
                && results.iter().all(is_merged)
                && openings.iter().all(|(round, opening)| self.openings.get(round) == Some(opening)),
            "{} already holds a match, with other settings or games",
            path.display()
        );
        folder.save_plan(&self.plan)?;
        folder.add_openings(self.openings.iter().filter(|(round, _)| !openings.contains_key(round)))?;
        let saved: HashSet<u32> = results.iter().map(|result| result.game).collect();
        let mut games = self.games.values().filter(|(result, _)| !saved.contains(&result.game));
        games.try_for_each(|(result, from)| folder.add_game(result, &folder::read_game_files(from, result.game)))
    }
}
