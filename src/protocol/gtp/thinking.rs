//! The commands that search.

use std::io;
use std::time::Instant;

use super::arguments::Arguments;
use super::failure::Outcome;
use super::session::{Sequel, Session};
use crate::engine::{Event, Limits, Report};
use crate::game::{Colour, Move};
use crate::protocol::inbox::Wake;

pub fn genmove(session: &mut Session, mut arguments: Arguments) -> Outcome {
    let started = Instant::now();
    let colour = arguments.colour()?;
    arguments.end()?;
    let choice = session.choose(colour);
    if let Some(mv) = choice {
        session.game.play(colour, mv)?;
        session.sequel = session.settings.ponder.then_some(Sequel::Ponder);
    }
    if let Some(clock) = session.clocks.of(colour) {
        clock.charge(started.elapsed() + session.settings.options.overhead);
    }
    Ok(spell(choice))
}

pub fn reg_genmove(session: &mut Session, mut arguments: Arguments) -> Outcome {
    let colour = arguments.colour()?;
    arguments.end()?;
    Ok(spell(session.choose(colour)))
}

pub fn analyze(session: &mut Session, arguments: Arguments) -> Outcome {
    arguments.end()?;
    session.sequel = Some(Sequel::Analyse);
    Ok(String::new())
}

pub fn last_search(session: &mut Session, arguments: Arguments) -> Outcome {
    arguments.end()?;
    Ok(session.last_search.as_ref().map(info).unwrap_or_default())
}

fn spell(choice: Option<Move>) -> String {
    choice.map_or("resign".to_owned(), |mv| mv.to_string())
}

fn info(report: &Report) -> String {
    let proof = match report.score.proved_win() {
        Some(true) => " proved win",
        Some(false) => " proved loss",
        None => "",
    };
    let forecast = report
        .forecast
        .map(|forecast| format!(" chance {:.3} margin {:+.1}", forecast.win_probability(), forecast.margin()));
    let forecast = forecast.unwrap_or_default();
    let line: String = report.line.iter().map(|mv| format!(" {mv}")).collect();
    let (depth, score, nodes, millis) = (report.depth, report.score, report.nodes, report.elapsed.as_millis());
    format!("info depth {depth} score {score}{proof}{forecast} nodes {nodes} time {millis} pv{line}")
}

impl Session<'_> {
    /// The move for `colour`, or `None` to resign.
    fn choose(&mut self, colour: Colour) -> Option<Move> {
        let limits = self.settings.move_limits(*self.clocks.of(colour));
        self.engine.start(&self.game.position().with_turn(colour), limits, self.inbox.listener());
        let mut wake = Wake::OnInterrupt;
        loop {
            if let Event::Finished(report) = self.next_event(&mut wake) {
                log::info!("{colour}: {}", info(&report));
                let report = self.last_search.insert(report);
                return report.best().filter(|_| self.settings.no_resign || !report.is_hopeless);
            }
        }
    }

    /// Searches the opponent's position, which fills the table for whichever good move is played.
    pub fn ponder(&mut self) {
        self.engine.start(self.game.position(), Limits::default(), |_| {});
    }

    /// Writes a line for each depth, and ends the reply when the next line of input arrives.
    pub fn stream_analysis(&mut self, id: &str) -> io::Result<()> {
        self.write(&format!("={id} \n"))?;
        self.engine.start(self.game.position(), Limits::default(), self.inbox.listener());
        let mut wake = Wake::OnInput;
        let mut shown = None;
        loop {
            let event = self.next_event(&mut wake);
            let (Event::Progress(report) | Event::Finished(report)) = &event;
            let gist = Some((report.depth, report.score, report.best()));
            if std::mem::replace(&mut shown, gist) != gist {
                self.write(&(info(report) + "\n"))?;
            }
            if let Event::Finished(_) = event {
                // The search may have run out of things to learn; the reply still lasts until the next line.
                self.inbox.next_event(Wake::OnInput);
                return self.write("\n");
            }
        }
    }

    /// Waits for the search's next event, and stops the search if `wake` applies first.
    fn next_event(&mut self, wake: &mut Wake) -> Event {
        loop {
            if let Some(event) = self.inbox.next_event(*wake) {
                return event;
            }
            self.engine.stop();
            *wake = Wake::Never;
        }
    }
}
