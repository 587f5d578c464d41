//! From the bytes of a file to its games.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use super::error::{FileError, MAX_FILE_BYTES, Problem, ReadError};
use super::{Record, sgf, text};
use crate::game::Position;

/// A game, and what its reader should be told about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parsed {
    pub record: Record,
    pub warning: Option<String>,
}

/// What a format's reader finds next: a game or a problem, and how many bytes from the end of the text it begins.
pub(super) type Found = (usize, Result<Parsed, Problem>);

/// The text of a record file.
pub struct Source {
    text: String,
    /// Some bytes meant nothing in the encoding, and were replaced.
    pub is_garbled: bool,
}

impl Source {
    pub fn open(path: &Path, encoding: Option<&'static Encoding>) -> Result<Source, FileError> {
        let file = File::open(path)?;
        if file.metadata()?.len() > MAX_FILE_BYTES {
            return Err(FileError::TooLarge);
        }
        Source::read(file, encoding)
    }

    pub fn read(input: impl Read, encoding: Option<&'static Encoding>) -> Result<Source, FileError> {
        let mut bytes = Vec::new();
        if input.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_FILE_BYTES {
            return Err(FileError::TooLarge);
        }
        let encoding = encoding.unwrap_or_else(|| {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(&bytes, true);
            detector.guess(None, Utf8Detection::Allow)
        });
        let (text, _, is_garbled) = encoding.decode(&bytes);
        Ok(Source { text: text.replace("\r\n", "\n").replace('\r', "\n"), is_garbled })
    }

    /// With line feeds for line ends.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Each game in turn, and at least one item. `start` is for games that do not say where they start.
    pub fn games(&self, start: Option<Position>) -> impl Iterator<Item = Result<Parsed, ReadError>> {
        let mut rest = self.text.as_str();
        let is_sgf = sgf::find(rest).is_some_and(|at| !text::quotes(&rest[..at], &rest[at..]));
        let next_game = if is_sgf { sgf::next_game } else { text::next_game };
        let (mut game, mut line, mut counted) = (0, 1, 0);
        std::iter::from_fn(move || {
            game += 1;
            let Some((from_end, outcome)) = next_game(&mut rest, start) else {
                return (game == 1).then_some(Err(ReadError::NoGame));
            };
            let begins = self.text.len() - from_end;
            line += self.text[std::mem::replace(&mut counted, begins)..begins].matches('\n').count();
            Some(outcome.map_err(|problem| ReadError::InGame { game, line, problem }))
        })
    }

    /// For uses that take one game.
    pub fn first_game(&self) -> Result<Parsed, ReadError> {
        self.games(None).next().unwrap_or(Err(ReadError::NoGame))
    }
}
