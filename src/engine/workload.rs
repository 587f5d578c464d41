//! Fixed work for `otrera bench` and the criterion benches. It is not part of the stable API.

use std::hint::black_box;

use crate::engine::{Engine, EngineError, Limits, Options};
use crate::eval::{BATCH, Weights};
use crate::game::{Position, on_board};
use crate::sys::Simd;

/// The depth of the search whose nodes are the engine's fingerprint.
pub const BENCH_DEPTH: u32 = 7;

/// One 10x10 game of the engine against itself, every ten plies.
const POSITIONS: [&str; 5] = [
    "3q2q3/10/10/q8q/10/10/Q8Q/10/10/3Q2Q3 w",
    "3q6/3**1Q3/2*7/1**5q1/1Q8/6*3/6qQ2/2q2*1**1/4Q2*2/10 w",
    "1q4*3/2***1Q3/2*4q2/1**4**1/4*2*Q1/2Q3**2/5*1q*1/2q2*1**1/4Q2*2/6*3 w",
    "1q4*3/2***1Qq2/2*7/1***3***/4*2*1*/2Q3***1/5*2*1/4**1***/1*q1**1*1Q/3Q*1*q2 w",
    "1q4*3/2***1**2/***3*q2/Q***2Q***/4*2*1*/2*3***1/1*1q**2*1/1*1Q**1***/1*2**1*Q1/4*1*q*1 w",
];

/// Positions from the opening to the end of the fighting.
pub fn positions() -> [Position; 5] {
    POSITIONS.map(|fen| fen.parse().expect("the built-in positions are valid"))
}

/// Returns work that evaluates the same number of moves in each position, and says how many that was.
pub fn evaluation() -> impl Fn() -> u64 {
    const MOVES: usize = 8 * BATCH;
    let samples = positions().map(|position| {
        let moves = position.legal_moves();
        (position, moves.iter().copied().cycle().step_by(moves.len().div_ceil(MOVES)).take(MOVES).collect::<Vec<_>>())
    });
    let weights = Weights::default();
    move || {
        const ROUNDS: usize = 64;
        for (position, moves) in &samples {
            let evaluator = weights.evaluator(Simd::active(), position);
            on_board!(position, |board| {
                for batch in moves.chunks(BATCH).cycle().take(ROUNDS * MOVES / BATCH) {
                    black_box(evaluator.evaluate(black_box(&board), batch));
                }
            });
        }
        (samples.len() * ROUNDS * MOVES) as u64
    }
}

/// Returns work that searches each position to `depth` on one thread, and says how many nodes that took.
pub fn search(depth: u32) -> Result<impl FnMut() -> u64, EngineError> {
    let mut engine = Engine::new(Options { threads: 1, hash_mb: 4, ..Options::default() })?;
    let limits = Limits::depth(depth);
    Ok(move || {
        engine.new_game();
        positions().iter().map(|position| engine.search(position, limits).nodes).sum()
    })
}
