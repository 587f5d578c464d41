//! The commands that give proved results.

use std::ops::ControlFlow;
use std::time::Duration;

use super::arguments::Arguments;
use super::failure::{Failure, Outcome};
use super::session::Session;
use crate::engine::{self, Limits, Solution};
use crate::game::Colour;

const DEFAULT_SOLVE_TIME: Duration = Duration::from_secs(3);

/// What `final_score` spends on a position that counting alone does not decide: about a tenth of a second.
const SCORING_NODES: u64 = 1_000_000;

pub fn final_score(session: &mut Session, arguments: Arguments) -> Outcome {
    arguments.end()?;
    Ok(session.outcome()?.to_string())
}

pub fn solve(session: &mut Session, mut arguments: Arguments) -> Outcome {
    let time = if arguments.is_empty() { DEFAULT_SOLVE_TIME } else { arguments.seconds("the time")? };
    arguments.end()?;
    let solution = session.solve(Limits { movetime: Some(time), ..Limits::default() });
    let mut lines = vec![format!("winner {}", solution.winner.map_or("unknown".into(), |winner| winner.to_string()))];
    lines.extend(solution.best.map(|mv| format!("best {mv}")));
    if solution.separated {
        lines.extend([Colour::White, Colour::Black].map(|colour| {
            let moves = solution.moves_left(colour);
            format!("moves_left {colour} {} {}", moves.low, moves.high)
        }));
    }
    Ok(lines.join("\n"))
}

impl Session<'_> {
    pub fn outcome(&mut self) -> Result<engine::Outcome, Failure> {
        let outcome = engine::adjudicate(self.game.position()).or_else(|| {
            let solution = self.solve(Limits { nodes: Some(SCORING_NODES), ..Limits::default() });
            engine::Outcome::of(&solution, solution.separated)
        });
        outcome.ok_or(Failure::CannotScore)
    }

    fn solve(&mut self, limits: Limits) -> Solution {
        let watch = |_: &Solution| match self.inbox.is_interrupted() {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        };
        self.engine.solve(self.game.position(), limits, watch)
    }
}
