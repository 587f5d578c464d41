//! The loop that answers one line after another, and the state that its commands share.

use std::io::{self, Read, Write};

use super::arguments::Arguments;
use super::commands;
use super::failure::{Failure, Outcome};
use super::staged::{self, Stages};
use super::syntax::{self, Request};
use super::time::Clocks;
use crate::engine::{Engine, Report, Settings};
use crate::game::{Game, Position};
use crate::protocol::Dialect;
use crate::sys::{Inbox, Line, MAX_LINE_BYTES, line};

pub struct Session<'a> {
    pub engine: Engine,
    pub settings: Settings,
    pub game: Game,
    /// Where `clear_board` returns to.
    pub start: Position,
    pub clocks: Clocks,
    /// Commands that the dialect adds, or has in place of the usual ones.
    pub overlay: commands::Table,
    pub stages: Stages,
    pub inbox: Inbox,
    /// The search behind the last move that was asked for.
    pub last_search: Option<Report>,
    /// What is left to do once the command has been accepted.
    pub sequel: Option<Sequel>,
    output: &'a mut dyn Write,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sequel {
    Quit,
    Ponder,
    /// The reply is a stream of analysis.
    Analyse,
}

/// Answers commands until `quit` or the end of input. It fails only if the output does.
pub fn serve(
    dialect: Dialect,
    engine: Engine,
    settings: Settings,
    input: impl Read + Send + 'static,
    output: &mut dyn Write,
) -> io::Result<()> {
    let inbox = Inbox::open(input, syntax::is_interrupt)?;
    let overlay = if dialect == Dialect::Staged { staged::COMMANDS } else { &[] };
    let (game, start, clocks, stages, last_search, sequel) = Default::default();
    let mut session =
        Session { engine, settings, game, start, clocks, overlay, stages, inbox, last_search, sequel, output };
    while let Some(line) = session.inbox.next_line() {
        line::log_input(&line.bytes);
        let Some(request) = Request::parse(&line.bytes) else { continue };
        let outcome = session.run(&request, &line);
        let sequel = session.sequel.take();
        if sequel == Some(Sequel::Analyse) {
            session.stream_analysis(&request.id)?;
            continue;
        }
        session.write(&syntax::reply(&request.id, outcome.as_deref()))?;
        match sequel {
            Some(Sequel::Quit) => break,
            Some(Sequel::Ponder) => session.engine.ponder(session.game.position()),
            _ => {}
        }
    }
    Ok(())
}

impl Session<'_> {
    fn run(&mut self, request: &Request, line: &Line) -> Outcome {
        if line.truncated {
            return Err(Failure::syntax(format!("the line is longer than {} MB", MAX_LINE_BYTES >> 20)));
        }
        let text = request.text.as_deref().ok_or_else(|| Failure::syntax("the line is not UTF-8"))?;
        let mut arguments = Arguments::new(text);
        let handler = commands::find(self, arguments.word("the command")?).ok_or(Failure::UnknownCommand)?;
        handler(self, arguments)
    }

    /// Puts another game on the board, whose size `clear_board` then keeps.
    pub fn set_game(&mut self, game: Game) {
        self.engine.stop();
        self.start = Position::start(game.start().width(), game.start().height()).unwrap_or(self.start);
        (self.game, self.stages) = (game, Stages::default());
    }

    pub fn write(&mut self, text: &str) -> io::Result<()> {
        line::send(self.output, text)
    }
}
