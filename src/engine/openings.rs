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
        self.moves.iter().try_for_each(|&mv| game.play(game.position().turn(), mv))?;
        Ok(game)
    }
}

/// How openings are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Draw {
    pub start: Position,
    pub plies: u32,
    pub seed: u64,
}

/// Draws openings. Each depends only on the draw and its own number, so any machine can make any of them.
pub struct Dealer(Engine);

impl Dealer {
    pub fn new() -> Result<Dealer, EngineError> {
        // The linear evaluation, so that a new network does not change what a seed gives.
        Engine::new(Options { threads: 1, hash_mb: 1, weights: Weights::classic(), ..Options::default() }).map(Dealer)
    }

    pub fn deal(&mut self, draw: &Draw, number: u32) -> Opening {
        let mut random = Pcg64::new(draw.seed.into(), number.into());
        let mut fairest = (i32::MAX, Vec::new());
        for _ in 0..CANDIDATES {
            let (mut position, mut moves) = (draw.start, Vec::new());
            while moves.len() < draw.plies as usize
                && let Some(&mv) = position.legal_moves().choose(&mut random)
                && let Ok(next) = position.play(mv)
            {
                position = next;
                moves.push(mv);
            }
            self.0.new_game();
            let margin = self.0.search(&position, Limits { depth: Some(DEPTH), ..Limits::default() }).score.value();
            fairest = fairest.min((margin.abs(), moves));
            if fairest.0 <= MOVE_VALUE || draw.plies == 0 {
                break;
            }
        }
        Opening { start: draw.start, moves: fairest.1 }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn an_opening_depends_only_on_its_seed_and_number() {
        let draw = Draw { start: Position::default(), plies: 2, seed: 1 };
        let mut dealer = Dealer::new().unwrap();
        let moves: Vec<_> = (0..20).map(|number| dealer.deal(&draw, number).moves).collect();
        assert_eq!(moves.iter().collect::<HashSet<_>>().len(), 20);
        assert_eq!(Dealer::new().unwrap().deal(&draw, 19).moves, moves[19]);
        assert_ne!(dealer.deal(&Draw { seed: 2, ..draw }, 19).moves, moves[19]);
    }

    #[test]
    fn openings_are_fair() {
        let (draw, mut dealer) = (Draw { start: Position::default(), plies: 4, seed: 0 }, Dealer::new().unwrap());
        for number in 0..10 {
            let game = dealer.deal(&draw, number).game().unwrap();
            dealer.0.new_game();
            let report = dealer.0.search(game.position(), Limits { depth: Some(DEPTH), ..Limits::default() });
            assert!(game.plays().len() == 4 && report.score.value().abs() <= MOVE_VALUE);
        }
    }
}
