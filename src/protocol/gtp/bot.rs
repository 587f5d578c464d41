//! GTP for a program that only chooses moves.

use std::io::{self, BufRead, Write};
use std::time::Duration;

use super::failure::Failure;
use super::serve::answer;
use super::session::{Bot, FollowUp, Session};
use crate::engine::{Options, Player, Settings};
use crate::game::{IllegalMove, Move, Position};
use crate::sys::line::{self, MAX_LINE_BYTES};

/// Why [`run_gtp`] stopped early.
///
/// ```
/// use otrera::bot::{BotError, run_gtp};
///
/// let outcome = run_gtp("Lazy", &b"genmove white\n"[..], std::io::sink(), |_, _| Err("no idea"));
/// assert!(matches!(outcome, Err(BotError::Failed("no idea"))));
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BotError<E> {
    /// The input or the output failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The function gave an error.
    #[error("{0}")]
    Failed(E),
    /// The function chose a move that is illegal.
    #[error("{0} is illegal: {1}")]
    Illegal(Move, IllegalMove),
}

/// Makes an engine of a function, and answers GTP until `quit` or the end of `input`.
///
/// `choose` is given a position that has a legal move and, if there is a clock, a fair time to think. It returns a move,
/// or `None` to resign. If it fails or its move is illegal, the controller is told why, and this function returns.
///
/// ```
/// let mut output = Vec::new();
/// let first_move = |position: &otrera::game::Position, _| Ok::<_, String>(position.legal_moves().first().copied());
/// otrera::bot::run_gtp("First", &b"boardsize 4\ngenmove white\n"[..], &mut output, first_move)?;
/// assert_eq!(output, b"= \n\n= b1-a1/b1\n\n");
/// # Ok::<(), otrera::bot::BotError<String>>(())
/// ```
pub fn run_gtp<E: std::fmt::Display>(
    name: &str,
    input: impl BufRead,
    mut output: impl Write,
    mut choose: impl FnMut(&Position, Option<Duration>) -> Result<Option<Move>, E>,
) -> Result<(), BotError<E>> {
    // The session's own engine keeps the clocks, and counts the final score.
    let options = Options { threads: 1, hash_mb: 1, ..Options::default() };
    let player = Player::new(Settings { options, ..Settings::default() }).map_err(io::Error::other)?;
    let fault = std::cell::Cell::new(None);
    let choose = |position: &Position, time| {
        let choice = choose(position, time).map_err(BotError::Failed).and_then(|choice| match choice {
            Some(mv) => position.play(mv).map(|_| choice).map_err(|cause| BotError::Illegal(mv, cause)),
            None => Ok(None),
        });
        choice.map_err(|error| {
            let failure = Failure::Bot(error.to_string());
            fault.set(Some(error));
            failure
        })
    };
    let mut session = Session::new(player, &[], &mut output);
    session.bot = Some(Bot { name, choose: Box::new(choose) });
    for line in line::lines(input, MAX_LINE_BYTES) {
        let follow_up = answer(&mut session, &line?)?;
        fault.take().map_or(Ok(()), Err)?;
        if follow_up == Some(FollowUp::Quit) {
            break;
        }
    }
    Ok(())
}
