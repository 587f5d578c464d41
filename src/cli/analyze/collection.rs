//! The games of a file or a folder. Only the text of one file is held, and each game is parsed as it is needed.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, ensure};

use crate::cli::input::{self, GameFlag};
use crate::game::Colour;
use crate::record::{Record, Source, Tag};
use crate::tools::arena;

const RECORD_ENDINGS: [&str; 4] = [".sgf", ".pgn", ".txt", ".am"];

/// What a match or an earlier analysis leaves beside the games.
const OTHER_ENDINGS: [&str; 3] = [".analysis.sgf", ".fault.txt", ".transcript.txt"];

pub struct SourceGame {
    pub file: PathBuf,
    /// Within its file, from 1.
    pub number: usize,
    pub record: Record,
}

impl SourceGame {
    /// A game that ended before its first move still has players or a result.
    pub fn is_position(&self) -> bool {
        let tags = [Tag::player(Colour::White), Tag::player(Colour::Black), Tag::RESULT];
        self.record.plays().next().is_none() && tags.into_iter().all(|tag| self.record.tag(tag).is_none())
    }
}

/// A game, or why it cannot be read.
pub type Entry = Result<SourceGame, String>;

pub struct Collection {
    files: Vec<PathBuf>,
    game: GameFlag,
    /// A lone file is kept, since it may be a pipe.
    lone: Option<Source>,
}

impl Collection {
    pub fn open(files: Vec<PathBuf>, game: GameFlag) -> anyhow::Result<Collection> {
        let lone = if let [file] = &files[..] { Some(input::read_quietly(file, None)?) } else { None };
        Ok(Collection { files, game, lone })
    }

    /// Shows `visit` every game in order. With `warns`, what is odd about them is shown too.
    pub fn read(&self, warns: bool, mut visit: impl FnMut(Entry) -> anyhow::Result<()>) -> anyhow::Result<()> {
        for file in &self.files {
            let read = || input::read_quietly(file, None).map(Cow::Owned);
            let source = &match self.lone.as_ref().map_or_else(read, |source| Ok(Cow::Borrowed(source))) {
                Ok(source) => source,
                Err(error) => {
                    visit(Err(format!("{error:#}")))?;
                    continue;
                }
            };
            let mut show = |(number, game): (usize, Result<Record, _>)| {
                let entry = game.map(|record| SourceGame { file: file.clone(), number, record });
                visit(entry.map_err(|error| format!("{}: {error}", file.display())))
            };
            if warns {
                input::warn_if_garbled(file, source);
                self.game.games(file, source, None).try_for_each(show)?;
            } else {
                self.game
                    .parse(source, None)
                    .try_for_each(|(number, game)| show((number, game.map(|it| it.record))))?;
            }
        }
        Ok(())
    }
}

/// The records in a folder, or else `source` itself.
pub fn files(source: &Path) -> anyhow::Result<Vec<PathBuf>> {
    if !source.is_dir() {
        return Ok(vec![source.to_owned()]);
    }
    let mut files = Vec::new();
    for folder in arena::game_folders(source) {
        let list = || fs::read_dir(&folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>();
        files.extend(list().with_context(|| format!("cannot read {}", folder.display()))?);
    }
    files.retain(|file| {
        let name = file.to_string_lossy().to_lowercase();
        let has = |endings: &[&str]| endings.iter().any(|ending| name.ends_with(ending));
        has(&RECORD_ENDINGS) && !has(&OTHER_ENDINGS)
    });
    files.sort();
    ensure!(!files.is_empty(), "{} has no file that ends in {}", source.display(), RECORD_ENDINGS.join(", "));
    Ok(files)
}
