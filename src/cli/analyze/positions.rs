//! The best lines in one position.

use indicatif::ProgressBar;

use super::args::Args;
use super::text;
use crate::engine::{Engine, Event, SearchRequest, Settings, analysis};
use crate::game::Position;

/// It does not depend on the positions before it.
pub fn answer(
    engine: &mut Engine,
    position: &Position,
    args: &Args,
    settings: &Settings,
    progress: &ProgressBar,
) -> anyhow::Result<String> {
    let (sender, events) = std::sync::mpsc::channel();
    let listener = move |event| _ = sender.send(event);
    engine.new_game();
    engine.start_with(position, settings.move_limits(None), SearchRequest::analysis(settings.multipv), listener);
    let report = loop {
        match events.recv()? {
            Event::Progress(report) => progress.set_message(format!("depth {}", report.depth)),
            Event::Finished(report) => break report,
        }
    };
    Ok(if args.json {
        analysis::json::position(position, &report).to_string()
    } else {
        text::position(position, &report)
    })
}
