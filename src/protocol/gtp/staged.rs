//! KataGomo's GTP, in which a turn is three commands of one square each: amazon, landing square, arrow.
//!
//! Its Black moves first, from the top, and is our White. So its ranks run the other way, and its colours are swapped.

use std::time::Instant;

use super::arguments::Arguments;
use super::failure::{Failure, Reply};
use super::session::{Commands, FollowUp, Session, Stages};
use super::time;
use crate::engine::SearchRequest;
use crate::game::{Colour, GameResult, Move, Position, Square};

/// Its GUIs send nothing until they read this on stderr.
pub const BANNER: &str = "GTP ready, beginning main protocol loop";

const FILES: &str = "ABCDEFGHJKLMNOPQRSTUVWXYZ";
const PASS: &str = "pass";

pub const COMMANDS: Commands = &[
    ("play", play),
    ("undo", undo),
    ("genmove", genmove),
    ("reg_genmove", reg_genmove),
    ("kata-genmove_analyze", genmove_analyze),
    ("time_left", time_left),
    ("final_score", final_score),
];

pub fn write_square(square: Square, height: usize) -> String {
    format!("{}{}", &FILES[square.file()..][..1], height - square.rank())
}

pub fn read_square(word: &str, position: &Position) -> Option<Square> {
    let (letter, digits) = word.split_at_checked(1)?;
    let (file, row) = (FILES.find(&letter.to_ascii_uppercase())?, digits.parse().ok()?);
    Square::new(file, position.height().checked_sub(row)?).filter(|&square| position.content(square).is_some())
}

fn moves_beginning(position: &Position, stages: &[Square]) -> Vec<Move> {
    position.legal_moves().into_iter().filter(|mv| mv.squares().starts_with(stages)).collect()
}

fn play(session: &mut Session, mut arguments: Arguments) -> Reply {
    arguments.colour()?;
    let (word, position) = (arguments.last_word("the square")?, session.game.position());
    if word.eq_ignore_ascii_case(PASS) {
        let refusal = Failure::IllegalStage("only a side with no move may pass".to_owned());
        return if position.can_move() { Err(refusal) } else { Ok(String::new()) };
    }
    let square = read_square(word, position)
        .ok_or_else(|| Failure::syntax("the square must be a letter other than I and a number, on the board"))?;
    if moves_beginning(position, &[&session.stages.played[..], &[square]].concat()).is_empty() {
        let reasons = ["the side to move has no free amazon on", "the amazon cannot reach", "the arrow cannot reach"];
        return Err(Failure::IllegalStage(format!("{} {word}", reasons[session.stages.played.len()])));
    }
    session.player.stop();
    session.advance(square).map(|()| String::new())
}

fn undo(session: &mut Session, arguments: Arguments) -> Reply {
    arguments.end()?;
    if session.stages.played.pop().is_none() {
        let mv = session.game.undo().ok_or(Failure::CannotUndo)?;
        session.stages.played = vec![mv.from(), mv.to()];
    }
    session.stages.plan = None;
    session.player.stop();
    Ok(String::new())
}

fn genmove(session: &mut Session, mut arguments: Arguments) -> Reply {
    arguments.colour()?;
    arguments.end()?;
    session.play_next_stage()
}

fn reg_genmove(session: &mut Session, mut arguments: Arguments) -> Reply {
    arguments.colour()?;
    arguments.end()?;
    let square = session.next_stage();
    Ok(session.spell(square))
}

/// The colour is optional, and the words after it ask for a stream of details that we do not have.
fn genmove_analyze(session: &mut Session, mut arguments: Arguments) -> Reply {
    let mover = session.game.position().turn();
    let is_for_mover = arguments.colour().ok().is_none_or(|named: Colour| !named == mover);
    let square = session.play_next_stage()?;
    let (visits, rate) = session.last_search.as_ref().map_or((0, 0.5), |report| {
        // With no networks for the board, all that is known is who is ahead.
        let lean = 0.5 + 0.25 * f64::from(report.score.value().signum());
        (report.nodes.max(1), report.forecast.map_or(lean, |forecast| forecast.win_probability()))
    });
    let rate = if is_for_mover { rate } else { 1.0 - rate };
    Ok(format!("\ninfo move {square} visits {visits} winrate {rate:.4}\nplay {square}"))
}

fn time_left(session: &mut Session, mut arguments: Arguments) -> Reply {
    let colour = !arguments.colour()?;
    time::correct(session, colour, arguments)
}

fn final_score(session: &mut Session, arguments: Arguments) -> Reply {
    arguments.end()?;
    let result = session.result()?;
    Ok(GameResult::new(!result.winner, result.victory).to_string())
}

impl Session<'_> {
    fn has_plan(&self) -> bool {
        let Stages { played, plan } = &self.stages;
        !played.is_empty() && plan.is_some_and(|plan| plan.squares().starts_with(played))
    }

    /// `None` if there is no legal move. It never resigns, which would break the GUIs.
    fn next_stage(&mut self) -> Option<Square> {
        if !self.has_plan() {
            let (position, played) = (self.game.position(), &self.stages.played);
            let request = if played.is_empty() {
                SearchRequest::BEST
            } else {
                SearchRequest::among(moves_beginning(position, played))
            };
            self.stages.plan = self.last_search.insert(self.player.think(position, request)).best();
        }
        self.stages.plan.map(|plan| plan.squares()[self.stages.played.len()])
    }

    fn play_next_stage(&mut self) -> Reply {
        let (started, mover, is_planned) = (Instant::now(), self.game.position().turn(), self.has_plan());
        let square = self.next_stage();
        if !is_planned {
            self.player.charge(mover, started);
        }
        if let Some(square) = square {
            self.advance(square)?;
            self.follow_up = self.stages.played.is_empty().then_some(FollowUp::Ponder);
        }
        Ok(self.spell(square))
    }

    fn advance(&mut self, square: Square) -> Result<(), Failure> {
        match self.stages.played[..] {
            [from, to] => {
                self.game.play(Move::new(from, to, square))?;
                self.stages = Stages::default();
            }
            _ => self.stages.played.push(square),
        }
        Ok(())
    }

    fn spell(&self, square: Option<Square>) -> String {
        square.map_or(PASS.to_owned(), |square| write_square(square, self.game.position().height()))
    }
}
