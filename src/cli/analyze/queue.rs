//! Reviewing several games at once, and handing their reviews back in order.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};

use anyhow::Context;
use indicatif::ProgressBar;
use parking_lot::Mutex;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::collection::SourceGame;
use super::saved_reviews::{Reviewed, SavedReviews};
use crate::engine::analysis::Reviewer;
use crate::engine::{Engine, Limits, Options, Settings};

/// For each engine, so that one long game does not leave the others idle.
const GAMES_IN_HAND: usize = 2;

enum Pending {
    Saved(Reviewed),
    Running(Receiver<Reviewed>),
}

pub struct ReviewQueue {
    pool: ThreadPool,
    /// One for each of the pool's threads.
    engines: Arc<[Mutex<Engine>]>,
    limits: Limits,
    seeks_puzzles: bool,
    saved: Option<SavedReviews>,
    bar: ProgressBar,
    games: VecDeque<(SourceGame, Pending)>,
}

impl ReviewQueue {
    /// The threads of `settings` are shared out among `engines`.
    pub fn new(
        settings: &Settings,
        engines: usize,
        seeks_puzzles: bool,
        saved: Option<SavedReviews>,
        bar: ProgressBar,
    ) -> anyhow::Result<ReviewQueue> {
        let options = Options { threads: (settings.options.threads / engines).max(1), ..settings.options.clone() };
        // A panic has been printed by then, and `pop` reports that the review is missing.
        let pool = ThreadPoolBuilder::new().num_threads(engines).panic_handler(drop).build()?;
        let engines = (0..engines).map(|_| Engine::new(options.clone()).map(Mutex::new)).collect::<Result<_, _>>()?;
        let limits = settings.move_limits(None);
        Ok(ReviewQueue { pool, engines, limits, seeks_puzzles, saved, bar, games: VecDeque::new() })
    }

    pub fn push(&mut self, game: SourceGame) -> anyhow::Result<()> {
        let pending = match self.saved.as_mut().map(|saved| saved.find(&game.record)).transpose()?.flatten() {
            Some(reviewed) => {
                self.bar.inc(reviewed.review.moves.len() as u64);
                self.bar.reset_eta();
                Pending::Saved(reviewed)
            }
            None => Pending::Running(self.start(&game)),
        };
        self.games.push_back((game, pending));
        Ok(())
    }

    pub fn is_full(&self) -> bool {
        self.games.len() > GAMES_IN_HAND * (self.engines.len() - 1)
    }

    /// Waits for the earliest game.
    pub fn pop(&mut self) -> anyhow::Result<Option<(SourceGame, Reviewed)>> {
        let Some((game, pending)) = self.games.pop_front() else { return Ok(None) };
        let reviewed = match pending {
            Pending::Saved(reviewed) => reviewed,
            Pending::Running(receiver) => {
                let reviewed = receiver.recv().context("a review failed")?;
                self.saved.iter_mut().try_for_each(|saved| saved.add(&game.record, &reviewed))?;
                reviewed
            }
        };
        Ok(Some((game, reviewed)))
    }

    fn start(&self, game: &SourceGame) -> Receiver<Reviewed> {
        let (engines, record, bar) = (Arc::clone(&self.engines), game.record.clone(), self.bar.clone());
        let ((sender, receiver), limits, seeks_puzzles) = (mpsc::channel(), self.limits, self.seeks_puzzles);
        self.pool.spawn_fifo(move || {
            let engine = &mut *engines[rayon::current_thread_index().unwrap_or(0)].lock();
            let (mut reviewer, mut earliest) = (Reviewer { engine, limits }, usize::MAX);
            let review = reviewer.review(&record, |reviewed| {
                bar.inc(u64::from(reviewed.ply < earliest));
                earliest = earliest.min(reviewed.ply);
                ControlFlow::Continue(())
            });
            let puzzles = if seeks_puzzles { reviewer.puzzles(&record, &review) } else { Vec::new() };
            sender.send(Reviewed { review, puzzles }).ok();
        });
        receiver
    }
}
