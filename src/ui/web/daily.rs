//! The Daily game, which depends only on the date and the engine's fingerprint.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;

use super::error::{ApiError, Result};
use super::stored_game::{Computer, StoredGame};
use crate::engine::{Engine, Level, Limits, MOVE_VALUE, SearchRequest, Weights};
use crate::game::{Colour, Move, Position};

const LEVEL: Level = Level::Medium;
/// White's first move is the best of so many random ones, which makes it both varied and sensible.
const SAMPLE: usize = 64;
/// If none of so many openings is within half a move of even, the fairest is taken.
const CANDIDATES: usize = 16;
/// The search that checks the balance.
const NODES: u64 = 120_000;
const CACHED_DATES: usize = 64;

/// All that decides the computer's replies.
pub fn fingerprint(weights: &Weights) -> String {
    let weights = weights.checksum().map_or("classic".to_owned(), |checksum| format!("{checksum:08x}"));
    format!("{}-{weights}-{LEVEL}", env!("CARGO_PKG_VERSION"))
}

pub fn computer(date: &str) -> Computer {
    Computer { colour: Colour::Black, level: LEVEL, seed: crc32fast::hash(date.as_bytes()) }
}

/// Before its opening.
pub fn game(date: &str, weights: &Weights) -> StoredGame {
    let plain = StoredGame::new(date, Position::default(), Some(computer(date)));
    StoredGame { is_daily: true, engine: Some(fingerprint(weights)), ..plain }
}

/// Plays `moves` in `stored`. It gives the score if they end the game, or else the first ply, from 1, that is neither
/// the opening's nor the computer's own. `engine` has the date's seed.
pub fn replay(
    mut stored: StoredGame,
    opening: [Move; 2],
    moves: &[Move],
    engine: &mut Engine,
) -> Result<(Option<u32>, Option<usize>)> {
    for (index, &mv) in moves.iter().enumerate() {
        let expected = match (opening.get(index), stored.computer_to_move()) {
            (Some(&given), _) => given,
            (None, Some(computer)) => computer.choose(engine, stored.game.position(), None)?,
            (None, None) => mv,
        };
        if mv != expected {
            return Ok((None, Some(index + 1)));
        }
        stored.play(mv)?;
    }
    Ok((stored.score(), None))
}

/// The openings of the dates that were last asked for.
#[derive(Clone, Default)]
pub struct OpeningCache(Arc<Mutex<HashMap<String, [Move; 2]>>>);

impl OpeningCache {
    /// `engine` has one thread, and the date's seed.
    pub fn opening(&self, date: &str, engine: &mut Engine) -> Result<[Move; 2]> {
        if let Some(&known) = self.0.lock().get(date) {
            return Ok(known);
        }
        let moves = opening(engine).ok_or_else(|| ApiError::internal("the search gave no opening"))?;
        // Another request must not get the moves of a search that was cut short.
        if !engine.is_stopped() {
            let mut known = self.0.lock();
            if known.len() == CACHED_DATES {
                known.clear();
            }
            known.insert(date.to_owned(), moves);
        }
        Ok(moves)
    }
}

/// White's move and the computer's own answer.
fn opening(engine: &mut Engine) -> Option<[Move; 2]> {
    let (start, level) = (Position::default(), Limits { level: LEVEL, ..Limits::default() });
    let (moves, mut random) = (start.legal_moves(), Pcg64::new(engine.options().seed.into(), 0));
    let mut fairest = (i32::MAX, None);
    for _ in 0..CANDIDATES {
        let sample = (0..SAMPLE).filter_map(|_| moves.choose(&mut random).copied()).collect();
        let first = engine.search_with(&start, level, SearchRequest::among(sample)).best()?;
        let position = start.play(first).ok()?;
        let answer = engine.search(&position, level).best()?;
        engine.new_game();
        let report = engine.search(&position.play(answer).ok()?, Limits::nodes(NODES));
        fairest = fairest.min((report.score.value().abs(), Some([first, answer])));
        if fairest.0 <= MOVE_VALUE / 2 {
            break;
        }
    }
    fairest.1
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::engine::Options;

    fn engine(date: &str) -> Engine {
        Engine::new(Options { threads: 1, hash_mb: 1, seed: computer(date).seed.into(), ..Options::default() }).unwrap()
    }

    #[test]
    fn the_days_differ_and_each_is_balanced() {
        let (mut first_moves, mut leads) = (HashSet::new(), Vec::new());
        for day in 1..=8 {
            let mut engine = engine(&format!("2027-01-{day:02}"));
            let [first, answer] = opening(&mut engine).unwrap();
            let position = Position::default().play(first).unwrap().play(answer).unwrap();
            let report = engine.search(&position, Limits::nodes(2 * NODES));
            leads.push((report.forecast.unwrap().win_probability() - 0.5).abs());
            first_moves.insert(first);
        }
        assert!(first_moves.len() >= 7);
        // Two searches of one opening differ by ten points or so, so only the mean is held closely.
        assert!(leads.iter().all(|&lead| lead < 0.2) && leads.iter().sum::<f64>() / 8.0 < 0.1, "{leads:?}");
    }

    /// If the moves change, the fingerprint must too, or one leaderboard would mix two opponents: raise the version.
    #[test]
    fn a_fingerprint_stands_for_one_game() {
        let (mut engine, mut game) = (engine("2026-12-26"), crate::game::Game::default());
        opening(&mut engine).unwrap().into_iter().for_each(|mv| game.play(mv).unwrap());
        while let Some(mv) = engine.search(game.position(), Limits { level: LEVEL, ..Limits::default() }).best() {
            game.play(mv).unwrap();
        }
        let found = format!("{} {}", fingerprint(&Weights::default()), game.position());
        assert_eq!(
            found,
            "0.1.1-42dcdf53-medium *****q**Q1/**Q*******/**********/**********/***Q******/*******q**/****q****Q/**q*******/**********/********** b"
        );
    }
}
