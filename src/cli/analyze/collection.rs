//! The games of a file or a folder.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, bail, ensure};

use crate::cli::{input, warn};
use crate::game::Position;
use crate::record::{Parsed, Record};

const RECORD_ENDINGS: [&str; 4] = [".sgf", ".pgn", ".txt", ".am"];

/// What a match or an earlier analysis leaves beside the games.
const OTHER_ENDINGS: [&str; 3] = [".analysis.sgf", ".fault.txt", ".transcript.txt"];

pub struct SourceGame {
    pub file: PathBuf,
    /// Within its file, from 1.
    pub number: usize,
    pub record: Record,
}

#[derive(Default)]
pub struct Collection {
    pub entries: Vec<SourceGame>,
    /// Why each of the others could not be read.
    pub problems: Vec<String>,
}

impl Collection {
    pub fn open(source: &Path) -> anyhow::Result<Collection> {
        let files = if source.is_dir() { records_in(source)? } else { vec![source.to_owned()] };
        let mut collection = Collection::default();
        files.iter().for_each(|file| collection.add(file));
        match &collection.problems[..] {
            _ if !collection.entries.is_empty() => Ok(collection),
            [] => bail!("{} has no file that ends in {}", source.display(), RECORD_ENDINGS.join(", ")),
            problems => bail!("{}", problems.join("\n")),
        }
    }

    fn add(&mut self, file: &Path) {
        let name = file.display();
        let source = match input::read(file, None) {
            Ok(source) => source,
            Err(error) => return self.problems.push(format!("{error:#}")),
        };
        for (game, number) in source.games(None).zip(1..) {
            match game {
                Ok(Parsed { record, warning }) => {
                    warning.into_iter().for_each(|warning| warn(format!("{name}: game {number}: {warning}")));
                    self.entries.push(SourceGame { file: file.to_owned(), number, record });
                }
                Err(error) => self.problems.push(format!("{name}: {error}")),
            }
        }
    }

    /// The position that `ply` names, or that is all there is.
    pub fn position(&self, ply: Option<usize>) -> anyhow::Result<Option<Position>> {
        let record = &self.entries[0].record;
        let plies = record.plays().count();
        let is_alone = self.entries.len() + self.problems.len() == 1;
        let Some(ply) = ply.or((is_alone && plies == 0).then_some(0)) else { return Ok(None) };
        if let Some(problem) = self.problems.first() {
            bail!("{problem}");
        }
        ensure!(ply <= plies, "--ply is {ply}, but the game has {plies} moves");
        Ok(Some(*record.game_until(ply).position()))
    }
}

fn records_in(folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let folder = if folder.join("match.json").exists() { folder.join("games") } else { folder.to_owned() };
    let list = || fs::read_dir(&folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>();
    let mut files = list().with_context(|| format!("cannot read {}", folder.display()))?;
    files.retain(|file| {
        let name = file.to_string_lossy().to_lowercase();
        let has = |endings: &[&str]| endings.iter().any(|ending| name.ends_with(ending));
        has(&RECORD_ENDINGS) && !has(&OTHER_ENDINGS)
    });
    files.sort();
    Ok(files)
}
