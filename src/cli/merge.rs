//! `otrera merge`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{bail, ensure};

use crate::sys::store;
use crate::tools::arena::Merged;
use crate::tools::solving::State;

#[derive(clap::Args)]
pub struct Args {
    /// The folders of the shards of a match or a solve, or the one folder of the whole
    #[arg(required = true, value_name = "DIR")]
    folders: Vec<PathBuf>,
    /// Also write the joined folder here; `match` or `solve` can resume it
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let is_out = |folder: &&PathBuf| args.out.iter().any(|out| store::is_same_file(folder, out));
    if let Some(folder) = args.folders.iter().find(is_out) {
        bail!("{} is an input, and would be overwritten", folder.display());
    }
    if args.folders.iter().any(|folder| State::is_in(folder)) {
        return super::solve::merge::run(&args.folders, args.out.as_deref());
    }
    let merged = Merged::of(&args.folders)?;
    args.out.iter().try_for_each(|out| merged.save(out))?;
    let mut output = io::stdout().lock();
    write!(output, "{}", merged.standings())?;
    let missing = merged.missing();
    for (label, games) in [("Missing", &missing), ("Repeated", &merged.repeated), ("Mismatched", &merged.mismatched)] {
        if !games.is_empty() {
            writeln!(output, "{label} games: {}", ranges(games))?;
        }
    }
    let (missing, mismatched) = (missing.len(), merged.mismatched.len());
    ensure!(missing + mismatched == 0, "the match is not whole: {missing} games missing, {mismatched} mismatched");
    Ok(())
}

/// As in `1-4, 7`.
fn ranges(games: &[u32]) -> String {
    let mut games = games.to_vec();
    games.sort_unstable();
    games.dedup();
    let runs = games.chunk_by(|a, b| b - a == 1).map(|run| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    });
    runs.collect::<Vec<_>>().join(", ")
}
