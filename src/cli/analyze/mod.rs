//! `otrera analyze`.

mod args;
mod census;
mod collection;
mod games;
mod json;
mod outputs;
mod positions;
mod queue;
mod saved_reviews;
mod summary;
mod text;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, ensure};
use indicatif::ProgressBar;

pub use self::args::Args;
use self::census::Census;
use self::collection::Collection;
use super::config::Config;
use super::{input, position};
use crate::engine::{Engine, Level, Settings};
use crate::game::Position;

const POSITION_LINES: usize = 3;
const NEED_A_GAME: &str = "--sgf, --svg, --out, --summary, --player and --puzzles need a game";

pub fn run(args: &Args) -> anyhow::Result<()> {
    // The file beside the program sets up its play, which is no guide for analysis.
    let config = args.engine.config.as_deref().map(Config::open).transpose()?.unwrap_or_default();
    let files = collection::files(&args.source)?;
    args.engine.start_log(&config.engine, files.iter().map(PathBuf::as_path))?;
    let inputs = files.iter().map(PathBuf::as_path).chain(args.engine.files()).chain(config.engine.files());
    input::protect(inputs, args.outputs())?;
    let mut settings = Settings { multipv: POSITION_LINES, ..Settings::default() };
    [&config.engine, &args.engine].into_iter().try_for_each(|flags| flags.apply(&mut settings))?;
    ensure!(settings.limits.level == Level::Max, "a level makes errors on purpose; to analyse faster, give --movetime");

    if !args.source.exists() && args.source != Path::new("-") {
        let text = args.source.to_string_lossy();
        let position = position::parse(&text).map_err(anyhow::Error::msg);
        let position = position.with_context(|| format!("cannot analyse {text}"))?;
        ensure!(args.ply.unwrap_or(0) == 0, "--ply needs a game, and this is a position");
        return analyse_position(&position.position(args.game), args, &settings);
    }
    ensure!(args.game.number.is_none() || !args.source.is_dir(), "--game needs a file, and this is a folder");
    let collection = Collection::open(files, args.game)?;
    let census = Census::take(&collection, args)?;
    if let Some(position) = census.lone_position(&collection, args.ply)? {
        return analyse_position(&position, args, &settings);
    }
    ensure!(census.games > 0 || !args.needs_a_game(), "{NEED_A_GAME}, and these are positions");
    games::answer_all(&collection, &census, args, &settings)
}

fn analyse_position(position: &Position, args: &Args, settings: &Settings) -> anyhow::Result<()> {
    ensure!(!args.needs_a_game(), "{NEED_A_GAME}, and this is a position");
    let (mut engine, progress) = (Engine::new(settings.options.clone())?, ProgressBar::new_spinner());
    progress.enable_steady_tick(Duration::from_millis(200));
    let text = positions::answer(&mut engine, position, args, settings, &progress)?;
    progress.finish_and_clear();
    Ok(writeln!(io::stdout(), "{text}")?)
}
