//! The loop, which goes on reading during a search and gives exactly one `bestmove` for each `go`.

use std::io::{self, Read, Write};

use super::go::Go;
use super::{options, syntax};
use crate::engine::{Engine, Event, Limits, Report, Settings};
use crate::game::{Colour, Position};
use crate::sys::line::{self, quote};
use crate::sys::{Inbox, Wake};

struct Session<'a> {
    engine: Engine,
    settings: Settings,
    /// `None` after a bad `position`, when a move for the one before could be illegal.
    position: Option<Position>,
    search: Option<Search>,
    inbox: Inbox,
    output: &'a mut dyn Write,
}

/// A `go` that has not been answered.
struct Search {
    position: Position,
    go: Go,
    /// The result, if it is ready before the host may have it.
    held: Option<Report>,
}

/// Answers commands until `quit` or the end of input. It fails only if the output does.
pub fn serve(
    engine: Engine,
    settings: Settings,
    input: impl Read + Send + 'static,
    output: &mut dyn Write,
) -> io::Result<()> {
    let inbox = Inbox::open(input, |line| line.trim_ascii().eq_ignore_ascii_case(b"stop"))?;
    let mut session = Session { engine, settings, position: Some(Position::default()), search: None, inbox, output };
    loop {
        while let Some(event) = session.inbox.next_event(Wake::OnInput) {
            session.hear(event)?;
        }
        let Some(line) = session.inbox.next_line() else { return session.conclude() };
        line::log_input(&line.bytes);
        match line.text().map(|text| text.split_whitespace().collect::<Vec<_>>()).as_deref() {
            Ok([]) => {}
            Ok([name, ..]) if name.eq_ignore_ascii_case("quit") => return session.stop(),
            Ok([name, words @ ..]) => session.obey(&name.to_ascii_lowercase(), words)?,
            Err(reason) => {
                if line::trimmed(&line.bytes).starts_with(b"position") {
                    session.position = None;
                }
                session.complain(reason)?;
            }
        }
    }
}

impl Session<'_> {
    fn obey(&mut self, name: &str, words: &[&str]) -> io::Result<()> {
        if matches!(name, "go" | "position" | "setoption" | "ucinewgame" | "uginewgame") {
            self.conclude()?;
        }
        match name {
            "uci" | "ugi" => {
                let (version, options) = (env!("CARGO_PKG_VERSION"), options::list(&self.settings));
                self.send(&format!("id name Otrera {version}\nid author the Otrera developers\n{options}{name}ok\n"))
            }
            "isready" => self.send("readyok\n"),
            "ucinewgame" | "uginewgame" => {
                self.engine.new_game();
                self.position = Some(Position::default());
                Ok(())
            }
            "setoption" => self.set_option(words).or_else(|reason| self.complain(&reason)),
            "position" => {
                let position = syntax::read_position(words);
                self.position = position.as_ref().ok().copied();
                position.map(drop).or_else(|reason| self.complain(&reason))
            }
            "go" => self.go(words),
            "ponderhit" => self.ponderhit(),
            "stop" => self.stop(),
            "query" => self.query(words),
            "debug" | "register" => Ok(()),
            _ => self.complain(&format!("unknown command {}", quote(name))),
        }
    }

    fn set_option(&mut self, words: &[&str]) -> Result<(), String> {
        let settings = options::set(&self.settings, words)?;
        self.engine.set_options(settings.options.clone()).map_err(|error| error.to_string())?;
        self.settings = settings;
        Ok(())
    }

    fn go(&mut self, words: &[&str]) -> io::Result<()> {
        let Some(position) = self.position else {
            self.complain("there is no position to search")?;
            return self.send("bestmove (none)\n");
        };
        let (go, complaint) = Go::read(words, &position, &self.settings);
        self.start(position, go);
        complaint.into_iter().try_for_each(|complaint| self.complain(&complaint))
    }

    fn start(&mut self, position: Position, go: Go) {
        let limits = if go.is_endless() { Limits { level: go.limits.level, ..Limits::default() } } else { go.limits };
        self.engine.start_with(&position, limits, go.request.clone(), self.inbox.listener());
        self.search = Some(Search { position, go, held: None });
    }

    /// Begins again under the clock. The table soon brings the new search to where the old one was.
    fn ponderhit(&mut self) -> io::Result<()> {
        if let Some(Search { position, go, held }) = self.search.take_if(|search| search.go.is_pondering) {
            if held.is_none() {
                self.engine.stop();
                self.inbox.await_report(&self.engine);
            }
            self.start(position, Go { is_pondering: false, ..go });
        }
        Ok(())
    }

    fn stop(&mut self) -> io::Result<()> {
        self.engine.stop();
        self.conclude()
    }

    /// Answers any open `go`: at once if it is endless, and else when its search ends.
    fn conclude(&mut self) -> io::Result<()> {
        if let Some(search) = self.search.as_mut().filter(|search| search.go.is_endless()) {
            (search.go.is_infinite, search.go.is_pondering) = (false, false);
            match search.held.take() {
                Some(report) => self.hear(Event::Finished(report))?,
                None => self.engine.stop(),
            }
        }
        let mut wake = Wake::OnInterrupt;
        while self.search.is_some() {
            self.hear(self.inbox.await_event(&self.engine, &mut wake))?;
        }
        Ok(())
    }

    fn hear(&mut self, event: Event) -> io::Result<()> {
        let Some(search) = &mut self.search else { return Ok(()) };
        let (Event::Progress(report) | Event::Finished(report)) = &event;
        let mut text = syntax::info(&search.position, report);
        match event {
            Event::Progress(_) => {}
            Event::Finished(report) if search.go.is_endless() => search.held = Some(report),
            Event::Finished(report) => {
                self.search = None;
                let best = report.best().map_or("(none)".to_owned(), syntax::write_move);
                // Some hosts cannot read a reply to ponder on unless they asked for one.
                let reply = report.line.get(1).filter(|_| self.settings.ponder);
                let reply = reply.map(|&mv| format!(" ponder {}", syntax::write_move(mv))).unwrap_or_default();
                text += &format!("bestmove {best}{reply}\n");
            }
        }
        self.send(&text)
    }

    fn query(&mut self, words: &[&str]) -> io::Result<()> {
        let turn = self.position.map(|position| position.turn());
        let loser = self.position.filter(|position| !position.can_move()).and(turn);
        let response = match (words.join(" ").to_ascii_lowercase().as_str(), loser) {
            ("p1turn", _) => (turn == Some(Colour::White)).to_string(),
            ("gameover", _) => loser.is_some().to_string(),
            ("result", Some(Colour::Black)) => "p1win".to_owned(),
            ("result", Some(Colour::White)) => "p2win".to_owned(),
            ("result", None) => "none".to_owned(),
            _ => return self.complain("a query is p1turn, gameover or result"),
        };
        self.send(&format!("response {response}\n"))
    }

    fn complain(&mut self, reason: &str) -> io::Result<()> {
        self.send(&format!("info string error: {reason}\n"))
    }

    fn send(&mut self, text: &str) -> io::Result<()> {
        line::send(self.output, text)
    }
}
