//! The files that reviews are saved in. Each grows as a game is done.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::args::Args;
use super::collection::SourceGame;
use super::saved_reviews::Reviewed;
use crate::cli::input;
use crate::engine::analysis::{self, puzzle};
use crate::record::sgf;
use crate::sys::store;

pub struct Outputs<'a> {
    args: &'a Args,
    /// The files that this run has begun, and so adds to.
    begun: HashSet<&'a Path>,
    /// Those used in `--out`, in lower case.
    names: HashSet<String>,
    pub puzzles: usize,
}

impl<'a> Outputs<'a> {
    /// A mistake should show before the work, not after it.
    pub fn check(args: &'a Args, games: usize) -> anyhow::Result<Outputs<'a>> {
        ensure!(args.svg.is_none() || games == 1, "--svg holds one game, and there are {games}: give --out DIR");
        for (index, output) in args.outputs().enumerate() {
            let is_shared = args.outputs().take(index).any(|other| store::is_same_file(output, other));
            ensure!(!is_shared, "two flags name the same file, {}", output.display());
        }
        if let Some(folder) = &args.out {
            fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
        }
        for output in args.outputs() {
            store::check_writable(output).with_context(|| format!("cannot save {}", output.display()))?;
        }
        Ok(Outputs { args, begun: HashSet::new(), names: HashSet::new(), puzzles: 0 })
    }

    pub fn add(&mut self, game: &SourceGame, Reviewed { review, puzzles }: &Reviewed) -> anyhow::Result<()> {
        let sides = self.args.sides(&game.record);
        let missed = puzzles.iter().map(|ply| &review.moves[ply - 1]).filter(|missed| sides.contains(&missed.colour));
        let problems: Vec<String> = missed.map(|missed| sgf::write(&puzzle::problem(&game.record, missed))).collect();
        self.puzzles += problems.len();
        if self.args.outputs().next().is_none() && self.args.out.is_none() {
            return Ok(());
        }
        let notes = sgf::write(&analysis::annotate(&game.record, review));
        let graph = analysis::graph(&game.record, review).svg();
        for (path, text) in
            [(&self.args.sgf, &notes), (&self.args.svg, &graph), (&self.args.puzzles, &problems.concat())]
        {
            if let Some(path) = path {
                let write = if self.begun.insert(path) { store::save } else { store::append };
                write(path, text.as_bytes()).with_context(|| format!("cannot save {}", path.display()))?;
            }
        }
        if let Some(folder) = &self.args.out {
            let name = self.unused_name(game);
            let paths = ["sgf", "svg"].map(|ending| folder.join(format!("{name}.analysis.{ending}")));
            input::protect([&*game.file], paths.iter().map(PathBuf::as_path))?;
            for (path, text) in paths.iter().zip([notes, graph]) {
                store::save(path, text.as_bytes()).with_context(|| format!("cannot save {}", path.display()))?;
            }
        }
        Ok(())
    }

    /// From the file's name, never from a player's.
    fn unused_name(&mut self, game: &SourceGame) -> String {
        let stem =
            game.file.file_stem().filter(|&stem| stem != "-").map_or("stdin".into(), |stem| stem.to_string_lossy());
        let mut names =
            (game.number..).map(|number| if number == 1 { stem.to_string() } else { format!("{stem}-{number}") });
        names.find(|name| self.names.insert(name.to_lowercase())).unwrap_or_default()
    }
}
