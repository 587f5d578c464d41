//! Checking a certificate, which proves the winner of a position. `docs/certificates.md` describes the format.
//!
//! Only the rules are shared with the solver. A position is *lost* if its side to move loses. The checker believes that
//! of a position only by a [`count`], or because an earlier line has shown it.

pub mod count;
mod text;

use std::collections::HashSet;
use std::io::BufRead;

pub use self::text::{CertificateError, Claim, Lemma, Reason};
use crate::game::{Board, Position, SquareSet, on_board};

/// Gives what the certificate proves.
pub fn check(input: impl BufRead) -> Result<Claim, CertificateError> {
    let (claim, lemmas) = text::read(input)?;
    on_board!(claim.position, |start| check_lemmas(claim, start, lemmas)).map(|()| claim)
}

fn check_lemmas<S: SquareSet>(
    claim: Claim,
    start: Board<S>,
    lemmas: impl Iterator<Item = Result<(usize, Lemma), CertificateError>>,
) -> Result<(), CertificateError> {
    let mut shown = HashSet::<Board<S>>::new();
    for lemma in lemmas {
        let (line, Lemma { position, reason }) = lemma?;
        let board = position.board().convert::<S>();
        let is_lost = |board: Board<S>| count::is_lost(&board) || shown.contains(&board);
        let fault = match reason {
            Reason::Answers(answers) => {
                let is_answered =
                    |next: Board<S>| answers.iter().any(|&mv| next.is_legal(mv) && is_lost(next.play(mv)));
                board.moves().find(|&mv| !is_answered(board.play(mv))).map(|mv| format!("nothing answers {mv}"))
            }
            Reason::Run(run) => (!count::is_lost_to_run(&board, &run)).then(|| "the run does not win".to_owned()),
            Reason::Image => {
                let is_known = |image: &Position| shown.contains(&image.board().convert());
                (!position.images().iter().any(is_known)).then(|| "no earlier line has an image of it".to_owned())
            }
        };
        if let Some(fault) = fault {
            return Err(CertificateError::Line(line, fault));
        }
        shown.insert(board);
    }
    let is_lost = |board: Board<S>| count::is_lost(&board) || shown.contains(&board);
    let is_proved = match claim.winner == claim.position.turn() {
        true => start.moves().any(|mv| is_lost(start.play(mv))),
        false => is_lost(start),
    };
    if is_proved { Ok(()) } else { Err(CertificateError::Unfinished(claim.winner)) }
}
