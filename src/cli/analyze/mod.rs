//! `otrera analyze`.

mod games;
mod json;
mod text;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, ensure};
use indicatif::ProgressBar;

use self::games::Shelf;
use super::config::Config;
use super::engine_flags::EngineFlags;
use super::{logging, position};
use crate::engine::{Engine, Event, Level, SearchRequest, Settings, analysis};
use crate::game::Position;

const POSITION_LINES: usize = 3;
const TIME_FOR_EACH_MOVE: Duration = Duration::from_millis(500);

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A record file, a folder of them or a match's folder, `-` for stdin, or a position: a FEN, a size or `cross`
    #[arg(value_name = "FILE")]
    source: PathBuf,
    /// Analyse only the position after this many moves of the first game
    #[arg(long, value_name = "N")]
    ply: Option<usize>,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    /// Save the games with comments, and the better lines as variations
    #[arg(long, value_name = "FILE")]
    sgf: Option<PathBuf>,
    /// Save the graph of a single game
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Save both for each game, as NAME.analysis.sgf and NAME.analysis.svg
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    engine: EngineFlags,
}

const EXAMPLES: &str = "\
A position gets 3 seconds and 3 lines, and each move of a game half a second, unless the flags say otherwise.

Examples:
  otrera analyze game.sgf --svg game.svg --sgf notes.sgf
  otrera analyze game.sgf --ply 20 --multipv 5
  otrera analyze games --out reviews --movetime 100 --json";

pub fn run(args: &Args) -> anyhow::Result<()> {
    // The file beside the program sets up its play, which is no guide for analysis.
    let config = args.engine.config.as_deref().map(Config::open).transpose()?.unwrap_or_default();
    logging::start(args.engine.log.as_deref().or(config.engine.log.as_deref()))?;
    let mut settings = Settings { multipv: POSITION_LINES, ..Settings::default() };
    [&config.engine, &args.engine].into_iter().try_for_each(|flags| flags.apply(&mut settings))?;
    ensure!(settings.limits.level == Level::Max, "a level makes errors on purpose; to analyse faster, give --movetime");

    if !args.source.exists() && args.source != Path::new("-") {
        let text = args.source.to_string_lossy();
        let position = position::parse(&text).map_err(anyhow::Error::msg);
        let position = position.with_context(|| format!("cannot analyse {text}"))?;
        ensure!(args.ply.unwrap_or(0) == 0, "--ply needs a game, and this is a position");
        return analyse_position(&position, args, &settings);
    }
    let shelf = Shelf::open(&args.source)?;
    match shelf.position(args.ply)? {
        Some(position) => analyse_position(&position, args, &settings),
        None => games::review_all(&shelf, args, &Settings { usual_movetime: TIME_FOR_EACH_MOVE, ..settings }),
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
