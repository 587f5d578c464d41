//! The reviews of a long run, kept on disk so that the same command goes on where it stopped.
//!
//! Each line has a key that stands for a game's moves and for all that its review depends on. So a game that has been
//! changed, or a run with other settings, finds nothing and is reviewed afresh.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::args::Args;
use crate::engine::Settings;
use crate::engine::analysis::Review;
use crate::record::Record;
use crate::sys::Key;
use crate::sys::store::Log;

const FORMAT: u32 = 1;
const NAME: &str = "reviews.jsonl";

#[derive(Clone, Serialize, Deserialize)]
pub struct Reviewed {
    pub review: Review,
    /// Their plies.
    pub puzzles: Vec<usize>,
}

#[derive(Serialize, Deserialize)]
struct Line {
    format: u32,
    key: String,
    /// It is not looked into unless the format and the key fit.
    reviewed: serde_json::Value,
}

pub struct SavedReviews {
    log: Log<Line>,
    places: HashMap<String, u64>,
    settings: String,
}

impl SavedReviews {
    /// In the folder of `--out`, or else in or beside what is read. A pipe has no such place.
    pub fn path(args: &Args) -> Option<PathBuf> {
        match args.out.as_ref().or(args.source.is_dir().then_some(&args.source)) {
            Some(folder) => Some(folder.join(NAME)),
            None if args.source != Path::new("-") && args.source.is_file() => {
                let mut path = args.source.clone();
                path.as_mut_os_string().push(format!(".{NAME}"));
                Some(path)
            }
            None => None,
        }
    }

    pub fn open(path: &Path, settings: &Settings) -> anyhow::Result<SavedReviews> {
        let mut places = HashMap::new();
        let log = Log::resume_with(path, |place, line: Line| {
            places.extend((line.format == FORMAT).then_some((line.key, place)))
        })?;
        let (limits, options) = (settings.move_limits(None), &settings.options);
        let numbers =
            (limits.movetime, limits.nodes, limits.depth, options.hash_mb, options.seed, options.weights.checksum());
        Ok(SavedReviews { log, places, settings: serde_json::to_string(&(env!("CARGO_PKG_VERSION"), numbers))? })
    }

    pub fn find(&mut self, record: &Record) -> anyhow::Result<Option<Reviewed>> {
        let Some(&place) = self.places.get(&self.key(record)) else { return Ok(None) };
        let reviewed = serde_json::from_value::<Reviewed>(self.log.entry_at(place)?.reviewed).ok();
        Ok(reviewed.filter(|reviewed| fits(reviewed, record)))
    }

    pub fn add(&mut self, record: &Record, reviewed: &Reviewed) -> anyhow::Result<()> {
        Ok(self.log.append(&[Line {
            format: FORMAT,
            key: self.key(record),
            reviewed: serde_json::to_value(reviewed)?,
        }])?)
    }

    fn key(&self, record: &Record) -> String {
        let plays: String = record.plays().map(|(colour, mv)| format!(" {colour} {mv}")).collect();
        let text = format!(
            "{} {}{plays} {} {}",
            self.settings,
            record.start,
            record.last_position().turn(),
            record.given_plies()
        );
        format!("{:016x}", Key::of(0, text.bytes().map(u64::from)).check)
    }
}

/// The file may have been edited.
fn fits(Reviewed { review, puzzles }: &Reviewed, record: &Record) -> bool {
    review.moves.iter().map(|reviewed| (reviewed.ply, (reviewed.colour, reviewed.mv))).eq((1..).zip(record.plays()))
        && puzzles.iter().all(|ply| (1..=review.moves.len()).contains(ply))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::record::Source;

    #[test]
    fn a_line_of_format_1_is_read_whole() {
        let text = include_str!("../../../tests/fixtures/reviews-format-1.jsonl");
        let line: Line = serde_json::from_str(text).unwrap();
        let reviewed: Reviewed = serde_json::from_value(line.reviewed.clone()).unwrap();
        assert_eq!((line.format, serde_json::to_value(&reviewed).unwrap()), (1, line.reviewed));
        let game = |mv| Source::read(format!("3/1Q*/q** w\n{mv}").as_bytes()).unwrap().first_game().unwrap().record;
        assert!(fits(&reviewed, &game("b2-b3/b2")) && !fits(&reviewed, &game("b2-a2/b2")));
    }
}
