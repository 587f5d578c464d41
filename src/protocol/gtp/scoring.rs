//! The commands that give proved results.

use std::time::Duration;

use super::arguments::Arguments;
use super::failure::{Failure, Reply};
use super::session::Session;
use crate::engine::{self, Limits};
use crate::game::{Colour, GameResult};

const DEFAULT_SOLVE_TIME: Duration = Duration::from_secs(3);

/// What `final_score` spends on a position that counting alone does not decide: about a tenth of a second.
const SCORING_NODES: u64 = 1_000_000;

pub fn final_score(session: &mut Session, arguments: Arguments) -> Reply {
    arguments.end()?;
    Ok(session.result()?.to_string())
}

pub fn solve(session: &mut Session, mut arguments: Arguments) -> Reply {
    let time = if arguments.is_empty() { DEFAULT_SOLVE_TIME } else { arguments.seconds("the time")? };
    arguments.end()?;
    let solution = session.player.solve(session.game.position(), Limits::movetime(time));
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
    pub fn result(&mut self) -> Result<GameResult, Failure> {
        let (position, limits) = (self.game.position(), Limits::nodes(SCORING_NODES));
        let result = engine::adjudicate(position).or_else(|| self.player.solve(position, limits).result());
        result.ok_or(Failure::CannotScore)
    }
}
