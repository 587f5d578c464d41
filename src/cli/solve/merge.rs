//! `otrera merge`, for the folders of `solve --state`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::text;
use crate::engine::{Journal, Note};
use crate::sys::store::Shard;
use crate::tools::solving::{MoveResults, State};

pub fn run(folders: &[PathBuf], out: Option<&Path>) -> anyhow::Result<()> {
    for folder in folders {
        ensure!(State::is_in(folder), "{} is not the folder of a solve, as the others are", folder.display());
    }
    let (mut journal, mut notes) = (None, Vec::<Note>::new());
    let position = State::read(folders, None, |start, note| {
        journal.get_or_insert_with(|| Journal::new(start)).recall(&note);
        notes.extend(out.map(|_| note));
    })?;
    let position = position.context("no solve has begun there")?;
    if let Some(out) = out {
        State::open(out, &position, Shard::WHOLE, |_| {})?.add(notes)?;
    }
    let results = MoveResults::of(&position, &journal.unwrap_or_else(|| Journal::new(&position)));
    let winner = results.winner(position.turn());
    let verdict = winner.map(|winner| text::win(&position, winner, results.winning.first().copied()));
    let lines = [vec![position.to_string()], text::moves(&results), Vec::from_iter(verdict)].concat();
    writeln!(io::stdout(), "{}", lines.join("\n"))?;
    ensure!(winner.is_some(), "the solve is not finished: {} moves are open", results.open.len());
    Ok(())
}
