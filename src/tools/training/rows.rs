//! From games to what the trainer reads: the networks' inputs, measured by the code that plays.
//!
//! A line of JSON names the columns. Each row is then a `u16` for each count, of both sides and of eight amazons, and
//! an `f32` for each number, all little-endian.

use std::ops::RangeInclusive;

use anyhow::ensure;
use bytemuck::TransparentWrapper;
use rand::RngExt;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64;

use super::samples::WIN_BONUS;
use crate::eval::{BATCH, Evaluator, Inputs, MOVE_VALUE, POLICY_FEATURES, Survey, Weights, for_each_arrow};
use crate::game::{Board, Move, Position, SquareSet, Step, on_board};
use crate::ordering::{Scored, ScoredMove, evaluate_all, keep_best};
use crate::record::samples::SampleGame;
use crate::sys::Simd;

/// Values are averaged, and compared, as `tanh(moves / SCALE)`, so that a rout counts for little more than a clear win.
const SCALE: f32 = 6.0;
/// On a board with more squares than this, leads are larger, and so the scale is too.
const SCALE_SQUARES: f32 = 100.0;
/// A search keeps its root's networks, so a position counts in the phase of up to this many plies earlier.
const PHASE_LAG: u32 = 6;

/// The arrow policy learns from about half of so many best steps.
const GOOD_STEPS: usize = 6;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Kind {
    /// A row for each position, with its targets
    Value,
    /// Sixteen rows for a position: steps, each with the value of its best arrow
    Step,
    /// A row for each arrow of some good steps, with its value
    Arrow,
}

/// The inputs that are written.
pub struct Columns {
    inputs: Inputs,
    board: Vec<String>,
    amazon: Vec<String>,
}

impl Columns {
    pub fn new(board: Vec<String>, amazon: Vec<String>) -> anyhow::Result<Columns> {
        Ok(Columns { inputs: Inputs::new(&board, &amazon).map_err(anyhow::Error::msg)?, board, amazon })
    }
}

pub struct Rows<'a> {
    pub kind: Kind,
    pub columns: Columns,
    /// How much of a position's target comes from later in its game rather than from its own search.
    pub lambda: f32,
    /// How much of what the rest of the game adds to the played move's value is added to its asides'.
    pub hindsight: f32,
    /// The share of the positions that is written.
    pub share: f64,
    /// Only positions with so many squares open to both sides are written.
    pub contested: RangeInclusive<u32>,
    /// They value the steps' arrows. Their outputs are written too, so that an export can be checked against the trainer.
    pub weights: &'a Weights,
}

