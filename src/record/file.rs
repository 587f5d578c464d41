//! From the bytes of a file to its games.

use std::cell::LazyCell;
use std::fs::File;
use std::io::Read;
use std::num::NonZero;
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use super::error::{FileError, MAX_FILE_BYTES, Problem, ReadError};
use super::{Record, botzone, samples, sgf, text};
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
    pub(crate) warnings: Vec<String>,
}

impl Parsed {
    /// Anything in the file that had to be guessed or left out, in sentences for the user.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        self.warnings.iter().map(String::as_str)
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
        let detected = LazyCell::new(|| {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(&bytes, true);
            detector.guess(None, Utf8Detection::Allow)
        });
        let mut source = Source { text: String::new(), is_garbled: false };
        for (part, declared) in sgf::split_by_charset(&bytes) {
            let (text, _, is_garbled) = encoding.or(declared).unwrap_or_else(|| *detected).decode(part);
            source.text += &with_line_feeds(&text);
            source.is_garbled |= is_garbled;
        }
        Ok(source)
    }

    /// For text that is decoded already, whatever encoding it names.
    pub fn of_text(text: &str) -> Source {
        Source { text: with_line_feeds(text.trim_start_matches('\u{feff}')), is_garbled: false }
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
        let sgf = sgf::find(rest).filter(|&at| !text::quotes(&rest[..at], &rest[at..]));
        let (is_log, mut lists) =
            (botzone::find(&rest[..sgf.unwrap_or(rest.len())]).is_some(), text::Reader::default());
        let are_samples = samples::begins(rest);
        let mut next_game = move |rest: &mut &str| match sgf {
            _ if are_samples => samples::next_game(rest),
            _ if is_log => botzone::next_game(rest),
            Some(_) => sgf::next_game(rest, start),
            None => lists.next_game(rest, start),
        };
        let (mut game, mut line, mut counted) = (0, 1, 0);
        std::iter::from_fn(move || {
            game += 1;
            let Some((from_end, outcome)) = next_game(&mut rest) else {
                return (game == 1).then_some(Err(ReadError::NoGame));
            };
            let begins = self.text.len() - from_end;
            line += self.text[std::mem::replace(&mut counted, begins)..begins].matches('\n').count();
            Some(outcome.map_err(|problem| ReadError::InGame { game, line, problem: problem.to_string() }))
        })
    }

    /// The first game, for a file that is expected to hold one.
    pub fn first_game(&self) -> Result<Parsed, ReadError> {
        self.game(NonZero::<usize>::MIN, None)
    }

    /// The game of this number. Those that cannot be read are counted too.
    pub(crate) fn game(&self, number: NonZero<usize>, start: Option<Position>) -> Result<Parsed, ReadError> {
        match self.games(start).zip(1..).take(number.get()).last() {
            Some((game, reached)) if reached == number.get() => game,
            Some((Err(ReadError::NoGame), _)) | None => Err(ReadError::NoGame),
            Some((_, games)) => Err(ReadError::NoSuchGame { game: number.get(), games }),
        }
    }
}

fn with_line_feeds(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}
