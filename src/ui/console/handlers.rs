//! What each command does. One that is refused changes nothing, and does not disturb the engine.

use std::io;
use std::path::{self, PathBuf};

use anstyle::Style;

use super::command::{Command, HELP};
use super::corrections::IllegalPly;
use super::saved_game::SavedGame;
use super::screen::{self, name};
use super::session::{Activity, Session};
use crate::engine::Settings;
use crate::game::{Colour, GameResult, Move, Victory};
use crate::record::Scoresheet;
use crate::sys::store;

const OVER: &str = "The game is over. `undo` goes back, and `quit` leaves.";

impl Session<'_> {
    pub fn run(&mut self, command: Command) -> io::Result<()> {
        let (position, turn) = (*self.saved.position(), self.saved.position().turn());
        match command {
            Command::Play(_) | Command::Hint | Command::Redo(_) | Command::Resign(_) | Command::Pause
                if self.saved.is_over() =>
            {
                self.say(OVER)
            }
            Command::Play(_) | Command::Hint if self.activity == Activity::Waiting => {
                self.say("It is Otrera's turn. `go` lets it think, and `computer none` lets you move for it.")
            }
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
            Command::Now | Command::Go if self.saved.is_paused => self.say("The game is paused; `pause` goes on."),
            Command::Now | Command::Go if self.activity == Activity::Waiting => {
                self.activity = Activity::Idle;
                Ok(())
            }
            Command::Go => self.say("Otrera is not waiting."),
            Command::Now if self.activity == Activity::Ponder => Ok(()),
            Command::Now => self.stop_engine().into_iter().try_for_each(|report| self.use_report(&report)),
            Command::Undo(plies) => self.undo(plies),
            Command::Redo(_) if self.saved.undone.is_empty() => self.say("There is no move to play again."),
            Command::Redo(plies) => self.redo(plies.unwrap_or(self.saved.plies_to_redo())),
            Command::Moves => self.say(&screen::moves(&self.saved)),
            Command::Fix(ply, mv) => self.fix(ply, mv),
            Command::Swap => self.set_computer(self.saved.computer().iter().map(|&colour| !colour).collect()),
            Command::Computer(sides) => self.set_computer(sides),
            Command::Clock(colour, left) => self.change(|session| session.saved.clocks.set(colour, left)),
            Command::AdjustClock(..) if !self.saved.clocks.is_timed() => {
                self.say("The game has no time limit. `clock 30:00` gives it one.")
            }
            Command::AdjustClock(colour, ms) => self.change(|session| session.saved.clocks.adjust(colour, ms)),
            Command::Hands(time) => {
                self.halt();
                self.player.set_delay(time).map_err(io::Error::other)?;
                self.saved.hands_ms = time.as_millis() as u64;
                self.store()?;
                self.say(&format!("Otrera allows {} seconds for relaying each move.", time.as_secs_f64()))
            }
            Command::Pause => self.change(|session| session.saved.is_paused ^= true),
            Command::Ponder(ponder) => {
                self.halt();
                self.player.set(Settings { ponder, ..self.player.settings().clone() }).map_err(io::Error::other)?;
                self.saved.keep_settings(self.player.settings());
                self.store()
            }
            Command::Count => match &self.count {
                Some(count) => self.say(&screen::count(&position, count)),
                None => {
                    self.say(&screen::territory(&position))?;
                    self.certain.map_or(Ok(()), |result| self.say(&screen::certain(result)))
                }
            },
            Command::Board => self.say(&screen::board(&self.saved)),
            Command::Flip => {
                self.saved.is_flipped ^= true;
                self.store()?;
                self.say(&screen::board(&self.saved))
            }
            Command::Record(path) => self.keep_record(path),
            Command::Resign(side) => {
                let is_against_engine = self.saved.is_computer(turn) && !self.saved.is_computer(!turn);
                let loser = side.unwrap_or(if is_against_engine { !turn } else { turn });
                self.change(|session| session.saved.result = Some(GameResult::resignation_by(loser)))?;
                self.say(&screen::resignation(loser))
            }
            Command::Result(result) if result.margin() as usize > position.area() => {
                self.say("That margin is more than the board has squares.")
            }
            Command::Result(result) => {
                self.change(|session| session.saved.result = Some(result))?;
                self.say(&format!("{} wins: {result}.", name(result.winner)))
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

    /// The engine gives up.
    pub fn resign(&mut self, loser: Colour) -> io::Result<()> {
        self.change(|session| session.saved.resigned = Some(loser))?;
        self.say(&screen::resignation(loser))
    }

    fn undo(&mut self, plies: Option<usize>) -> io::Result<()> {
        if let (None, Some(result)) = (plies, self.saved.result) {
            self.change(|session| session.saved.result = None)?;
            let what = if result.victory == Victory::Resignation { "resignation" } else { "result" };
            return self.show_correction(&format!("Took back the {what}."));
        }
        let Some(plies) = plies.or(self.saved.plies_to_undo()) else {
            return self.say("There is no move of yours to take back.");
        };
        self.halt();
        let moves = self.saved.undo(plies);
        self.show_correction(&format!("Took back {}.", screen::listed(&moves)))
    }

    fn redo(&mut self, plies: usize) -> io::Result<()> {
        match self.correct(|saved| saved.redo(plies)) {
            Ok(moves) => self.show_correction(&format!("Played again {}.", screen::listed(&moves))),
            Err(illegal) => self.say(&format!("Nothing has changed, since {illegal}.")),
        }
    }

    fn fix(&mut self, ply: usize, mv: Move) -> io::Result<()> {
        let (old, plies) = (self.saved.turns[ply - 1].mv, self.saved.turns.len());
        match self.correct(|saved| saved.fix(ply, mv)) {
            Ok(()) => self.show_correction(&format!("Move {ply} is now {mv}, in place of {old}.")),
            Err(illegal) if illegal.ply == ply => self.say(&format!("Nothing has changed, since {illegal}.")),
            Err(illegal) => self.say(&format!(
                "Nothing has changed, since then {illegal}. `undo {}` takes back that move and the later ones.",
                plies + 1 - illegal.ply
            )),
        }
    }

    /// Tries the correction on a copy first.
    fn correct<T>(&mut self, correction: impl Fn(&mut SavedGame) -> Result<T, IllegalPly>) -> Result<T, IllegalPly> {
        correction(&mut self.saved.clone())?;
        self.halt();
        correction(&mut self.saved)
    }

    /// After a correction, a count is news again. The engine must have been halted.
    fn show_correction(&mut self, news: &str) -> io::Result<()> {
        (self.count, self.certain) = (None, None);
        self.activity = if self.saved.is_redo_at_risk() { Activity::Waiting } else { Activity::Idle };
        self.show_change(news)
    }

    fn set_computer(&mut self, sides: Vec<Colour>) -> io::Result<()> {
        self.change(|session| session.saved.set_computer(sides))?;
        self.activity = Activity::Idle;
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
