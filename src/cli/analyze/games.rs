//! Reviewing every game of a file or a folder.

use std::collections::HashSet;
use std::fs;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{Context, ensure};

use super::args::Args;
use super::collection::{Collection, SourceGame};
use super::{json, text};
use crate::cli::{input, progress};
use crate::engine::analysis::{self, Review};
use crate::engine::{Engine, Settings};
use crate::record::sgf;
use crate::sys::store;

/// Each game is saved as it is done. One that cannot be read fails the run only at the end.
pub fn review_all(collection: &Collection, args: &Args, settings: &Settings) -> anyhow::Result<()> {
    check_outputs(collection, args)?;
    collection.problems.iter().try_for_each(|problem| writeln!(io::stderr(), "error: {problem}"))?;
    let mut engine = Engine::new(settings.options.clone())?;
    let bar = progress::bar(0, collection.entries.iter().map(|entry| entry.record.plays().count() as u64).sum(), "")?;
    let (mut all_notes, mut names) = (String::new(), HashSet::new());
    for entry in &collection.entries {
        bar.set_message(entry.file.display().to_string());
        let review = Review::of(&entry.record, &mut engine, settings.move_limits(None), |_| {
            bar.inc(1);
            ControlFlow::Continue(())
        });
        let notes = sgf::write(&analysis::annotate(&entry.record, &review));
        let graph = analysis::graph(&entry.record, &review).svg();
        all_notes += &notes;
        let name = unused_name(entry, &mut names);
        let inside = |ending| args.out.as_ref().map(|folder| folder.join(format!("{name}.analysis.{ending}")));
        input::protect([&*entry.file], [inside("sgf"), inside("svg")].iter().flatten().map(PathBuf::as_path))?;
        let files = [(&args.sgf, &all_notes), (&args.svg, &graph), (&inside("sgf"), &notes), (&inside("svg"), &graph)];
        for (path, content) in files.into_iter().filter_map(|(path, content)| Some((path.as_ref()?, content))) {
            store::save(path, content.as_bytes()).with_context(|| format!("cannot save {}", path.display()))?;
        }
        let text = if args.json { json::game(entry, &review) } else { text::game(entry, &review) };
        bar.suspend(|| writeln!(io::stdout(), "{text}"))?;
    }
    bar.finish_and_clear();
    ensure!(
        collection.problems.is_empty(),
        "{} left out, {} analysed",
        collection.problems.len(),
        collection.entries.len()
    );
    Ok(())
}

/// A mistake should show before the work, not after it.
fn check_outputs(collection: &Collection, args: &Args) -> anyhow::Result<()> {
    let games = collection.entries.len();
    ensure!(args.svg.is_none() || games == 1, "--svg holds one game, and there are {games}: give --out DIR");
    let is_shared = args.sgf.iter().zip(&args.svg).any(|(sgf, svg)| store::is_same_file(sgf, svg));
    ensure!(!is_shared, "--sgf and --svg name the same file");
    if let Some(folder) = &args.out {
        fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    }
    for output in args.sgf.iter().chain(&args.svg) {
        store::check_writable(output).with_context(|| format!("cannot save {}", output.display()))?;
    }
    Ok(())
}

/// From the file's name, never from a player's.
fn unused_name(entry: &SourceGame, used: &mut HashSet<String>) -> String {
    let stem = entry.file.file_stem().filter(|&stem| stem != "-").map_or("stdin".into(), |stem| stem.to_string_lossy());
    let names = (entry.number..).map(|number| if number == 1 { stem.to_string() } else { format!("{stem}-{number}") });
    names.into_iter().find(|name| used.insert(name.to_lowercase())).unwrap_or_default()
}
