//! What each command does. One that is refused changes nothing, and does not disturb the engine.

use std::io;
use std::path::{self, PathBuf};

use anstyle::Style;

use super::command::{Command, HELP};
use super::screen::{self, name};
use super::session::{Activity, Session};
use crate::engine::Settings;
use crate::game::{Colour, GameResult, Move};
use crate::record::Scoresheet;
use crate::sys::store;

const OVER: &str = "The game is over. `undo` goes back, and `quit` leaves.";

impl Session<'_> {
    pub fn run(&mut self, command: Command) -> io::Result<()> {
        let (position, turn) = (*self.saved.position(), self.saved.position().turn());
        match command {
            Command::Play(_) | Command::Hint | Command::Resign if self.saved.is_over() => self.say(OVER),
            Command::Play(_) | Command::Hint if self.saved.is_computer(turn) => {
                self.say("It is Otrera's turn. `now` hurries it, and `computer none` lets you move for it.")
            }
            Command::Play(mv) => match position.play(mv) {
                Ok(_) => self.play(mv, ""),
                Err(reason) => self.say(&format!("{mv} is illegal: {reason}.")),
            },
            Command::Hint if self.activity == Activity::Hint => Ok(()),
            Command::Hint => {
                self.begin_hint();
                Ok(())
            }
            Command::Now if self.activity == Activity::Ponder => Ok(()),
            Command::Now => self.stop_engine().into_iter().try_for_each(|report| self.use_report(&report)),
            Command::Undo => self.undo(),
            Command::Swap => self.set_computer(self.saved.computer.iter().map(|&colour| !colour).collect()),
            Command::Computer(sides) => self.set_computer(sides),
            Command::Clock(colour, left) => self.change(|session| session.saved.clocks.set(colour, left)),
            Command::Pause => self.change(|session| session.saved.is_paused ^= true),
            Command::Ponder(ponder) => {
                self.halt();
                self.player.set(Settings { ponder, ..self.player.settings().clone() }).map_err(io::Error::other)?;
                self.saved.keep_settings(self.player.settings());
                self.store()
            }
            Command::Count => match &self.count {
                Some(count) => self.say(&screen::count(&position, count)),
                None => self.say(&screen::territory(&position)),
            },
            Command::Board => self.say(&screen::board(&self.saved)),
            Command::Flip => {
                self.saved.is_flipped ^= true;
                self.store()?;
                self.say(&screen::board(&self.saved))
            }
            Command::Record(path) => self.keep_record(path),
            Command::Resign => {
                let is_against_engine = self.saved.is_computer(turn) && !self.saved.is_computer(!turn);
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
        let (mover, spent) = (self.saved.position().turn(), self.uncharged());
        self.stop_engine();
        self.activity = Activity::Idle;
        self.saved.play(mv, spent).map_err(io::Error::other)?;
        let (ply, bold) = (self.saved.game().history().len(), Style::new().bold());
        self.show_change(&format!("{ply}. {} plays {bold}{mv}{bold:#}{remark}", name(mover)))
    }

    pub fn resign(&mut self, loser: Colour) -> io::Result<()> {
        self.change(|session| session.saved.resigned = Some(loser))?;
        self.say(&format!("{} resigns: {}.", name(loser), GameResult::resignation_by(loser)))
    }

    fn undo(&mut self) -> io::Result<()> {
        let mut earlier = self.saved.clone();
        let Some(undone) = earlier.undo() else { return self.say("There is no move of yours to take back.") };
        self.halt();
        (self.saved, self.count) = (earlier, None);
        let moves: Vec<String> = undone.iter().map(Move::to_string).collect();
        let what = if moves.is_empty() { "the resignation".to_owned() } else { moves.join(" and ") };
        self.show_change(&format!("Took back {what}."))
    }

    fn set_computer(&mut self, sides: Vec<Colour>) -> io::Result<()> {
        self.change(|session| session.saved.computer = sides)?;
        self.say(&screen::sides(&self.saved))
    }

    fn keep_record(&mut self, path: PathBuf) -> io::Result<()> {
        let path = path::absolute(&path).unwrap_or(path);
        let path = if self.saved.sheet.path.as_ref() == Some(&path) { path } else { store::unused_path(&path) };
        let sheet = Scoresheet { path: Some(path.clone()), ..self.saved.sheet.clone() };
        if let Err(error) = sheet.check(self.saved.game()) {
            return self.say(&format!("Sorry, {error:#}."));
        }
        self.saved.sheet = sheet;
        self.store()?;
        self.say(&format!("The record is kept in {}.", path.display()))
    }
}
