//! The files that a command reads.

use std::io::{self, BufRead, BufReader, Read};
use std::num::NonZero;
use std::path::Path;

use anyhow::{Context, ensure};
use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytes;

use super::warn;
use crate::game::Position;
use crate::record::{Parsed, ReadError, Record, Source};
use crate::sys::line::LineFeeds;
use crate::sys::store;

#[derive(Clone, Copy, Default, clap::Args)]
pub struct GameFlag {
    /// Take only this game of a record file, from 1
    #[arg(id = "game", long = "game", value_name = "N")]
    pub number: Option<NonZero<usize>>,
}

/// `-` is stdin.
pub fn read(file: &Path, encoding: Option<&'static Encoding>) -> anyhow::Result<Source> {
    read_quietly(file, encoding).inspect(|source| warn_if_garbled(file, source))
}

pub fn read_quietly(file: &Path, encoding: Option<&'static Encoding>) -> anyhow::Result<Source> {
    ensure!(!store::is_stdout(Some(file)), "{} is an input, and would be overwritten by stdout", file.display());
    let source =
        if file == Path::new("-") { Source::read_as(io::stdin(), encoding) } else { Source::open_as(file, encoding) };
    source.with_context(|| format!("cannot read {}", file.display()))
}

pub fn warn_if_garbled(file: &Path, source: &Source) {
    if source.is_garbled() {
        let file = file.display();
        warn(format!(
            "{file}: some bytes are not text and were replaced; `convert --encoding` names the right encoding"
        ));
    }
}

impl GameFlag {
    /// Each game of `file` that is wanted, with its number. Its warnings are shown as it is read.
    pub fn games<'a>(
        self,
        file: &'a Path,
        source: &'a Source,
        start: Option<Position>,
    ) -> impl Iterator<Item = (usize, Result<Record, ReadError>)> + 'a {
        self.parse(source, start).map(move |(number, game)| {
            let warnings = game.iter().flat_map(|parsed| parsed.warnings());
            warnings.for_each(|warning| warn(format!("{}: game {number}: {warning}", file.display())));
            (number, game.map(|parsed| parsed.record))
        })
    }

    /// The same games, with nothing shown.
    pub fn parse(
        self,
        source: &Source,
        start: Option<Position>,
    ) -> impl Iterator<Item = (usize, Result<Parsed, ReadError>)> {
        let one = self.number.map(|number| (number.get(), source.game(number, start)));
        let all = self.number.is_none().then(|| (1..).zip(source.games(start)));
        one.into_iter().chain(all.into_iter().flatten())
    }
}

/// Text too long to hold whole, as UTF-8 whose lines end in line feeds.
pub fn text_stream(input: impl Read) -> impl BufRead {
    BufReader::new(LineFeeds::new(DecodeReaderBytes::new(input)))
}

/// Fails if a file that is to be written is also one that is read. The store itself guards a redirected stdin.
pub fn protect<'a>(
    inputs: impl IntoIterator<Item = &'a Path>,
    outputs: impl IntoIterator<Item = &'a Path>,
) -> anyhow::Result<()> {
    let outputs: Vec<&Path> = outputs.into_iter().filter(|output| output.is_file()).collect();
    inputs.into_iter().try_for_each(|input| {
        let is_written = outputs.iter().any(|output| store::is_same_file(input, output));
        ensure!(!is_written, "{} is an input, and would be overwritten", input.display());
        Ok(())
    })
}
