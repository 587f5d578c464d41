//! One game of the engine against itself.

use anyhow::{Context, anyhow};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;

use super::samples::{Recipe, WIN_BONUS};
use crate::engine::{self, Engine, EngineError, Limits, MOVE_VALUE, Options, Report, Weights};
use crate::game::{Move, Position, on_board};
use crate::ordering::{evaluate_all, keep_best};
use crate::record::samples::SampleGame;
use crate::sys::Simd;

/// A game opens with from one to this many random moves.
const MAX_RANDOM_PLIES: u32 = 6;

/// One aside in this many is picked with no regard to its evaluation.
const ASIDES_PER_BLIND_ONE: u32 = 12;
/// The other asides are among the `2 ^ n` best evaluations, for an `n` up to this.
const MAX_RANK_BITS: u32 = 6;

/// With more moves than this, as on large boards, only some are evaluated.
const MAX_RANKED: usize = 3000;

pub struct SelfPlay<'a> {
    recipe: &'a Recipe,
    engine: Engine,
    weights: Weights,
}

impl<'a> SelfPlay<'a> {
    pub fn new(recipe: &'a Recipe, weights: Weights) -> Result<SelfPlay<'a>, EngineError> {
        let options = Options { threads: 1, hash_mb: 1, weights: weights.clone(), ..Options::default() };
        Ok(SelfPlay { recipe, engine: Engine::new(options)?, weights })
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
            let report = self.search(&position, self.recipe.nodes)?;
            let best = report.best().context("a game ended with no result")?;
            if report.score.estimate_only().is_some() {
                asides.extend(self.value_asides(&position, moves.len(), best, random)?);
            }
            moves.push(best);
            values.push(report.score.estimate_only());
            position = position.play(best)?;
        }
    }

    /// An earlier game under a new number, with more asides. They cost far less than the game did.
    pub fn replay(&mut self, number: u32, mut game: SampleGame) -> anyhow::Result<SampleGame> {
        let (random, mut position) = (&mut Pcg64::new(self.recipe.seed.into(), number.into()), game.start);
        self.engine.new_game();
        for (ply, (&mv, value)) in game.moves.iter().zip(&game.values).enumerate() {
            let next = position.play(mv)?;
            if value.is_some() {
                game.asides.extend(self.value_asides(&position, ply, mv, random)?);
            }
            position = next;
        }
        Ok(SampleGame { number, ..game })
    }

    /// A search meets far more bad moves than good ones, so moves that are not played are valued too. Together they get
    /// as many nodes as the move that is played.
    fn value_asides(
        &mut self,
        position: &Position,
        ply: usize,
        best: Move,
        random: &mut Pcg64,
    ) -> anyhow::Result<Vec<(usize, Move, i32)>> {
        let mut valued = Vec::new();
        for aside in self.asides(position, best, random) {
            let report = self.search(&position.play(aside)?, self.recipe.nodes.div_ceil(self.recipe.asides.into()))?;
            valued.extend(value(&report).map(|value| (ply, aside, value)));
        }
        Ok(valued)
    }

    /// Mostly moves that look good, since those that only look good are the ones that mislead a search.
    fn asides(&self, position: &Position, best: Move, random: &mut Pcg64) -> Vec<Move> {
        let evaluator = self.weights.evaluator(Simd::active(), position);
        let mut ranked = on_board!(position, |board| {
            let moves: Vec<Move> = board.moves().filter(|&mv| mv != best).collect();
            evaluate_all(evaluator, &board, &moves.sample(random, MAX_RANKED).copied().collect::<Vec<_>>())
        });
        keep_best(&mut ranked, 1 << MAX_RANK_BITS);
        let pick = |_| {
            if ranked.is_empty() || random.random_ratio(1, ASIDES_PER_BLIND_ONE) {
                return blind_aside(position, best, random);
            }
            let among = ranked.len().min(1 << random.random_range(0..=MAX_RANK_BITS));
            ranked.remove(random.random_range(0..among as u32) as usize).item()
        };
        (0..self.recipe.asides).map(pick).collect()
    }

    /// After a panic the engine still gives a move, but it must not become a sample.
    fn search(&mut self, position: &Position, nodes: u64) -> anyhow::Result<Report> {
        let report = self.engine.search(position, Limits::nodes(nodes));
        self.engine.panic().map_or(Ok(report), |panic| Err(anyhow!("{panic}, in {position}")))
    }
}

/// A proof says who wins, and the forecast by about how much.
fn value(report: &Report) -> Option<i32> {
    let Some(is_win) = report.score.proved_win() else { return report.score.estimate_only() };
    let bonus = if is_win { WIN_BONUS } else { -WIN_BONUS };
    Some(((bonus + report.forecast?.margin() as f32) * MOVE_VALUE as f32) as i32)
}

/// Any move at all, or one that shares the best move's step or its arrow.
fn blind_aside(position: &Position, best: Move, random: &mut Pcg64) -> Move {
    let (mut moves, kind) = (position.legal_moves(), random.random_range(0..3u32));
    moves.retain(|mv| match kind {
        0 => (mv.from(), mv.to()) == (best.from(), best.to()),
        1 => mv.arrow() == best.arrow(),
        _ => true,
    });
    moves.choose(random).copied().unwrap_or(best)
}
