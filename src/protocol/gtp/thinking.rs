//! The commands that search.

use std::io;
use std::time::Instant;

use super::arguments::Arguments;
use super::failure::{Failure, Reply};
use super::session::{FollowUp, Session};
use crate::engine::{Event, Limits, Report, SearchRequest};
use crate::game::{Colour, Move};
use crate::sys::Wake;

pub fn genmove(session: &mut Session, mut arguments: Arguments) -> Reply {
    let started = Instant::now();
    let colour = arguments.colour()?;
    arguments.end()?;
    let choice = session.choose(colour)?;
    if let Some(mv) = choice {
        session.game.play_as(colour, mv)?;
        session.follow_up = Some(FollowUp::Ponder);
    }
    session.player.charge(colour, started);
    Ok(spell(choice))
}

pub fn reg_genmove(session: &mut Session, mut arguments: Arguments) -> Reply {
    let colour = arguments.colour()?;
    arguments.end()?;
    Ok(spell(session.choose(colour)?))
}

pub fn analyze(session: &mut Session, arguments: Arguments) -> Reply {
    arguments.end()?;
    session.follow_up = Some(FollowUp::Analyse);
    Ok(String::new())
}

pub fn last_search(session: &mut Session, arguments: Arguments) -> Reply {
    arguments.end()?;
    Ok(session.last_search.as_ref().map(Report::summary).unwrap_or_default())
}

fn spell(choice: Option<Move>) -> String {
    choice.map_or("resign".to_owned(), |mv| mv.to_string())
}

impl Session<'_> {
    /// The move for `colour`, or `None` to resign.
    fn choose(&mut self, colour: Colour) -> Result<Option<Move>, Failure> {
        let position = self.game.position().with_turn(colour);
        if let Some(bot) = &mut self.bot {
            return if position.can_move() {
                (bot.choose)(&position, self.player.fair_time(&position))
            } else {
                Ok(None)
            };
        }
        let report = self.player.think(&position, SearchRequest::BEST);
        Ok(self.player.move_or_resign(self.last_search.insert(report)))
    }

    /// Writes the best lines at each depth, and ends the reply when the next line of input arrives.
    pub fn stream_analysis(&mut self, id: &str) -> io::Result<()> {
        self.write(&format!("={id} \n"))?;
        let lines = self.player.settings().multipv;
        self.player.start(self.game.position(), Limits::default(), SearchRequest::analysis(lines));
        let mut wake = Wake::OnInput;
        let mut shown = None;
        loop {
            let event = self.player.await_event(&mut wake);
            let (Event::Progress(report) | Event::Finished(report)) = &event;
            let gist = Some((report.depth, report.score, report.best()));
            if std::mem::replace(&mut shown, gist) != gist {
                let describe = |(variation, rank)| report.describe(&variation, (lines > 1).then_some(rank)) + "\n";
                self.write(&report.variations().zip(1..).map(describe).collect::<String>())?;
            }
            if let Event::Finished(_) = event {
                // The search may have run out of things to learn; the reply still lasts until the next line.
                self.player.inbox.next_event(Wake::OnInput);
                return self.write("\n");
            }
        }
    }
}
