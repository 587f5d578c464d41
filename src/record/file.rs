//! From the bytes of a file to its games.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use super::error::{FileError, MAX_FILE_BYTES, Problem, ReadError};
use super::{Record, sgf, text};
use crate::game::Position;
use crate::sys::line::read_at_most;

/// A game that has been read, and any warnings about it.
///
/// ```
/// // The last move has no arrow.
/// let parsed = otrera::record::Source::read(&b"(;GM[18];W[djdd])"[..])?.first_game()?;
/// assert!(parsed.warnings().any(|warning| warning.contains("has no arrow")));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parsed {
    /// The game.
    pub record: Record,
    pub(crate) warning: Option<String>,
}

impl Parsed {
    /// Anything in the file that had to be guessed or left out, in sentences for the user.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        self.warning.as_deref().into_iter()
    }
}

/// What a format's reader finds next: a game or a problem, and how many bytes from the end of the text it begins.
pub(super) type Found = (usize, Result<Parsed, Problem>);

/// The text of a record file of at most 1 GB. Its encoding and its format are detected.
///
/// ```
/// let source = otrera::record::Source::read("1. d1-d7/g7 g10-g8/g9\n\n1. a4-b5/c6".as_bytes())?;
/// let games = source.games(None).collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(games.iter().map(|parsed| parsed.record.game().history().len()).collect::<Vec<_>>(), [2, 1]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Source {
    text: String,
    is_garbled: bool,
}

impl Source {
    /// Reads a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Source, FileError> {
        Source::open_as(path.as_ref(), None)
    }

    /// Reads all of `input`.
    pub fn read(input: impl Read) -> Result<Source, FileError> {
        Source::read_as(input, None)
    }

    pub(crate) fn open_as(path: &Path, encoding: Option<&'static Encoding>) -> Result<Source, FileError> {
        let file = File::open(path)?;
        if file.metadata()?.len() > MAX_FILE_BYTES as u64 {
            return Err(FileError::TooLarge);
        }
        Source::read_as(file, encoding)
    }

    pub(crate) fn read_as(input: impl Read, encoding: Option<&'static Encoding>) -> Result<Source, FileError> {
        let bytes = read_at_most(input, MAX_FILE_BYTES)?.ok_or(FileError::TooLarge)?;
        let encoding = encoding.unwrap_or_else(|| {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(&bytes, true);
            detector.guess(None, Utf8Detection::Allow)
        });
        let (text, _, is_garbled) = encoding.decode(&bytes);
        Ok(Source { text: text.replace("\r\n", "\n").replace('\r', "\n"), is_garbled })
    }

    /// Whether some bytes meant nothing in the encoding, and were replaced.
    pub fn is_garbled(&self) -> bool {
        self.is_garbled
    }

    /// With line feeds for line ends.
    pub(crate) fn text(&self) -> &str {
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
            Some(outcome.map_err(|problem| ReadError::InGame { game, line, problem: problem.to_string() }))
        })
    }

    /// The first game, for a file that is expected to hold one.
    pub fn first_game(&self) -> Result<Parsed, ReadError> {
        self.games(None).next().unwrap_or(Err(ReadError::NoGame))
    }
}
