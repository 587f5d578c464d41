//! The steps that the flags ask for, on one position.

use std::io::BufWriter;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use anyhow::Context;
use indicatif::ProgressBar;

use super::{Args, text};
use crate::certificate::Claim;
use crate::engine::{Engine, Limits, Solution};
use crate::game::Position;
use crate::sys::store::{self, Shard};
use crate::tools::solving::{Margin, MoveResults, Session};

/// A solve that ends sooner than this shows no progress.
const QUIET_TIME: Duration = Duration::from_millis(300);

#[derive(Default)]
pub struct Answer {
    pub solution: Solution,
    /// With `--all`, and for a shard.
    pub moves: Option<MoveResults>,
    /// With `--margin`. The inner one needs a winner.
    pub margin: Option<Option<Margin>>,
    /// Those in the folder of `--state`.
    pub notes: Option<usize>,
    /// The number of its positions, or why there is none.
    pub certificate: Option<anyhow::Result<usize>>,
}

pub fn solve(
    engine: &mut Engine,
    position: &Position,
    args: &Args,
    is_interrupted: impl Fn() -> bool,
) -> anyhow::Result<Answer> {
    // Under a node limit, an answer should not depend on the positions before it.
    if args.nodes.is_some() {
        engine.new_game();
    }
    let (progress, started, shard) = (ProgressBar::new_spinner(), Instant::now(), args.shard.unwrap_or(Shard::WHOLE));
    let watch = &mut |doing: &str, nodes| {
        if started.elapsed() > QUIET_TIME {
            progress.set_message(format!("{doing} ({})", text::effort(nodes, started.elapsed())));
        }
        if is_interrupted() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let limits = Limits { movetime: args.time, nodes: args.nodes, ..Limits::default() };
    let mut session = Session::new(engine, position, limits, watch);
    args.state.iter().try_for_each(|folder| session.keep_state(folder, shard))?;

    let mut answer = Answer { solution: session.winner(shard), ..Answer::default() };
    if args.all {
        session.solve_moves(shard, false);
    }
    answer.moves = (args.all || shard != Shard::WHOLE).then(|| session.results());
    let winner = answer.solution.winner;
    answer.margin = args.margin.then(|| winner.map(|_| session.margin(&mut answer.solution)));
    answer.certificate = args.certificate.as_ref().map(|path| {
        let mut save = || {
            let claim = Claim { position: *position, winner: winner.context("the winner is not proved")? };
            store::save_with(path, |file| session.certify(claim, BufWriter::new(file)))
        };
        save().with_context(|| format!("no certificate is written to {}", path.display()))
    });
    (answer.notes, answer.solution.nodes, answer.solution.elapsed) = session.finish()?;
    progress.finish_and_clear();
    Ok(answer)
}
