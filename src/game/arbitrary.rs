//! Random positions for property tests.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Colour, Content, Position};

/// The same cases on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

/// Any rectangle up to `max_side`, from bare to nearly burnt out, with armies of any size.
pub fn position(max_side: usize) -> impl Strategy<Value = Position> {
    // The largest size fills its set to the last bit, so it gets half of the cases.
    let side = || prop_oneof![1..=max_side, Just(max_side)];
    (side(), side(), 0..150u32, 1..16u32, any::<bool>()).prop_flat_map(|(width, height, burnt, amazons, white)| {
        let content = prop_oneof![
            100 => Just(Content::Empty),
            burnt + 1 => Just(Content::Burnt),
            amazons => Just(Content::Amazon(Colour::White)),
            amazons => Just(Content::Amazon(Colour::Black)),
        ];
        let turn = if white { Colour::White } else { Colour::Black };
        prop::collection::vec(content, width * height).prop_map(move |squares| {
            Position::from_fn(width, height, turn, |square| squares[square.rank() * width + square.file()])
        })
    })
}
