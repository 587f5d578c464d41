//! A game that the host owns.

use std::time::Duration;

use serde::Serialize;

use super::ending::Ending;
use super::error::{ApiError, Result};
use crate::engine::{Engine, Level, Limits};
use crate::game::{Colour, Game, Move, Position};
use crate::record::{Record, Tag};

#[derive(Clone, Debug)]
pub struct StoredGame {
    /// Whoever knows it may move. It is empty until the game is stored.
    pub id: String,
    /// The UTC date on which it began.
    pub date: String,
    /// `None` for two people at one screen.
    pub computer: Option<Computer>,
    pub is_daily: bool,
    /// The fingerprint of the engine that has made all of a Daily game's replies, if one has.
    pub engine: Option<String>,
    pub game: Game,
    pub ending: Option<Ending>,
    pub entry: Option<Entry>,
}

/// A game on a leaderboard.
#[derive(Clone, Debug)]
pub struct Entry {
    pub name: String,
    pub standing: Standing,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Standing {
    /// The entry's own.
    pub number: u32,
    pub rank: u32,
    /// How many the leaderboard has.
    pub entries: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Computer {
    pub colour: Colour,
    pub level: Level,
    pub seed: u32,
}

impl Computer {
    /// `engine` has the computer's seed. Only full strength uses `movetime`.
    pub fn choose(self, engine: &mut Engine, position: &Position, movetime: Option<Duration>) -> Result<Move> {
        let movetime = movetime.filter(|_| self.level == Level::Max);
        let report = engine.search(position, Limits { level: self.level, movetime, ..Limits::default() });
        report.best().ok_or_else(|| ApiError::internal("the search gave no move"))
    }
}

impl StoredGame {
    /// Its ending has yet to be looked for.
    pub fn new(date: &str, start: Position, computer: Option<Computer>) -> StoredGame {
        let (id, date, game) = (String::new(), date.to_owned(), Game::new(start));
        StoredGame { id, date, computer, is_daily: false, engine: None, game, ending: None, entry: None }
    }

    pub fn moves(&self) -> Vec<Move> {
        self.game.moves().collect()
    }

    /// The computer, if the next move is its own.
    pub fn computer_to_move(&self) -> Option<Computer> {
        self.computer.filter(|computer| self.ending.is_none() && computer.colour == self.game.position().turn())
    }

    /// The person's score, in a finished game against the computer.
    pub fn score(&self) -> Option<u32> {
        Some(self.ending.as_ref()?.score(!self.computer?.colour))
    }

    /// Slow if it separates the board.
    pub fn play(&mut self, mv: Move) -> Result<()> {
        if self.ending.is_some() {
            return Err(ApiError::conflict("the game is over"));
        }
        self.game.play(mv).map_err(|cause| ApiError::illegal(mv, cause))?;
        self.ending = Ending::of(self.game.position());
        Ok(())
    }

    /// How many moves stood before a person's last one, if that may be taken back.
    pub fn ply_before_undo(&self) -> Option<usize> {
        let computer = self.computer.map(|computer| computer.colour);
        self.game.history().iter().rposition(|&(colour, _)| Some(colour) != computer).filter(|_| !self.is_daily)
    }

    pub fn take_back(&mut self) -> Result<()> {
        let reason = if self.is_daily { "a Daily move cannot be taken back" } else { "there is no move to take back" };
        for _ in self.ply_before_undo().ok_or_else(|| ApiError::conflict(reason))?..self.game.history().len() {
            self.game.undo();
        }
        self.ending = None;
        Ok(())
    }

    pub fn record(&self) -> Record {
        let mut record = Record::of(&self.game);
        record.set_tag(Tag::DATE, &self.date);
        if self.is_daily {
            record.set_tag(Tag::EVENT, "Otrera Daily");
            record.set_given_plies(2);
        }
        if let Some(Computer { colour, level, .. }) = self.computer {
            let word = if level.number().is_some() { "level " } else { "" };
            record.set_tag(Tag::player(colour), &format!("Otrera ({word}{level})"));
            record.set_tag(Tag::player(!colour), self.entry.as_ref().map_or("Player", |entry| &entry.name));
        }
        self.ending.iter().for_each(|ending| record.set_result(ending.result));
        record
    }
}
