//! `otrera analyze`.

mod args;
mod collection;
mod games;
mod json;
mod text;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, ensure};
use indicatif::ProgressBar;

pub use self::args::Args;
use self::collection::Collection;
use super::config::Config;
use super::{input, position};
use crate::engine::{Engine, Event, Level, SearchRequest, Settings, analysis};
use crate::game::Position;

const POSITION_LINES: usize = 3;
const TIME_FOR_EACH_MOVE: Duration = Duration::from_millis(500);

pub fn run(args: &Args) -> anyhow::Result<()> {
    // The file beside the program sets up its play, which is no guide for analysis.
    let config = args.engine.config.as_deref().map(Config::open).transpose()?.unwrap_or_default();
    let files = collection::files(&args.source)?;
    args.engine.start_log(&config.engine, files.iter().map(PathBuf::as_path))?;
    let inputs = files.iter().map(PathBuf::as_path).chain(args.engine.files()).chain(config.engine.files());
    input::protect(inputs, args.sgf.iter().chain(&args.svg).map(PathBuf::as_path))?;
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
    let collection = Collection::open(&files, args.game)?;
    match collection.position(args.ply)? {
        Some(position) => analyse_position(&position, args, &settings),
        None => games::review_all(&collection, args, &Settings { usual_movetime: TIME_FOR_EACH_MOVE, ..settings }),
    }
}

fn analyse_position(position: &Position, args: &Args, settings: &Settings) -> anyhow::Result<()> {
    ensure!(
        [&args.sgf, &args.svg, &args.out] == [&None; 3],
        "--sgf, --svg and --out need a game, and this is a position"
    );
    let (mut engine, progress) = (Engine::new(settings.options.clone())?, ProgressBar::new_spinner());
    let (sender, events) = std::sync::mpsc::channel();
    let listener = move |event| _ = sender.send(event);
    engine.start_with(position, settings.move_limits(None), SearchRequest::lines(settings.multipv), listener);
    progress.enable_steady_tick(Duration::from_millis(200));
    let report = loop {
        match events.recv()? {
            Event::Progress(report) => progress.set_message(format!("depth {}", report.depth)),
            Event::Finished(report) => break report,
        }
    };
    progress.finish_and_clear();
    let text = if args.json {
        analysis::json::position(position, &report).to_string()
    } else {
        text::position(position, &report)
    };
    Ok(writeln!(io::stdout(), "{text}")?)
}
