//! The folder of `solve --state`. Each shard adds to a log of its own, and reads them all.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use serde::{Deserialize, Serialize};

use crate::engine::Note;
use crate::game::Position;
use crate::sys::store::{Log, Shard};

const FORMAT: u32 = 1;
const PREFIX: &str = "solve-";
const SUFFIX: &str = ".jsonl";

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Line {
    Solve { format: u32, position: Position },
    Note(Note),
}

pub struct State {
    log: Log<Line>,
    /// Those that were there, and those that have been added.
    pub notes: usize,
}

impl State {
    /// Opens or begins a shard's log. `visit` is shown the notes of every log in the folder.
    pub fn open(folder: &Path, start: &Position, shard: Shard, mut visit: impl FnMut(Note)) -> anyhow::Result<State> {
        std::fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
        let mut notes = 0;
        State::read(&[folder.to_owned()], Some(*start), |_, note| {
            notes += 1;
            visit(note);
        })?;
        let path = folder.join(format!("{PREFIX}{}{SUFFIX}", shard.to_string().replace('/', "-of-")));
        let mut is_new = true;
        let mut log = Log::resume_with(&path, |_, _| is_new = false)?;
        if is_new {
            log.append(&[Line::Solve { format: FORMAT, position: *start }])?;
        }
        Ok(State { log, notes })
    }

    pub fn add(&mut self, notes: Vec<Note>) -> anyhow::Result<()> {
        if !notes.is_empty() {
            self.notes += notes.len();
            self.log.append(&notes.into_iter().map(Line::Note).collect::<Vec<_>>())?;
        }
        Ok(())
    }

    pub fn is_in(folder: &Path) -> bool {
        logs(folder).is_ok_and(|logs| !logs.is_empty())
    }

    /// Shows `visit` each note with the position that is solved, and gives that. All the logs must agree on it.
    pub fn read(
        folders: &[PathBuf],
        mut start: Option<Position>,
        mut visit: impl FnMut(&Position, Note),
    ) -> anyhow::Result<Option<Position>> {
        for path in folders.iter().map(|folder| logs(folder)).collect::<anyhow::Result<Vec<_>>>()?.concat() {
            let (mut own, mut outcome) = (None, Ok(()));
            let mut take = |line| {
                match (line, own) {
                    (Line::Solve { format: FORMAT, position }, _) => {
                        let wanted = *start.get_or_insert(position);
                        ensure!(position == wanted, "it is of the position {position}, and not of {wanted}");
                        own = Some(position);
                    }
                    (Line::Solve { format, .. }, _) => bail!("its format is {format}, and this Otrera reads {FORMAT}"),
                    (Line::Note(note), Some(own)) if fits(&note, &own) => visit(&own, note),
                    (Line::Note(note), _) => bail!("its note on {} is of another solve", note.position),
                }
                Ok(())
            };
            Log::read_with(&path, |line| outcome = std::mem::replace(&mut outcome, Ok(())).and_then(|()| take(line)))?;
            outcome.with_context(|| format!("cannot use {}", path.display()))?;
        }
        Ok(start)
    }
}

fn fits(note: &Note, start: &Position) -> bool {
    let squares = start.area();
    (note.position.width(), note.position.height()) == (start.width(), start.height())
        && usize::from(note.lead.unsigned_abs()) <= squares
}

fn logs(folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let entries = std::fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let entries = entries.with_context(|| format!("cannot read {}", folder.display()))?;
    let is_log = |name: &str| name.starts_with(PREFIX) && name.ends_with(SUFFIX);
    let mut paths: Vec<PathBuf> =
        entries.iter().filter(|entry| is_log(&entry.file_name().to_string_lossy())).map(|entry| entry.path()).collect();
    paths.sort();
    Ok(paths)
}
