//! Answering for every game and position of a file or a folder.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::ensure;

use super::args::Args;
use super::census::Census;
use super::collection::Collection;
use super::outputs::Outputs;
use super::queue::ReviewQueue;
use super::saved_reviews::SavedReviews;
use super::{json, positions, summary, text};
use crate::cli::{progress, warn};
use crate::engine::analysis::summary::Summary;
use crate::engine::analysis::{QUICK_REVIEW_NODES, puzzle};
use crate::engine::{Engine, Limits, Settings};

const TIME_FOR_EACH_MOVE: Duration = Duration::from_millis(500);

/// Each answer is given as it is done. A game that cannot be read fails the run only at the end.
pub fn answer_all(collection: &Collection, census: &Census, args: &Args, settings: &Settings) -> anyhow::Result<()> {
    let mut outputs = Outputs::check(args, census.games + census.positions)?;
    let bar = progress::bar(0, (census.moves + census.positions) as u64, "")?;
    let print = |text: String| bar.suspend(|| writeln!(io::stdout(), "{text}"));
    let (mut queue, mut totals, mut engine) = (queue(census, args, settings, &bar)?, Summary::default(), None);
    let mut drain = |queue: &mut ReviewQueue, is_last: bool| {
        while (is_last || queue.is_full())
            && let Some((game, reviewed)) = queue.pop()?
        {
            outputs.add(&game, &reviewed)?;
            if args.summary && (game.is_position() || puzzle::solution(&game.record).is_some()) {
                bar.suspend(|| {
                    warn(format!(
                        "{}: game {} is a position or a puzzle, and is not summed up",
                        game.file.display(),
                        game.number
                    ))
                });
            } else if args.summary {
                let name = (game.file.display().to_string(), game.number);
                args.sides(&game.record)
                    .into_iter()
                    .for_each(|side| totals.add(&name, &game.record, &reviewed.review, side));
            } else {
                print(if args.json {
                    json::game(&game, &reviewed.review)
                } else {
                    text::game(&game, &reviewed.review)
                })?;
            }
        }
        anyhow::Ok(())
    };
    collection.read(false, |entry| match entry {
        Err(problem) => Ok(bar.suspend(|| writeln!(io::stderr(), "error: {problem}"))?),
        Ok(game) if game.is_position() && !args.needs_a_game() => {
            drain(&mut queue, true)?;
            let engine = match &mut engine {
                Some(engine) => engine,
                none => none.insert(Engine::new(settings.options.clone())?),
            };
            let answer = positions::answer(engine, &game.record.last_position(), args, settings, &bar)?;
            bar.inc(1);
            Ok(print(if args.json { answer } else { answer + "\n" })?)
        }
        Ok(game) if args.sides(&game.record).is_empty() => Ok(()),
        Ok(game) => {
            bar.set_message(game.file.display().to_string());
            queue.push(game)?;
            drain(&mut queue, false)
        }
    })?;
    drain(&mut queue, true)?;
    bar.finish_and_clear();
    for player in totals.players.values() {
        print(if args.json { summary::json(player) } else { summary::text(player) })?;
    }
    if let Some(path) = &args.puzzles {
        writeln!(io::stderr(), "Puzzles saved in {}: {}", path.display(), outputs.puzzles)?;
    }
    ensure!(census.unreadable == 0, "{} left out, {} analysed", census.unreadable, census.games + census.positions);
    Ok(())
}

/// A summary gives each core a game of its own, which wastes nothing, and counts nodes, so that it is the same in one
/// run or in many.
fn queue(
    census: &Census,
    args: &Args,
    settings: &Settings,
    bar: &indicatif::ProgressBar,
) -> anyhow::Result<ReviewQueue> {
    let mut settings = Settings { usual_movetime: TIME_FOR_EACH_MOVE, ..settings.clone() };
    if !args.summary {
        return ReviewQueue::new(&settings, 1, args.puzzles.is_some(), None, bar.clone());
    }
    if settings.limits == Limits::default() {
        settings.limits = Limits::nodes(QUICK_REVIEW_NODES);
    }
    let saved = SavedReviews::path(args).map(|path| SavedReviews::open(&path, &settings)).transpose();
    let cannot_resume = |error| bar.suspend(|| warn(format!("this run cannot be resumed: {error:#}")));
    let saved = saved.map_err(cannot_resume).unwrap_or_default();
    let engines = settings.options.threads.min(census.games);
    settings.options.threads = engines;
    // A saved review may be asked for its puzzles later.
    ReviewQueue::new(&settings, engines, true, saved, bar.clone())
}
