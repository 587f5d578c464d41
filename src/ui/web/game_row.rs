//! A game in the form in which it is stored. `server/database/schema.sql` describes the fields.

use serde::{Deserialize, Serialize};

use super::error::{ApiError, Result};
use super::stored_game::{Computer, StoredGame};
use crate::engine::Level;
use crate::game::{Colour, Game};

#[derive(Serialize, Deserialize)]
pub struct GameRow {
    pub id: String,
    pub date: String,
    pub start: String,
    pub computer: Option<String>,
    pub level: Option<String>,
    pub seed: Option<u32>,
    pub is_daily: bool,
    pub engine: Option<String>,
    pub moves: String,
    pub ending: Option<String>,
}

impl GameRow {
    pub fn of(stored: &StoredGame) -> GameRow {
        GameRow {
            id: stored.id.clone(),
            date: stored.date.clone(),
            start: stored.game.start().to_string(),
            computer: stored.computer.map(|computer| computer.colour.to_string()),
            level: stored.computer.map(|computer| computer.level.to_string()),
            seed: stored.computer.map(|computer| computer.seed),
            is_daily: stored.is_daily,
            engine: stored.engine.clone(),
            moves: stored.moves().iter().map(ToString::to_string).collect::<Vec<_>>().join(" "),
            ending: stored.ending.as_ref().map(|ending| serde_json::json!(ending).to_string()),
        }
    }

    pub fn into_game(self) -> Result<StoredGame> {
        self.read().map_err(|cause| ApiError::internal(format!("the stored game is damaged: {cause}")))
    }

    fn read(self) -> std::result::Result<StoredGame, Box<dyn std::error::Error>> {
        let mut game = Game::new(self.start.parse()?);
        for mv in self.moves.split_whitespace() {
            game.play(mv.parse()?)?;
        }
        let computer = match self.computer {
            Some(colour) => Some(Computer {
                colour: Colour::from_name(&colour).ok_or("an unknown colour")?,
                level: self.level.as_deref().and_then(Level::from_name).ok_or("an unknown level")?,
                seed: self.seed.ok_or("no seed")?,
            }),
            None => None,
        };
        let GameRow { id, date, is_daily, engine, ending, .. } = self;
        let ending = ending.as_deref().map(serde_json::from_str).transpose()?;
        Ok(StoredGame { id, date, computer, is_daily, engine, game, ending, entry: None })
    }
}
