//! The SAU Game Platform, of the Chinese computer games championship. Black moves first there, from the bottom.

use std::io::{self, Read, Write};
use std::time::Instant;

use anyhow::{Context, bail};

use crate::engine::{self, Clock, Engine, SearchRequest, Settings};
use crate::game::{Colour, Game, Move, Position};
use crate::record::{Scoresheet, sgf};
use crate::sys::Inbox;
use crate::sys::line::{self, quote};

const SIDE: usize = 10;

/// Column then row for each square, as in SGF but in capitals.
pub fn write_move(mv: Move) -> String {
    sgf::write_points(mv, SIDE).to_ascii_uppercase()
}

pub fn read_move(letters: &str) -> Option<Move> {
    sgf::read_points(&letters.to_ascii_lowercase(), SIDE)
}

/// The platform reads stderr too, and takes whatever follows this word and a space for our move.
pub fn make_harmless(message: &str) -> String {
    message.replace("move ", "move: ")
}

/// What the platform does not tell an engine.
pub struct Arrangements {
    /// For a whole game.
    pub clock: Option<Clock>,
    pub sheet: Scoresheet,
}

struct Session<'a> {
    engine: Engine,
    settings: Settings,
    arrangements: Arrangements,
    current: Option<Current>,
    inbox: Inbox,
    output: &'a mut dyn Write,
}

/// The game in progress.
struct Current {
    game: Game,
    ours: Colour,
    clock: Option<Clock>,
    sheet: Scoresheet,
    /// Our moves in this position that the platform has refused.
    refused: Vec<Move>,
}

/// Answers commands until `quit` or the end of input. The platform has no way to hear of an error, so any ends it.
pub fn serve(
    engine: Engine,
    settings: Settings,
    arrangements: Arrangements,
    input: impl Read + Send + 'static,
    output: &mut dyn Write,
) -> anyhow::Result<()> {
    arrangements.sheet.check(&new_game())?;
    let inbox = Inbox::open(input, |line| line.trim_ascii().starts_with(b"end"))?;
    let mut session = Session { engine, settings, arrangements, current: None, inbox, output };
    while let Some(line) = session.inbox.next_line() {
        line::log_input(&line.bytes);
        let text = line.text().map_err(anyhow::Error::msg)?;
        let words = text.to_ascii_lowercase();
        let obeyed = match words.split_whitespace().collect::<Vec<_>>()[..] {
            ["quit"] => break,
            ref words => session.obey(words),
        };
        obeyed.with_context(|| format!("cannot obey {}", quote(text)))?;
    }
    Ok(())
}

fn new_game() -> Game {
    Game::new(Position::default().with_colours_swapped())
}

impl Session<'_> {
    fn obey(&mut self, words: &[&str]) -> anyhow::Result<()> {
        match *words {
            [] => Ok(()),
            ["name?"] => {
                let name = self.arrangements.sheet.name.as_deref().unwrap_or("Otrera");
                let name = name.replace(|mark: char| mark.is_whitespace() || mark.is_control(), "_");
                Ok(line::send(self.output, &format!("name {name}\n"))?)
            }
            ["new", colour] => {
                let ours = Colour::from_name(colour).context("the colour must be black or white")?;
                let (clock, sheet) = (self.arrangements.clock, self.arrangements.sheet.for_new_game());
                self.engine.new_game();
                self.current = Some(Current { game: new_game(), ours, clock, sheet, refused: Vec::new() });
                self.answer()
            }
            ["move", letters] => {
                let current = self.current.as_mut().context("no game has begun")?;
                let mv = read_move(letters).context("it must have six letters from A to J")?;
                current.game.play(!current.ours, mv)?;
                current.refused.clear();
                self.answer()
            }
            ["error"] => {
                let current = self.current.as_mut().context("no game has begun")?;
                let last = current.game.plays().last().filter(|&&(colour, _)| colour == current.ours);
                current.refused.push(last.context("we have nothing to take back")?.1);
                current.game.undo();
                self.answer()
            }
            ["end", ref winner @ ..] => {
                self.engine.stop();
                let winner = winner.first().and_then(|word| Colour::from_name(word));
                self.current.take().into_iter().for_each(|current| current.write_sheet(winner));
                Ok(())
            }
            _ => bail!("the commands are `name?`, `new COLOUR`, `move` with six letters, `error`, `end` and `quit`"),
        }
    }

    /// Moves, if it is our turn and there is a move. The platform has no word for resigning.
    fn answer(&mut self) -> anyhow::Result<()> {
        let Some(current) = &mut self.current else { return Ok(()) };
        let (started, position) = (Instant::now(), *current.game.position());
        if position.turn() == current.ours {
            let others = || position.legal_moves().into_iter().filter(|mv| !current.refused.contains(mv)).collect();
            let request = if current.refused.is_empty() { SearchRequest::BEST } else { SearchRequest::among(others()) };
            self.engine.start_with(&position, self.settings.move_limits(current.clock), request, self.inbox.listener());
            if let Some(mv) = self.inbox.await_report(&self.engine).best() {
                current.game.play_in_turn(mv)?;
                line::send(self.output, &format!("move {}\n", write_move(mv)))?;
                current
                    .clock
                    .iter_mut()
                    .for_each(|clock| clock.charge(started.elapsed() + self.settings.options.overhead));
                if self.settings.ponder {
                    self.engine.ponder(current.game.position());
                }
            }
        }
        current.write_sheet(None);
        Ok(())
    }
}

impl Current {
    /// The platform's `winner` overrules the count. A record that cannot be saved must not cost the game.
    fn write_sheet(&self, winner: Option<Colour>) {
        if self.sheet.path.is_none() || self.game.plays().is_empty() {
            return;
        }
        let counted = engine::adjudicate(self.game.position());
        let counted = counted.filter(|outcome| winner.is_none_or(|winner| winner == outcome.winner));
        let result =
            counted.map(|outcome| outcome.to_string()).or(winner.map(|winner| format!("{}+", winner.letter())));
        if let Err(error) = self.sheet.write(&self.game, self.ours, |colour| colour == self.ours, result) {
            writeln!(io::stderr(), "{}", make_harmless(&format!("warning: {error:#}"))).ok();
        }
    }
}
