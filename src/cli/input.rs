//! A FILE argument.

use std::io;
use std::path::Path;

use anyhow::Context;
use encoding_rs::Encoding;

use crate::record::Source;

/// `-` is stdin.
pub fn read(file: &Path, encoding: Option<&'static Encoding>) -> anyhow::Result<Source> {
    let source =
        if file == Path::new("-") { Source::read_as(io::stdin(), encoding) } else { Source::open_as(file, encoding) };
    source.with_context(|| format!("cannot read {}", file.display()))
}
