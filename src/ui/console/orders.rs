//! What each command does. One that is refused changes nothing, and does not disturb the engine.

use std::io;
use std::path::{self, PathBuf};

use anstyle::Style;

use super::command::{Command, HELP};
use super::screen::{self, name};
use super::session::{Session, Task};
use crate::game::{Colour, Move};
use crate::record::Scoresheet;
use crate::sys::store;

const OVER: &str = "The game is over. `undo` goes back, and `quit` leaves.";

impl Session<'_> {
    pub fn obey(&mut self, command: Command) -> io::Result<()> {
        let (position, turn) = (*self.sitting.position(), self.sitting.position().turn());
        match command {
            Command::Play(_) | Command::Hint | Command::Resign if self.sitting.is_over() => self.say(OVER),
            Command::Play(_) | Command::Hint if self.sitting.is_computer(turn) => {
                self.say("It is Otrera's turn. `now` hurries it, and `computer none` lets you move for it.")
            }
            Command::Play(mv) => match position.play(mv) {
                Ok(_) => self.play(mv, ""),
                Err(reason) => self.say(&format!("{mv} is illegal: {reason}.")),
            },
            Command::Hint if self.task == Task::Hint => Ok(()),
            Command::Hint => {
                self.begin_hint();
                Ok(())
            }
            Command::Now if self.task == Task::Ponder => Ok(()),
            Command::Now => self.stop_engine().into_iter().try_for_each(|report| self.use_report(&report)),
            Command::Undo => self.undo(),
            Command::Swap => self.seat_computer(self.sitting.computer.iter().map(|&colour| !colour).collect()),
            Command::Computer(sides) => self.seat_computer(sides),
            Command::Clock(colour, left) => self.change(|session| session.sitting.clocks.set(colour, left)),
            Command::Pause => self.change(|session| session.sitting.is_paused ^= true),
            Command::Ponder(is_on) => self.change(|session| {
                session.settings.ponder = is_on;
                session.sitting.keep_settings(&session.settings);
            }),
            Command::Count => match &self.count {
                Some(count) => self.say(&screen::count(&position, count)),
                None => self.say(&screen::territory(&position)),
            },
            Command::Board => self.say(&screen::board(&self.sitting)),
            Command::Flip => {
                self.sitting.is_flipped ^= true;
                self.store()?;
                self.say(&screen::board(&self.sitting))
            }
            Command::Record(path) => self.keep_record(path),
            Command::Resign => {
                let is_against_engine = self.sitting.is_computer(turn) && !self.sitting.is_computer(!turn);
                self.resign(if is_against_engine { !turn } else { turn })
            }
            Command::Help => self.say(HELP),
            Command::Quit => Ok(()),
        }
    }

    /// The engine thinks again afterwards, under whatever has changed.
    fn change(&mut self, change: impl FnOnce(&mut Self)) -> io::Result<()> {
        self.halt();
        change(self);
        self.store()
    }

    /// The move must be legal.
    pub fn play(&mut self, mv: Move, remark: &str) -> io::Result<()> {
        let (mover, spent) = (self.sitting.position().turn(), self.unpaid());
        self.stop_engine();
        self.task = Task::Idle;
        self.sitting.play(mv, spent).map_err(io::Error::other)?;
        let (ply, bold) = (self.sitting.game().plays().len(), Style::new().bold());
        self.show_change(&format!("{ply}. {} plays {bold}{mv}{bold:#}{remark}", name(mover)))
    }

    pub fn resign(&mut self, loser: Colour) -> io::Result<()> {
        self.change(|session| session.sitting.resigned = Some(loser))?;
        self.say(&format!("{} resigns: {}+R.", name(loser), (!loser).letter()))
    }

    fn undo(&mut self) -> io::Result<()> {
        let mut earlier = self.sitting.clone();
        let Some(undone) = earlier.undo() else { return self.say("There is no move of yours to take back.") };
        self.halt();
        (self.sitting, self.count) = (earlier, None);
        let moves: Vec<String> = undone.iter().map(Move::to_string).collect();
        let what = if moves.is_empty() { "the resignation".to_owned() } else { moves.join(" and ") };
        self.show_change(&format!("Took back {what}."))
    }

    fn seat_computer(&mut self, sides: Vec<Colour>) -> io::Result<()> {
        self.change(|session| session.sitting.computer = sides)?;
        self.say(&screen::sides(&self.sitting))
    }

    fn keep_record(&mut self, path: PathBuf) -> io::Result<()> {
        let path = path::absolute(&path).unwrap_or(path);
        let path = if self.sitting.sheet.path.as_ref() == Some(&path) { path } else { store::unused_path(&path) };
        let sheet = Scoresheet { path: Some(path.clone()), ..self.sitting.sheet.clone() };
        if let Err(error) = sheet.check(self.sitting.game()) {
            return self.say(&format!("Sorry, {error:#}."));
        }
        self.sitting.sheet = sheet;
        self.store()?;
        self.say(&format!("The record is kept in {}.", path.display()))
    }
}
