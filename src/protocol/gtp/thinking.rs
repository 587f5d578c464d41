//! The commands that search.

use std::io;
use std::time::Instant;

use super::arguments::Arguments;
use super::failure::Outcome;
use super::session::{Sequel, Session};
use crate::engine::{Event, Limits, Report, SearchRequest, Variation};
use crate::game::{Colour, Move};
use crate::sys::Wake;

pub fn genmove(session: &mut Session, mut arguments: Arguments) -> Outcome {
    let started = Instant::now();
    let colour = arguments.colour()?;
    arguments.end()?;
    let choice = session.choose(colour);
    if let Some(mv) = choice {
        session.game.play(colour, mv)?;
        session.sequel = session.settings.ponder.then_some(Sequel::Ponder);
    }
    session.charge(colour, started);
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
    describe(report, &report.main_variation(), None)
}

fn describe(report: &Report, variation: &Variation, rank: Option<usize>) -> String {
    let proof = match variation.score.proved_win() {
        Some(true) => " proved win",
        Some(false) => " proved loss",
        None => "",
    };
    let forecast = variation
        .forecast
        .map(|forecast| format!(" chance {:.3} margin {:+.1}", forecast.win_probability(), forecast.margin()));
    let forecast = forecast.unwrap_or_default();
    let line: String = variation.line.iter().map(|mv| format!(" {mv}")).collect();
    let rank = rank.map(|rank| format!(" multipv {rank}")).unwrap_or_default();
    let (depth, score, nodes, millis) = (report.depth, variation.score, report.nodes, report.elapsed.as_millis());
    format!("info depth {depth}{rank} score {score}{proof}{forecast} nodes {nodes} time {millis} pv{line}")
}

impl Session<'_> {
    /// The move for `colour`, or `None` to resign.
    fn choose(&mut self, colour: Colour) -> Option<Move> {
        let may_resign = !self.settings.no_resign;
        let report = self.think(colour, SearchRequest::BEST);
        report.best().filter(|_| !(may_resign && report.is_hopeless))
    }

    pub fn think(&mut self, colour: Colour, request: SearchRequest) -> &Report {
        let limits = self.settings.move_limits(*self.clocks.of(colour));
        self.engine.start_with(&self.game.position().with_turn(colour), limits, request, self.inbox.listener());
        let report = self.inbox.await_report(&self.engine);
        log::info!("{colour}: {}", info(&report));
        self.last_search.insert(report)
    }

    pub fn charge(&mut self, colour: Colour, since: Instant) {
        if let Some(clock) = self.clocks.of(colour) {
            clock.charge(since.elapsed() + self.settings.options.overhead);
        }
    }

    /// Writes the best lines at each depth, and ends the reply when the next line of input arrives.
    pub fn stream_analysis(&mut self, id: &str) -> io::Result<()> {
        self.write(&format!("={id} \n"))?;
        let lines = self.settings.multipv;
        self.engine.start_with(
            self.game.position(),
            Limits::default(),
            SearchRequest::lines(lines),
            self.inbox.listener(),
        );
        let mut wake = Wake::OnInput;
        let mut shown = None;
        loop {
            let event = self.inbox.await_event(&self.engine, &mut wake);
            let (Event::Progress(report) | Event::Finished(report)) = &event;
            let gist = Some((report.depth, report.score, report.best()));
            if std::mem::replace(&mut shown, gist) != gist {
                let describe = |(variation, rank)| describe(report, &variation, (lines > 1).then_some(rank)) + "\n";
                self.write(&report.variations().zip(1..).map(describe).collect::<String>())?;
            }
            if let Event::Finished(_) = event {
                // The search may have run out of things to learn; the reply still lasts until the next line.
                self.inbox.next_event(Wake::OnInput);
                return self.write("\n");
            }
        }
    }
}
