//! Reviewing every game of a file or a folder.

use std::collections::HashSet;
use std::fs;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

use super::{Args, json, text};
use crate::cli::{input, progress, warn};
use crate::engine::analysis::{self, Review};
use crate::engine::{Engine, Settings};
use crate::game::Position;
use crate::record::{Parsed, Record, sgf};
use crate::sys::store;

const RECORD_ENDINGS: [&str; 4] = [".sgf", ".pgn", ".txt", ".am"];

/// What a match or an earlier analysis leaves beside the games.
const OTHER_ENDINGS: [&str; 3] = [".analysis.sgf", ".fault.txt", ".transcript.txt"];

pub struct Entry {
    pub file: PathBuf,
    /// Within its file, from 1.
    pub number: usize,
    pub record: Record,
}

#[derive(Default)]
pub struct Shelf {
    entries: Vec<Entry>,
    /// Why each of the others could not be read.
    problems: Vec<String>,
}

impl Shelf {
    pub fn open(source: &Path) -> anyhow::Result<Shelf> {
        let files = if source.is_dir() { records_in(source)? } else { vec![source.to_owned()] };
        let mut shelf = Shelf::default();
        files.iter().for_each(|file| shelf.add(file));
        match &shelf.problems[..] {
            _ if !shelf.entries.is_empty() => Ok(shelf),
            [] => bail!("{} has no file that ends in {}", source.display(), RECORD_ENDINGS.join(", ")),
            problems => bail!("{}", problems.join("\n")),
        }
    }

    fn add(&mut self, file: &Path) {
        let name = file.display();
        let source = match input::read(file, None) {
            Ok(source) => source,
            Err(error) => return self.problems.push(format!("{error:#}")),
        };
        for (game, number) in source.games(None).zip(1..) {
            match game {
                Ok(Parsed { record, warning }) => {
                    warning.into_iter().for_each(|warning| warn(format!("{name}: game {number}: {warning}")));
                    self.entries.push(Entry { file: file.to_owned(), number, record });
                }
                Err(error) => self.problems.push(format!("{name}: {error}")),
            }
        }
    }

    /// The position that `ply` names, or that is all there is.
    pub fn position(&self, ply: Option<usize>) -> anyhow::Result<Option<Position>> {
        let record = &self.entries[0].record;
        let plies = record.plays().count();
        let is_alone = self.entries.len() + self.problems.len() == 1;
        let Some(ply) = ply.or((is_alone && plies == 0).then_some(0)) else { return Ok(None) };
        if let Some(problem) = self.problems.first() {
            bail!("{problem}");
        }
        ensure!(ply <= plies, "--ply is {ply}, but the game has {plies} moves");
        Ok(Some(*record.game(ply).position()))
    }
}

fn records_in(folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let folder = if folder.join("match.json").exists() { folder.join("games") } else { folder.to_owned() };
    let list = || fs::read_dir(&folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>();
    let mut files = list().with_context(|| format!("cannot read {}", folder.display()))?;
    files.retain(|file| {
        let name = file.to_string_lossy().to_lowercase();
        let has = |endings: &[&str]| endings.iter().any(|ending| name.ends_with(ending));
        has(&RECORD_ENDINGS) && !has(&OTHER_ENDINGS)
    });
    files.sort();
    Ok(files)
}

/// Each game is saved as it is done. One that cannot be read fails the run only at the end.
pub fn review_all(shelf: &Shelf, args: &Args, settings: &Settings) -> anyhow::Result<()> {
    check_outputs(shelf, args)?;
    shelf.problems.iter().try_for_each(|problem| writeln!(io::stderr(), "error: {problem}"))?;
    let mut engine = Engine::new(settings.options.clone())?;
    let bar = progress::bar(0, shelf.entries.iter().map(|entry| entry.record.plays().count() as u64).sum(), "")?;
    let (mut collection, mut names) = (String::new(), HashSet::new());
    for entry in &shelf.entries {
        bar.set_message(entry.file.display().to_string());
        let review = Review::of(&entry.record, &mut engine, settings.move_limits(None), |_| {
            bar.inc(1);
            ControlFlow::Continue(())
        });
        let notes = sgf::write(&analysis::annotate(&entry.record, &review));
        let graph = analysis::graph(&entry.record, &review).svg();
        collection += &notes;
        let name = unused_name(entry, &mut names);
        let inside = |ending| args.out.as_ref().map(|folder| folder.join(format!("{name}.analysis.{ending}")));
        let files = [(&args.sgf, &collection), (&args.svg, &graph), (&inside("sgf"), &notes), (&inside("svg"), &graph)];
        for (path, content) in files.into_iter().filter_map(|(path, content)| Some((path.as_ref()?, content))) {
            store::save(path, content.as_bytes()).with_context(|| format!("cannot save {}", path.display()))?;
        }
        let text = if args.json { json::game(entry, &review) } else { text::game(entry, &review) };
        bar.suspend(|| writeln!(io::stdout(), "{text}"))?;
    }
    bar.finish_and_clear();
    ensure!(shelf.problems.is_empty(), "{} left out, {} analysed", shelf.problems.len(), shelf.entries.len());
    Ok(())
}

/// A mistake should show before the work, not after it.
fn check_outputs(shelf: &Shelf, args: &Args) -> anyhow::Result<()> {
    let games = shelf.entries.len();
    ensure!(args.svg.is_none() || games == 1, "--svg holds one game, and there are {games}: give --out DIR");
    let is_shared = args.sgf.iter().zip(&args.svg).any(|(sgf, svg)| store::is_same_file(sgf, svg));
    ensure!(!is_shared, "--sgf and --svg name the same file");
    if let Some(folder) = &args.out {
        fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    }
    for output in args.sgf.iter().chain(&args.svg) {
        let is_input = shelf.entries.iter().any(|entry| store::is_same_file(&entry.file, output));
        ensure!(!is_input, "{} is being analysed, and would be replaced", output.display());
        store::check_writable(output).with_context(|| format!("cannot save {}", output.display()))?;
    }
    Ok(())
}

/// From the file's name, never from a player's.
fn unused_name(entry: &Entry, used: &mut HashSet<String>) -> String {
    let stem = entry.file.file_stem().filter(|&stem| stem != "-").map_or("stdin".into(), |stem| stem.to_string_lossy());
    let names = (entry.number..).map(|number| if number == 1 { stem.to_string() } else { format!("{stem}-{number}") });
    names.into_iter().find(|name| used.insert(name.to_lowercase())).unwrap_or_default()
}
