//! The flags of `otrera analyze`.

use std::path::{Path, PathBuf};

use crate::cli::engine_flags::EngineFlags;
use crate::cli::input::GameFlag;
use crate::engine::analysis::summary::player_name;
use crate::game::Colour;
use crate::record::Record;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A file of records or FENs, a folder of them or a match's folder, `-` for stdin, or a position: a FEN, a size or `cross`
    #[arg(value_name = "FILE")]
    pub(super) source: PathBuf,
    #[command(flatten)]
    pub(super) game: GameFlag,
    /// Analyse only the position after this many moves of the first game, or of --game
    #[arg(long, value_name = "N")]
    pub(super) ply: Option<usize>,
    /// Print one JSON object a line
    #[arg(long)]
    pub(super) json: bool,
    /// Save the games with comments, and the better lines as variations
    #[arg(long, value_name = "FILE")]
    pub(super) sgf: Option<PathBuf>,
    /// Save the graph of a single game
    #[arg(long, value_name = "FILE")]
    pub(super) svg: Option<PathBuf>,
    /// Save both for each game, as NAME.analysis.sgf and NAME.analysis.svg
    #[arg(long, value_name = "DIR")]
    pub(super) out: Option<PathBuf>,
    /// Sum up each player's games, on every core; the same command resumes
    #[arg(long, conflicts_with = "ply")]
    pub(super) summary: bool,
    /// Take only this player's games, and only this player's moves for --summary and --puzzles
    #[arg(long, value_name = "NAME", conflicts_with = "ply")]
    pub(super) player: Option<String>,
    /// Save the positions in which one move was clearly best and was missed, as SGF problems
    #[arg(long, value_name = "FILE", conflicts_with = "ply")]
    pub(super) puzzles: Option<PathBuf>,
    #[command(flatten)]
    pub(super) engine: EngineFlags,
}

const EXAMPLES: &str = "\
A position gets 3 seconds and 3 lines, unless the flags say otherwise. In a game, each search gets half a second, or with
--summary 150,000 nodes. Most moves take one search, and a mistake takes several.

Examples:
  otrera analyze game.sgf --svg game.svg --sgf notes.sgf
  otrera analyze game.sgf --ply 20 --multipv 5
  otrera analyze games --out reviews --movetime 100 --json
  otrera analyze games.pgn --summary --player Ada --puzzles puzzles.sgf
  otrera analyze - --json < positions.txt";

impl Args {
    /// The files that it names to be written.
    pub(super) fn outputs(&self) -> impl Iterator<Item = &Path> {
        [&self.sgf, &self.svg, &self.puzzles].into_iter().filter_map(Option::as_deref)
    }

    pub(super) fn needs_a_game(&self) -> bool {
        self.outputs().next().is_some() || self.out.is_some() || self.summary || self.player.is_some()
    }

    /// The sides of a game that are asked about.
    pub(super) fn sides(&self, record: &Record) -> Vec<Colour> {
        let is_named = |colour, name: &String| player_name(record, colour).to_lowercase() == name.trim().to_lowercase();
        let sides = [Colour::White, Colour::Black].into_iter();
        sides.filter(|&colour| self.player.iter().all(|name| is_named(colour, name))).collect()
    }
}
