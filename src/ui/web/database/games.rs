//! Games as rows.

use anyhow::Context;
use axum::http::StatusCode;
use rusqlite::{Connection, Row, params};

use crate::engine::Level;
use crate::game::{Colour, Game};
use crate::ui::web::error::{ApiError, Result};
use crate::ui::web::stored_game::{Computer, StoredGame};

pub fn insert(database: &Connection, stored: &StoredGame, max_games: u32) -> Result<()> {
    // No game is ever deleted, so the last number is the count.
    if database.query_row("SELECT coalesce(max(number), 0) >= ? FROM games", [max_games], |row| row.get(0))? {
        let message = format!("the server holds its limit of {max_games} games; raise it with --max-games");
        return Err(ApiError::new(StatusCode::INSUFFICIENT_STORAGE, message));
    }
    let computer = stored.computer;
    database.execute(
        "INSERT INTO games (id, date, start, computer, level, seed, is_daily, engine, moves, ending)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        params![
            stored.id,
            stored.date,
            stored.game.start().to_string(),
            computer.map(|computer| computer.colour.to_string()),
            computer.map(|computer| computer.level.to_string()),
            computer.map(|computer| computer.seed),
            stored.is_daily,
            stored.engine,
            moves(stored),
            ending(stored),
        ],
    )?;
    Ok(())
}

/// Changes nothing unless the game still stands as in `old`, so of two requests that race only one moves.
pub fn update(database: &Connection, old: &StoredGame, new: &StoredGame) -> Result<bool> {
    let changed = database.execute(
        "UPDATE games SET moves = ?, ending = ?, engine = ? WHERE id = ? AND moves = ?",
        params![moves(new), ending(new), new.engine, old.id, moves(old)],
    )?;
    Ok(changed == 1)
}

pub fn find(database: &Connection, id: &str) -> Result<StoredGame> {
    let mut query =
        database.prepare("SELECT games.*, name FROM games LEFT JOIN entries ON game = games.number WHERE id = ?")?;
    let mut rows = query.query([id])?;
    let row = rows.next()?.ok_or_else(|| ApiError::missing("game"))?;
    read(row).context("the stored game is damaged").map_err(ApiError::internal)
}

fn read(row: &Row) -> anyhow::Result<StoredGame> {
    let text = |column: &str| row.get::<_, String>(column);
    let mut game = Game::new(text("start")?.parse()?);
    for mv in text("moves")?.split_whitespace() {
        game.play(mv.parse()?)?;
    }
    let computer = match row.get::<_, Option<String>>("computer")? {
        Some(colour) => Some(Computer {
            colour: Colour::from_name(&colour).context("an unknown colour")?,
            level: Level::from_name(&text("level")?).context("an unknown level")?,
            seed: row.get("seed")?,
        }),
        None => None,
    };
    Ok(StoredGame {
        id: text("id")?,
        date: text("date")?,
        computer,
        is_daily: row.get("is_daily")?,
        engine: row.get("engine")?,
        game,
        ending: row.get::<_, Option<String>>("ending")?.as_deref().map(serde_json::from_str).transpose()?,
        entry: row.get("name")?,
    })
}

fn moves(stored: &StoredGame) -> String {
    stored.moves().iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

fn ending(stored: &StoredGame) -> Option<String> {
    stored.ending.as_ref().map(|ending| serde_json::json!(ending).to_string())
}
