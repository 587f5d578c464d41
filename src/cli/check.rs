//! `otrera check`.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;

use super::input;
use crate::certificate;

#[derive(clap::Args)]
pub struct Args {
    /// A file from `solve --certificate`, or `-` for stdin
    file: PathBuf,
}

pub fn run(Args { file }: &Args) -> anyhow::Result<()> {
    let input: Box<dyn Read> = match file == Path::new("-") {
        true => Box::new(io::stdin()),
        false => Box::new(File::open(file).with_context(|| format!("cannot read {}", file.display()))?),
    };
    let claim = certificate::check(input::text_stream(input));
    let claim = claim.with_context(|| format!("{} proves nothing", file.display()))?;
    // The winner alone would say nothing if the file were of another position than its reader thinks.
    writeln!(io::stderr(), "Proved for {}", claim.position).ok();
    Ok(writeln!(io::stdout(), "{}", claim.winner)?)
}
