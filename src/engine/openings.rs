//! Seeded, balanced openings.

use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;
use serde::{Deserialize, Serialize};

use crate::engine::{Engine, EngineError, Limits, MOVE_VALUE, Options, Weights};
use crate::game::{Game, IllegalMove, Move, Position};

/// An opening is fair if a search of this depth expects a margin of at most one move.
const DEPTH: u32 = 2;
/// If none of so many is fair, as on a tiny board, the fairest is taken.
const CANDIDATES: usize = 16;

/// Where a game starts, and the moves that are played for both sides.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Opening {
    pub start: Position,
    pub moves: Vec<Move>,
}

impl Opening {
    pub fn game(&self) -> Result<Game, IllegalMove> {
        let mut game = Game::new(self.start);
        self.moves.iter().try_for_each(|&mv| game.play(mv))?;
        Ok(game)
    }
}

/// How openings are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OpeningSpec {
    pub start: Position,
    pub plies: u32,
    pub seed: u64,
}

/// Draws openings. Each depends only on the spec and its own number, so any machine can make any of them.
pub struct OpeningGenerator(Engine);

impl OpeningGenerator {
    pub fn new() -> Result<OpeningGenerator, EngineError> {
        // The linear evaluation, so that a new network does not change what a seed gives.
        Engine::new(Options { threads: 1, hash_mb: 1, weights: Weights::classic(), ..Options::default() })
            .map(OpeningGenerator)
    }

    pub fn generate(&mut self, spec: &OpeningSpec, number: u32) -> Opening {
        let mut random = Pcg64::new(spec.seed.into(), number.into());
        let mut fairest = (i32::MAX, Vec::new());
        for _ in 0..CANDIDATES {
            let (mut position, mut moves) = (spec.start, Vec::new());
            while moves.len() < spec.plies as usize
                && let Some(&mv) = position.legal_moves().choose(&mut random)
                && let Ok(next) = position.play(mv)
            {
                position = next;
                moves.push(mv);
            }
            self.0.new_game();
            let margin = self.0.search(&position, Limits::depth(DEPTH)).score.value();
            fairest = fairest.min((margin.abs(), moves));
            if fairest.0 <= MOVE_VALUE || spec.plies == 0 {
                break;
            }
        }
        Opening { start: spec.start, moves: fairest.1 }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn an_opening_depends_only_on_its_seed_and_number() {
        let spec = OpeningSpec { start: Position::default(), plies: 2, seed: 1 };
        let mut generator = OpeningGenerator::new().unwrap();
        let moves: Vec<_> = (0..20).map(|number| generator.generate(&spec, number).moves).collect();
        assert_eq!(moves.iter().collect::<HashSet<_>>().len(), 20);
        assert_eq!(OpeningGenerator::new().unwrap().generate(&spec, 19).moves, moves[19]);
        assert_ne!(generator.generate(&OpeningSpec { seed: 2, ..spec }, 19).moves, moves[19]);
    }

    #[test]
    fn openings_are_fair() {
        let (spec, mut generator) =
            (OpeningSpec { start: Position::default(), plies: 4, seed: 0 }, OpeningGenerator::new().unwrap());
        for number in 0..10 {
            let game = generator.generate(&spec, number).game().unwrap();
            generator.0.new_game();
            let report = generator.0.search(game.position(), Limits::depth(DEPTH));
            assert!(game.history().len() == 4 && report.score.value().abs() <= MOVE_VALUE);
        }
    }
}
