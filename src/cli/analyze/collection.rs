//! The games of a file or a folder.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, bail, ensure};

use crate::cli::input::{self, GameFlag};
use crate::game::Position;
use crate::record::Record;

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
    pub fn open(files: &[PathBuf], game: GameFlag) -> anyhow::Result<Collection> {
        let mut collection = Collection::default();
        files.iter().for_each(|file| collection.add(file, game));
        ensure!(!collection.entries.is_empty(), "{}", collection.problems.join("\n"));
        Ok(collection)
    }

    fn add(&mut self, file: &Path, game: GameFlag) {
        let source = match input::read(file, None) {
            Ok(source) => source,
            Err(error) => return self.problems.push(format!("{error:#}")),
        };
        for (number, game) in game.games(file, &source, None) {
            match game {
                Ok(record) => self.entries.push(SourceGame { file: file.to_owned(), number, record }),
                Err(error) => self.problems.push(format!("{}: {error}", file.display())),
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

/// The records in a folder, or else `source` itself.
pub fn files(source: &Path) -> anyhow::Result<Vec<PathBuf>> {
    if !source.is_dir() {
        return Ok(vec![source.to_owned()]);
    }
    let folder = if source.join("match.json").exists() { source.join("games") } else { source.to_owned() };
    let list = || fs::read_dir(&folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>();
    let mut files = list().with_context(|| format!("cannot read {}", folder.display()))?;
    files.retain(|file| {
        let name = file.to_string_lossy().to_lowercase();
        let has = |endings: &[&str]| endings.iter().any(|ending| name.ends_with(ending));
        has(&RECORD_ENDINGS) && !has(&OTHER_ENDINGS)
    });
    files.sort();
    ensure!(!files.is_empty(), "{} has no file that ends in {}", source.display(), RECORD_ENDINGS.join(", "));
    Ok(files)
}
