//! The engine. It answers in tuples, of which `otrera/_engine.py` makes named results.

use std::time::Duration;

use otrera::engine::{AssessedLine, Level, Limits, Options, Weights};
use otrera::game::Colour;
use pyo3::exceptions::PyInterruptedError;
use pyo3::prelude::*;

use crate::errors::invalid;
use crate::game::Game;
use crate::interruptible::{SharedEngine, Watch};
use crate::moves::Move;
use crate::position::{Position, colour_name};

/// The networks count a win as so many moves more than its margin. The score of a finished game lacks that.
const WIN_BONUS: f64 = 4.0;

/// Nodes, seconds and depth.
type Budget = (Option<u64>, Option<f64>, Option<u32>);
/// The moves, the chance of a win, the margin, and the proved result.
type Line = (Vec<Move>, Option<f64>, f64, Option<bool>);
/// The lines, the depth, the nodes and the seconds.
type Report = (Vec<Line>, u32, u64, f64);
/// The ply, the colour, the move, the mark, the chance and margin lost, the line played, and the best.
type MoveReview = (usize, &'static str, Move, String, Option<f64>, f64, Line, Line);
/// The winner, the best move, the margin, whether the sides are apart, each side's moves left, and the nodes.
type Solution = (Option<&'static str>, Option<Move>, u32, bool, [(u32, u32); 2], u64);

#[pyclass(module = "otrera._native", frozen)]
pub struct Engine(SharedEngine);

fn limits((nodes, seconds, depth): Budget) -> PyResult<Limits> {
    let mut limits = Limits::default();
    let movetime = seconds.map(Duration::try_from_secs_f64).transpose().map_err(invalid)?;
    (limits.nodes, limits.movetime, limits.depth) = (nodes, movetime, depth);
    Ok(limits)
}

fn line(line: &AssessedLine) -> Line {
    (line.moves.iter().copied().map(Move).collect(), line.win_probability(), line.margin(), line.proved_win())
}

/// For work of which a part is of no use.
fn whole<T>(result: T, watch: Watch) -> PyResult<T> {
    if watch().is_break() { Err(PyInterruptedError::new_err("the engine was stopped")) } else { Ok(result) }
}

fn read_level(name: &str) -> PyResult<Level> {
    Level::from_name(name).ok_or_else(|| {
        invalid(format!(
            "a level is easy, medium, hard, max or a number from 1 to {}, not {name:?}",
            Level::HIGHEST_NUMBER
        ))
    })
}

#[pymethods]
impl Engine {
    #[new]
    fn new(threads: Option<usize>, hash_mb: usize, seed: u64, weights: Option<&[u8]>) -> PyResult<Engine> {
        let mut options = Options::default();
        (options.threads, options.hash_mb, options.seed) = (threads.unwrap_or(options.threads), hash_mb, seed);
        options.weights = weights.map_or(Ok(Weights::default()), Weights::from_bytes).map_err(invalid)?;
        SharedEngine::new(options).map(Engine)
    }

    #[staticmethod]
    fn check_level(level: &str) -> PyResult<()> {
        read_level(level).map(drop)
    }

    fn stop(&self) -> PyResult<()> {
        self.0.stop()
    }

    fn new_game(&self, py: Python) -> PyResult<()> {
        self.0.run(py, |engine, _| engine.new_game())
    }

    fn search(&self, py: Python, position: Position, budget: Budget, level: &str, lines: usize) -> PyResult<Report> {
        let mut limits = limits(budget)?;
        limits.level = read_level(level)?;
        let report = self.0.run(py, |engine, _| match lines {
            1 => engine.search(&position.0, limits),
            _ => engine.search_lines(&position.0, limits, lines),
        })?;
        let lines = report.variations().map(|variation| line(&variation.into())).collect();
        Ok((lines, report.depth, report.nodes, report.elapsed.as_secs_f64()))
    }

    fn evaluate(&self, py: Python, positions: Vec<Position>) -> PyResult<Vec<f64>> {
        self.0.run(py, |engine, watch| {
            let values = positions.iter().take_while(|_| watch().is_continue()).map(|position| {
                let score = engine.evaluate(&position.0);
                f64::from(score.value()) / 100.0 - if score.proved_win() == Some(false) { WIN_BONUS } else { 0.0 }
            });
            whole(values.collect(), watch)
        })?
    }

    fn review(&self, py: Python, game: &Game, budget: Budget) -> PyResult<Vec<MoveReview>> {
        let limits = limits(budget)?;
        let review = self.0.run(py, |engine, watch| whole(engine.review(&game.0, limits, |_| watch()), watch))??;
        let moves = review.moves.iter().map(|reviewed| {
            let (cost, played, best) = (reviewed.cost(), line(&reviewed.played), line(&reviewed.best));
            let colour = colour_name(reviewed.colour);
            (reviewed.ply, colour, Move(reviewed.mv), cost.mark.to_string(), cost.chance, cost.margin, played, best)
        });
        Ok(moves.collect())
    }

    fn solve(&self, py: Python, position: Position, budget: Budget) -> PyResult<Solution> {
        let limits = limits(budget)?;
        let solution = self.0.run(py, |engine, watch| engine.solve(&position.0, limits, |_| watch()))?;
        let left =
            [Colour::White, Colour::Black].map(|side| solution.moves_left(side)).map(|left| (left.low, left.high));
        let winner = solution.winner.map(colour_name);
        Ok((winner, solution.best.map(Move), solution.margin, solution.separated, left, solution.nodes))
    }
}
