//! From games to what the trainer reads: the networks' inputs, measured by the code that plays.
//!
//! A line of JSON names the columns. Each row is then a byte for each count, of the board and of eight amazons, and
//! a little-endian `f32` for each number.

use std::io::Write;

use anyhow::{Context, ensure};
use bytemuck::TransparentWrapper;
use rand::RngExt;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64;

use super::samples::SampleGame;
use crate::eval::{self, BATCH, Inputs, MOVE_VALUE, Weights};
use crate::game::{Move, Position, Step};
use crate::ordering::{ScoredMove, evaluate_all};
use crate::sys::Simd;

/// A win is worth this many moves besides its margin.
const WIN_BONUS: f32 = 4.0;
/// Values are averaged, and compared, as `tanh(moves / SCALE)`, so that a rout counts for little more than a clear win.
const SCALE: f32 = 6.0;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Kind {
    /// A row for each position, with its targets
    Value,
    /// Sixteen rows for a position: steps, each with the value of its best arrow
    Step,
}

pub struct Rows<'a> {
    pub kind: Kind,
    /// How much of a position's target comes from later in its game rather than from its own search.
    pub lambda: f32,
    /// The share of the positions that is written.
    pub share: f64,
    /// They value the steps' arrows. Their outputs are written too, so that an export can be checked against the trainer.
    pub weights: &'a Weights,
}

impl Rows<'_> {
    pub fn header(&self) -> String {
        let numbers: &[&str] = match self.kind {
            Kind::Value => &["value", "win", "margin", "engine_value", "engine_win", "engine_margin"],
            Kind::Step => &["promise", "engine_promise"],
        };
        let (board, amazon) = (Inputs::board_names(), Inputs::amazon_names());
        serde_json::json!({"board": board, "amazon": amazon, "numbers": numbers, "scale": SCALE, "group": BATCH})
            .to_string()
    }

    pub fn write(&self, game: &SampleGame, output: &mut impl Write) -> anyhow::Result<()> {
        ensure!(game.values.len() == game.moves.len(), "it has not a value for each move");
        let mut positions = vec![game.start];
        for (ply, &mv) in game.moves.iter().enumerate() {
            positions.push(positions[ply].play(mv)?);
        }
        ensure!(game.asides.iter().all(|aside| aside.0 < positions.len()), "an aside is beyond its end");
        match self.kind {
            Kind::Value => self.write_values(game, &positions, output),
            Kind::Step => self.write_steps(game, &positions, output),
        }
    }

    /// Each row is the position after a move, from the side that made it.
    fn write_values(&self, game: &SampleGame, positions: &[Position], output: &mut impl Write) -> anyhow::Result<()> {
        let random = &mut Pcg64::new(game.number.into(), 0);
        let squash = |value: i32| (value as f32 / MOVE_VALUE as f32 / SCALE).tanh();
        let mut write = |position: &Position, mv, targets: [f32; 3]| {
            if random.random_bool(self.share) {
                let outputs = self.weights.evaluator(Simd::active(), position).outputs(&position.board(), mv);
                let numbers = targets.into_iter().chain(outputs.map_or([f32::NAN; 3], |outputs| outputs.map(in_units)));
                write_row(output, &measure(position, &[mv])?, 0, numbers)?;
            }
            anyhow::Ok(())
        };
        let sign = |ply: usize| if positions[ply].turn() == game.winner { 1.0 } else { -1.0 };
        // For the winner, from the end of the game backwards: TD(lambda).
        let mut target = ((WIN_BONUS + game.margin as f32) / SCALE).tanh();
        for (ply, &mv) in game.moves.iter().enumerate().rev() {
            write(&positions[ply], mv, [sign(ply) * target, sign(ply).max(0.0), sign(ply) * game.margin as f32])?;
            if let Some(value) = game.values[ply] {
                target = self.lambda * target + (1.0 - self.lambda) * sign(ply) * squash(value);
            }
        }
        for &(ply, mv, value) in &game.asides {
            positions[ply].play(mv)?;
            write(&positions[ply], mv, [-squash(value), f32::NAN, f32::NAN])?;
        }
        Ok(())
    }

    fn write_steps(&self, game: &SampleGame, positions: &[Position], output: &mut impl Write) -> anyhow::Result<()> {
        let random = &mut Pcg64::new(game.number.into(), 0);
        let played = positions.iter().zip(&game.moves).zip(&game.values).filter(|(_, value)| value.is_some());
        for ((position, &mv), _) in played {
            if random.random_bool(self.share) {
                self.write_group(position, Some(mv), random, output)?;
            }
        }
        for &(ply, mv, _) in &game.asides {
            if random.random_bool(self.share) {
                self.write_group(&positions[ply].play(mv)?, None, random, output)?;
            }
        }
        Ok(())
    }

    /// The step that was played is always among them, since a few taken at random would often all be bad.
    fn write_group(
        &self,
        position: &Position,
        played: Option<Move>,
        random: &mut Pcg64,
        output: &mut impl Write,
    ) -> anyhow::Result<()> {
        let (board, evaluator) =
            (position.narrow_board().context(TOO_LARGE)?, self.weights.evaluator(Simd::active(), position));
        let mut steps: Vec<Step> = board.steps().map(|step| Step::new(step.from, step.to)).collect();
        steps.shuffle(random);
        steps.sort_by_key(|step| played.is_none_or(|mv| (mv.from(), mv.to()) != (step.from(), step.to())));
        let steps: Vec<Step> = steps.into_iter().cycle().take(BATCH).collect();
        let (inputs, promises) =
            (measure(position, Step::peel_slice(&steps))?, evaluator.evaluate_steps(&board, &steps));
        for (lane, step) in steps.iter().enumerate() {
            let moves: Vec<Move> = board.step(step.from(), step.to()).moves().collect();
            let best = evaluate_all(evaluator, &board, &moves).into_iter().max().map_or(0, ScoredMove::value);
            write_row(output, &inputs, lane, [best, promises[lane]].map(in_units))?;
        }
        Ok(())
    }
}

const TOO_LARGE: &str = "the networks serve boards up to 10x10";

fn measure(position: &Position, moves: &[Move]) -> anyhow::Result<Inputs> {
    Ok(eval::inputs(Simd::active(), &position.narrow_board().context(TOO_LARGE)?, moves))
}

fn in_units(hundredths: i32) -> f32 {
    hundredths as f32 / 100.0
}

fn write_row(
    output: &mut impl Write,
    inputs: &Inputs,
    lane: usize,
    numbers: impl IntoIterator<Item = f32>,
) -> std::io::Result<()> {
    let counts = inputs.of_position(lane).map(|count| count as u8);
    output.write_all(&counts.chain(numbers.into_iter().flat_map(f32::to_le_bytes)).collect::<Vec<u8>>())
}
