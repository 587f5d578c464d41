//! The flags of `otrera analyze`.

use std::path::PathBuf;

use crate::cli::engine_flags::EngineFlags;
use crate::cli::input::GameFlag;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A record file, a folder of them or a match's folder, `-` for stdin, or a position: a FEN, a size or `cross`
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
    #[command(flatten)]
    pub(super) engine: EngineFlags,
}

const EXAMPLES: &str = "\
A position gets 3 seconds and 3 lines, and each move of a game half a second, unless the flags say otherwise.

Examples:
  otrera analyze game.sgf --svg game.svg --sgf notes.sgf
  otrera analyze game.sgf --ply 20 --multipv 5
  otrera analyze games --out reviews --movetime 100 --json";
