//! A file of samples that self-play adds to, and that the trainer reads.

use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};
use serde::Serialize;

use crate::game::Position;
use crate::record::samples::{FORMAT, SampleGame, SampleLine};
use crate::sys::store::{Log, Shard};

/// In a value, a win is worth this many moves besides its margin.
pub const WIN_BONUS: f32 = 4.0;

/// All that decides the games of a file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Recipe {
    /// The games take these in turn.
    pub starts: Vec<Position>,
    pub weights: String,
    pub nodes: u64,
    pub seed: u64,
    pub shard: Shard,
    /// For each ply.
    pub asides: u32,
    /// The file whose games are taken instead of playing new ones.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub replay: Option<PathBuf>,
}

pub struct SampleFile(Log<SampleLine>);

impl SampleFile {
    /// Opens or begins a file, and returns the games that it has.
    pub fn resume(path: &Path, recipe: &Recipe) -> anyhow::Result<(SampleFile, Vec<SampleGame>)> {
        let (recipe, (mut log, lines)) = (serde_json::to_value(recipe)?, Log::resume(path)?);
        if lines.is_empty() {
            log.append(&[SampleLine::Samples { format: FORMAT, recipe }])?;
            return Ok((SampleFile(log), Vec::new()));
        }
        let (begun, games) = split(path, lines)?;
        // A file that was begun before a setting existed does not name it.
        let agrees = |(name, value): (&String, &serde_json::Value)| recipe[name] == *value;
        let is_same =
            begun.as_object().is_some_and(|begun| begun.iter().all(agrees)) && begun["replay"] == recipe["replay"];
        ensure!(is_same, "{} was begun with other settings: {begun}", path.display());
        Ok((SampleFile(log), games))
    }

    pub fn read(path: &Path) -> anyhow::Result<Vec<SampleGame>> {
        Ok(split(path, Log::read(path)?)?.1)
    }

    pub fn append(&mut self, games: Vec<SampleGame>) -> anyhow::Result<()> {
        Ok(self.0.append(&games.into_iter().map(Box::new).map(SampleLine::Game).collect::<Vec<_>>())?)
    }
}

/// Files may have been joined end to end, so later headers are checked and passed over.
fn split(path: &Path, lines: Vec<SampleLine>) -> anyhow::Result<(serde_json::Value, Vec<SampleGame>)> {
    let (mut first, mut games) = (None, Vec::new());
    for line in lines {
        match line {
            SampleLine::Samples { format: FORMAT, recipe } => first = first.or(Some(recipe)),
            SampleLine::Samples { format, .. } => {
                bail!("{} has format {format}; this Otrera reads {FORMAT}", path.display())
            }
            SampleLine::Game(game) => games.push(*game),
        }
    }
    let Some(recipe) = first else { bail!("{} is not a sample file", path.display()) };
    Ok((recipe, games))
}
