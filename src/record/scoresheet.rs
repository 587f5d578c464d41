//! The record that a tournament's organisers ask for, kept up to date during the game.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use serde::{Deserialize, Serialize};

use crate::game::{Colour, Game, GameResult};
use crate::record::{self, Format, Record, Source, Tag};
use crate::sys::store;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Scoresheet {
    /// Its extension picks the format. With none, nothing is written.
    pub path: Option<PathBuf>,
    /// Our own, or our team's.
    pub name: Option<String>,
    pub opponent: Option<String>,
    pub event: Option<String>,
    pub place: Option<String>,
    pub date: Option<String>,
}

impl Scoresheet {
    /// The sheet of a game that begins now. It takes another file if an earlier game has this one.
    pub fn for_new_game(&self) -> Scoresheet {
        let date = Some(record::today());
        Scoresheet { path: self.path.as_deref().map(store::unused_path), date, ..self.clone() }
    }

    /// The sheet of a resumed game, which was kept in `kept`. It stays there, unless another file is asked for or
    /// another game has taken that one.
    pub fn for_resumed_game(&self, kept: Option<&Path>, game: &Game) -> Scoresheet {
        let choose = |wanted: &Path| {
            let is_asked_for = |kept: &&Path| store::is_numbered_from(kept, wanted);
            let kept = kept.filter(is_asked_for).filter(|kept| !kept.exists() || holds(kept, game));
            kept.map_or_else(|| store::unused_path(wanted), Path::to_owned)
        };
        Scoresheet { path: self.path.as_deref().map(choose), ..self.clone() }
    }

    /// Whether the game could be written, so that a mistake shows before play begins.
    pub fn check(&self, game: &Game) -> anyhow::Result<()> {
        let Some(path) = &self.path else { return Ok(()) };
        let checked = encode(path, &Record::of(game)).and_then(|_| Ok(store::check_writable(path)?));
        checked.with_context(|| format!("cannot keep the record in {}", path.display()))
    }

    /// `ours` is the side that `name` plays. Either side is called Otrera if it has no name and `is_engine`.
    pub fn write(
        &self,
        game: &Game,
        ours: Colour,
        is_engine: impl Fn(Colour) -> bool,
        result: Option<GameResult>,
    ) -> anyhow::Result<()> {
        let Some(path) = &self.path else { return Ok(()) };
        let player = |colour, name: &Option<String>| {
            (Tag::player(colour), name.clone().or(is_engine(colour).then(|| "Otrera".to_owned())))
        };
        let mut record = Record::of(game);
        for (tag, value) in [
            (Tag::EVENT, self.event.clone()),
            (Tag::PLACE, self.place.clone()),
            (Tag::DATE, self.date.clone()),
            player(ours, &self.name),
            player(!ours, &self.opponent),
            (Tag::RESULT, result.map(|result| result.to_string())),
        ] {
            value.into_iter().for_each(|value| record.set_tag(tag, &value));
        }
        let saved = encode(path, &record).and_then(|bytes| Ok(store::save(path, &bytes)?));
        saved.with_context(|| format!("cannot save the record in {}", path.display()))
    }
}

/// After a crash the record may be one change behind: a move, or the two that `undo` takes back.
fn holds(path: &Path, game: &Game) -> bool {
    let Some(Ok(parsed)) = Source::open(path).ok().map(|source| source.first_game()) else { return false };
    parsed.record.plays().count().abs_diff(game.history().len()) <= 2
        && parsed.record.plays().zip(game.history()).all(|((_, recorded), &(_, played))| recorded == played)
}

fn encode(path: &Path, record: &Record) -> anyhow::Result<Vec<u8>> {
    match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("sgf") => Ok(record.write(Format::Sgf)?),
        Some("txt" | "am") => Ok(record.write(Format::Championship)?),
        _ => bail!("its name must end in .sgf, or in .txt or .am for the Chinese championship's format"),
    }
}
