//! One game of the engine against itself.

use anyhow::{Context, anyhow};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;

use super::samples::{Recipe, SampleGame};
use crate::engine::{self, Engine, EngineError, Limits, Options, Report, Weights};
use crate::game::{Move, Position};

/// A game opens with from one to this many random moves.
const MAX_RANDOM_PLIES: u32 = 6;

/// A search meets far more bad moves than good ones, so at one ply in this many, a bad move is valued too.
const PLIES_PER_ASIDE: u32 = 4;

pub struct SelfPlay<'a> {
    recipe: &'a Recipe,
    engine: Engine,
}

impl<'a> SelfPlay<'a> {
    pub fn new(recipe: &'a Recipe, weights: Weights) -> Result<SelfPlay<'a>, EngineError> {
        Ok(SelfPlay { recipe, engine: Engine::new(Options { threads: 1, hash_mb: 1, weights, ..Options::default() })? })
    }

    /// The game depends only on the recipe and its number.
    pub fn play(&mut self, number: u32) -> anyhow::Result<SampleGame> {
        let random = &mut Pcg64::new(self.recipe.seed.into(), number.into());
        let mut start = self.recipe.starts[number as usize % self.recipe.starts.len()];
        for _ in 0..random.random_range(1..=MAX_RANDOM_PLIES) {
            start = start.legal_moves().choose(random).map_or(Ok(start), |&mv| start.play(mv))?;
        }
        self.engine.new_game();
        let (mut position, mut moves, mut values, mut asides) = (start, Vec::new(), Vec::new(), Vec::new());
        loop {
            if let Some(result) = engine::adjudicate(&position) {
                let (winner, margin) = (result.winner, result.margin());
                return Ok(SampleGame { number, start, moves, values, asides, winner, margin });
            }
            let report = self.search(&position)?;
            let best = report.best().context("a game ended with no result")?;
            if report.score.estimate_only().is_some() && random.random_ratio(1, PLIES_PER_ASIDE) {
                let aside = aside(&position, best, random);
                let value = self.search(&position.play(aside)?)?.score.estimate_only();
                asides.extend(value.map(|value| (moves.len(), aside, value)));
            }
            moves.push(best);
            values.push(report.score.estimate_only());
            position = position.play(best)?;
        }
    }

    /// After a panic the engine still gives a move, but it must not become a sample.
    fn search(&mut self, position: &Position) -> anyhow::Result<Report> {
        let report = self.engine.search(position, Limits::nodes(self.recipe.nodes));
        self.engine.panic().map_or(Ok(report), |panic| Err(anyhow!("{panic}, in {position}")))
    }
}

/// Any move at all, or one that shares the best move's step or its arrow.
fn aside(position: &Position, best: Move, random: &mut Pcg64) -> Move {
    let (mut moves, kind) = (position.legal_moves(), random.random_range(0..3u32));
    moves.retain(|mv| match kind {
        0 => (mv.from(), mv.to()) == (best.from(), best.to()),
        1 => mv.arrow() == best.arrow(),
        _ => true,
    });
    moves.choose(random).copied().unwrap_or(best)
}
