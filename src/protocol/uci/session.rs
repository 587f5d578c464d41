//! The loop, which goes on reading during a search and gives exactly one `bestmove` for each `go`.

use std::io::{self, Write};

use super::go::Go;
use super::{options, syntax};
use crate::engine::{Event, Limits, MAX_PLIES, Player, Report};
use crate::game::{Colour, Position, perft};
use crate::sys::line::{self, Input, quote};
use crate::sys::{Wake, number};

struct Session<'a> {
    player: Player,
    /// `None` after a bad `position`, when a move for the one before could be illegal.
    position: Option<Position>,
    pending: Option<PendingGo>,
    is_ugi: bool,
    output: &'a mut dyn Write,
}

/// A `go` that has not been answered.
struct PendingGo {
    position: Position,
    go: Go,
    /// The result, if it is ready before the host may have it.
    held: Option<Report>,
}

/// Answers commands until `quit` or the end of input. It fails only if the output does.
pub fn serve(player: Player, is_ugi: bool, input: Input, output: &mut dyn Write) -> io::Result<()> {
    player.inbox.listen(input, |line| line::trimmed(line).eq_ignore_ascii_case(b"stop"))?;
    let mut session = Session { player, position: Some(Position::default()), pending: None, is_ugi, output };
    loop {
        while let Some(event) = session.player.inbox.next_event(Wake::OnInput) {
            session.on_event(event)?;
        }
        let Some(line) = session.player.inbox.next_line() else { return session.answer_pending() };
        line::log_input(&line.bytes);
        match line.text().map(|text| text.split_whitespace().collect::<Vec<_>>()).as_deref() {
            Ok([]) => {}
            Ok([name, ..]) if name.eq_ignore_ascii_case("quit") => return session.stop(),
            Ok([name, words @ ..]) => session.run(&name.to_ascii_lowercase(), words)?,
            Err(reason) => {
                if line::trimmed(&line.bytes).starts_with(b"position") {
                    session.position = None;
                }
                session.report_error(reason)?;
            }
        }
    }
}

impl Session<'_> {
    fn run(&mut self, name: &str, words: &[&str]) -> io::Result<()> {
        if matches!(name, "go" | "position" | "setoption" | "ucinewgame" | "uginewgame") {
            self.answer_pending()?;
        }
        match name {
            "uci" | "ugi" => {
                self.is_ugi = name == "ugi";
                let (version, options) = (env!("CARGO_PKG_VERSION"), options::list(self.player.settings()));
                self.send(&format!("id name Otrera {version}\nid author the Otrera developers\n{options}{name}ok\n"))
            }
            "isready" => self.send("readyok\n"),
            "ucinewgame" | "uginewgame" => {
                self.player.new_game();
                self.position = Some(Position::default());
                Ok(())
            }
            "setoption" => self.set_option(words).or_else(|reason| self.report_error(&reason)),
            "position" => {
                let position = syntax::read_position(words);
                self.position = position.as_ref().ok().copied();
                position.map(drop).or_else(|reason| self.report_error(&reason))
            }
            "go" if words.first().is_some_and(|word| word.eq_ignore_ascii_case("perft")) => self.perft(&words[1..]),
            "go" => self.go(words),
            "ponderhit" => self.ponderhit(),
            "stop" => self.stop(),
            "query" => self.query(words),
            "debug" | "register" => Ok(()),
            _ => self.report_error(&format!("unknown command {}", quote(name))),
        }
    }

    fn set_option(&mut self, words: &[&str]) -> Result<(), String> {
        let settings = options::set(self.player.settings(), words)?;
        self.player.set(settings).map_err(|error| error.to_string())
    }

    fn go(&mut self, words: &[&str]) -> io::Result<()> {
        let Some(position) = self.position else {
            self.report_error("there is no position to search")?;
            return self.send("bestmove (none)\n");
        };
        let (go, warning) = Go::read(words, &position, self.player.settings());
        self.start(position, go);
        warning.into_iter().try_for_each(|warning| self.report_error(&warning))
    }

    /// As Stockfish does: a count for each first move, then their sum, and no `bestmove`.
    fn perft(&mut self, words: &[&str]) -> io::Result<()> {
        let (position, depth) = match (self.position, number::whole(&words.join(" "), 0..=MAX_PLIES.into())) {
            (Some(position), Ok(depth)) => (position, depth as u32),
            (None, _) => return self.report_error("there is no position to count from"),
            (_, Err(error)) => return self.report_error(&format!("the depth of perft {error}")),
        };
        let mut total = u64::from(depth == 0);
        for mv in position.legal_moves().into_iter().filter(|_| depth > 0) {
            if depth > 2 && self.player.inbox.is_interrupted() {
                return self.report_error("perft was stopped");
            }
            let count = position.play(mv).map_or(0, |next| perft(&next, depth - 1));
            total += count;
            self.send(&format!("{}: {count}\n", syntax::write_move(mv)))?;
        }
        self.send(&format!("\nNodes searched: {total}\n"))
    }

    fn start(&mut self, position: Position, go: Go) {
        let limits = if go.is_endless() { Limits { level: go.limits.level, ..Limits::default() } } else { go.limits };
        self.player.start(&position, limits, go.request.clone());
        self.pending = Some(PendingGo { position, go, held: None });
    }

    /// Begins again under the clock. The table soon brings the new search to where the old one was.
    fn ponderhit(&mut self) -> io::Result<()> {
        if let Some(PendingGo { position, go, held }) = self.pending.take_if(|pending| pending.go.is_pondering) {
            if held.is_none() {
                self.player.stop();
                self.player.await_report();
            }
            self.start(position, Go { is_pondering: false, ..go });
        }
        Ok(())
    }

    fn stop(&mut self) -> io::Result<()> {
        self.player.stop();
        self.answer_pending()
    }

    /// Answers any open `go`: at once if it is endless, and else when its search ends.
    fn answer_pending(&mut self) -> io::Result<()> {
        if let Some(pending) = self.pending.as_mut().filter(|pending| pending.go.is_endless()) {
            (pending.go.is_infinite, pending.go.is_pondering) = (false, false);
            match pending.held.take() {
                Some(report) => self.on_event(Event::Finished(report))?,
                None => self.player.stop(),
            }
        }
        let mut wake = Wake::OnInterrupt;
        while self.pending.is_some() {
            self.on_event(self.player.await_event(&mut wake))?;
        }
        Ok(())
    }

    fn on_event(&mut self, event: Event) -> io::Result<()> {
        let Some(pending) = &mut self.pending else { return Ok(()) };
        let (Event::Progress(report) | Event::Finished(report)) = &event;
        let mut text = syntax::info(&pending.position, report);
        match event {
            Event::Progress(_) => {}
            Event::Finished(report) if pending.go.is_endless() => pending.held = Some(report),
            Event::Finished(report) => {
                self.pending = None;
                let best = report.best().map_or("(none)".to_owned(), syntax::write_move);
                // Some hosts cannot read a reply to ponder on unless they asked for one, and UGI has none.
                let reply = report.line.get(1).filter(|_| self.player.settings().ponder && !self.is_ugi);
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
            _ => return self.report_error("a query is p1turn, gameover or result"),
        };
        self.send(&format!("response {response}\n"))
    }

    fn report_error(&mut self, reason: &str) -> io::Result<()> {
        self.send(&format!("info string error: {reason}\n"))
    }

    fn send(&mut self, text: &str) -> io::Result<()> {
        line::send(self.output, text)
    }
}