impl Rows<'_> {
    pub fn header(&self) -> String {
        let numbers: &[&str] = match self.kind {
            Kind::Value => &["value", "win", "margin", "scale", "engine_value", "engine_win", "engine_margin"],
            Kind::Step => &["promise", "scale", "engine_promise"],
            Kind::Arrow => &["value", "is_first", "engine_score"],
        };
        let Columns { board, amazon, .. } = &self.columns;

        let mut header = serde_json::json!({ "board": board, "amazon": amazon, "numbers": numbers, "group": BATCH });
        if let Kind::Arrow = self.kind {
            header["tables"] = serde_json::json!(POLICY_FEATURES);
        }
        header.to_string()
    }

    pub fn of_game(&self, game: &SampleGame) -> anyhow::Result<Vec<u8>> {
        ensure!(game.values.len() == game.moves.len(), "it has not a value for each move");
        let (mut positions, mut asides) = (vec![game.start], vec![Vec::new(); game.moves.len() + 1]);
        for (ply, &mv) in game.moves.iter().enumerate() {
            positions.push(positions[ply].play(mv)?);
        }
        for &(ply, mv, value) in &game.asides {
            ensure!(ply < positions.len(), "an aside is beyond its end");
            positions[ply].play(mv)?;
            asides[ply].push((mv, value));
        }
        let (random, mut rows) = (&mut Pcg64::new(game.number.into(), 0), Vec::new());
        let scale = scale(&game.start);
        let squash = |value: i32| (value as f32 / MOVE_VALUE as f32 / scale).tanh();
        // For the winner, from the end of the game backwards: TD(lambda).
        let mut target = ((WIN_BONUS + game.margin as f32) / scale).tanh();
        for (ply, position) in positions.iter().enumerate().rev() {
            let (played, searched) =
                (game.moves.get(ply).copied(), game.values.get(ply).copied().flatten().map(squash));
            let sign = if position.turn() == game.winner { 1.0 } else { -1.0 };
            let root = &positions[ply.saturating_sub(random.random_range(0..=PHASE_LAG) as usize)];
            if random.random_bool(self.share) && self.contested.contains(&root.board().contested().len()) {
                let evaluator = self.weights.evaluator(Simd::active(), position);
                match self.kind {
                    Kind::Value => {
                        let surprise = searched.map_or(0.0, |searched| sign * target - searched) * self.hindsight;
                        let result = |mv| (mv, [sign * target, sign.max(0.0), sign * game.margin as f32, scale]);
                        let aside = |&(mv, value): &(Move, i32)| {
                            (mv, [beside(-squash(value), surprise), f32::NAN, f32::NAN, scale])
                        };
                        let moves: Vec<_> =
                            played.map(result).into_iter().chain(asides[ply].iter().map(aside)).collect();
                        on_board!(position, |board| self.push_values(evaluator, &board, &moves, &mut rows));
                    }
                    Kind::Step | Kind::Arrow => {
                        // Half of the positions are after an aside, since a search is mostly among such.
                        let (parent, played) = match asides[ply].first().filter(|_| random.random_bool(0.5)) {
                            Some(&(mv, _)) => (Some(position.play(mv)?), None),
                            None => (searched.map(|_| *position), played),
                        };
                        match (parent, self.kind) {
                            (None, _) => {}
                            (Some(parent), Kind::Arrow) => {
                                on_board!(parent, |board| push_arrows(evaluator, &board, scale, random, &mut rows))
                            }
                            (Some(parent), _) => on_board!(parent, |board| self
                                .push_steps(evaluator, &board, played, scale, random, &mut rows)),
                        }
                    }
                }
            }
            target = searched.map_or(target, |searched| self.lambda * target + (1.0 - self.lambda) * sign * searched);
        }
        Ok(rows)
    }

    /// Each row is the position after a move, from the side that made it.
    fn push_values<S: SquareSet>(
        &self,
        evaluator: Evaluator,
        board: &Board<S>,
        moves: &[(Move, [f32; 4])],
        rows: &mut Vec<u8>,
    ) {
        for batch in moves.chunks(BATCH) {
            let moves: Vec<Move> = batch.iter().map(|&(mv, _)| mv).collect();
            for (&(mv, targets), counts) in batch.iter().zip(evaluator.measure(&self.columns.inputs, board, &moves)) {
                let outputs = evaluator.outputs(board, mv).map_or([f32::NAN; 3], |outputs| outputs.map(in_units));
                push_row(rows, &counts, targets.into_iter().chain(outputs));
            }
        }
    }

    /// The step that was played is always among them, since a few taken at random would often all be bad.
    fn push_steps<S: SquareSet>(
        &self,
        evaluator: Evaluator,
        board: &Board<S>,
        played: Option<Move>,
        scale: f32,
        random: &mut Pcg64,
        rows: &mut Vec<u8>,
    ) {
        let mut steps: Vec<Step> = board.steps().map(|step| Step::new(step.from, step.to)).collect();
        steps.shuffle(random);
        steps.sort_by_key(|step| played.is_none_or(|mv| (mv.from(), mv.to()) != (step.from(), step.to())));
        let steps: Vec<Step> = steps.into_iter().cycle().take(BATCH).collect();
        let counts = evaluator.measure(&self.columns.inputs, board, Step::peel_slice(&steps));
        for ((step, counts), promise) in steps.iter().zip(counts).zip(evaluator.evaluate_steps(board, &steps)) {
            let moves: Vec<Move> = board.step(step.from(), step.to()).moves().collect();
            let best = evaluate_all(evaluator, board, &moves).into_iter().max().map_or(0, ScoredMove::value);
            push_row(rows, &counts, [in_units(best), scale, in_units(promise)]);
        }
    }
}

/// The counts are the entries of the policy's tables. Steps that lead to a rout are left out, since any arrow will do.
fn push_arrows<S: SquareSet>(
    evaluator: Evaluator,
    board: &Board<S>,
    scale: f32,
    random: &mut Pcg64,
    rows: &mut Vec<u8>,
) {
    let steps: Vec<Step> = board.steps().map(|step| Step::new(step.from, step.to)).collect();
    let scored = steps.chunks(BATCH).flat_map(|batch| evaluator.evaluate_steps(board, batch).into_iter().zip(batch));
    let mut steps: Vec<_> = scored.map(|(promise, &step)| Scored::new(step, promise)).collect();
    keep_best(&mut steps, GOOD_STEPS);
    let mut survey = Survey::default();
    survey.take(board);
    for step in steps.iter().filter(|step| in_units(step.value()).abs() < 1.2 * scale && random.random_bool(0.5)) {
        let (mut moves, mut features) = (Vec::new(), Vec::new());
        for_each_arrow(board, &survey, step.item(), |mv, entries| {
            moves.push(mv);
            features.push(entries);
        });
        for (place, (mv, entries)) in evaluate_all(evaluator, board, &moves).into_iter().zip(features).enumerate() {
            let score = evaluator.policy.map_or(f32::NAN, |policy| in_units(policy.score(entries)));
            push_row(rows, &entries.map(|entry| entry as u16), [in_units(mv.value()), f32::from(place == 0), score]);
        }
    }
}

fn push_row(rows: &mut Vec<u8>, counts: &[u16], numbers: impl IntoIterator<Item = f32>) {
    rows.extend(counts.iter().flat_map(|count| count.to_le_bytes()));
    rows.extend(numbers.into_iter().flat_map(f32::to_le_bytes));
}

fn scale(position: &Position) -> f32 {
    SCALE * (position.area() as f32 / SCALE_SQUARES).max(1.0)
}

/// Moves a squashed value by `change` near zero, and by less towards the ends, so that it stays between them.
fn beside(value: f32, change: f32) -> f32 {
    (value + change * (1.0 - value * value)).clamp(-1.0, 1.0)
}

fn in_units(hundredths: i32) -> f32 {
    hundredths as f32 / 100.0
}
