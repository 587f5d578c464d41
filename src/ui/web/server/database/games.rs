//! The table of games.

use axum::http::StatusCode;
use rusqlite::{Connection, OptionalExtension, Row, params};

use crate::ui::web::error::{ApiError, Result};
use crate::ui::web::game_row::GameRow;
use crate::ui::web::stored_game::{Entry, Standing, StoredGame};

pub fn insert(database: &Connection, row: &GameRow, max_games: u32) -> Result<()> {
    // No game is ever deleted, so the last number is the count.
    if database.query_row("SELECT coalesce(max(number), 0) >= ? FROM games", [max_games], |row| row.get(0))? {
        let message = format!("the server holds its limit of {max_games} games; raise it with --max-games");
        return Err(ApiError::new(StatusCode::INSUFFICIENT_STORAGE, message));
    }
    let GameRow { id, date, start, computer, level, seed, is_daily, engine, moves, ending } = row;
    database.execute(
        "INSERT INTO games (id, date, start, computer, level, seed, is_daily, engine, moves, ending)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        params![id, date, start, computer, level, seed, is_daily, engine, moves, ending],
    )?;
    Ok(())
}

pub fn update(database: &Connection, old: &GameRow, new: &GameRow) -> Result<bool> {
    let changed = database.execute(
        "UPDATE games SET moves = ?, ending = ?, engine = ? WHERE id = ? AND moves = ?",
        params![new.moves, new.ending, new.engine, old.id, old.moves],
    )?;
    Ok(changed == 1)
}

pub fn find(database: &Connection, id: &str) -> Result<StoredGame> {
    let row = database.query_row("SELECT * FROM games WHERE id = ?", [id], read_game).optional()?;
    let stored = row.ok_or_else(|| ApiError::missing("game"))?.into_game()?;
    let query = "SELECT name, own.number,
             (SELECT count(*) + 1 FROM entries WHERE (date, engine) = (own.date, own.engine) AND score > own.score),
             (SELECT count(*) FROM entries WHERE (date, engine) = (own.date, own.engine))
         FROM entries AS own JOIN games ON own.game = games.number WHERE id = ?";
    Ok(StoredGame { entry: database.query_row(query, [id], read_entry).optional()?, ..stored })
}

fn read_game(row: &Row) -> rusqlite::Result<GameRow> {
    Ok(GameRow {
        id: row.get("id")?,
        date: row.get("date")?,
        start: row.get("start")?,
        computer: row.get("computer")?,
        level: row.get("level")?,
        seed: row.get("seed")?,
        is_daily: row.get("is_daily")?,
        engine: row.get("engine")?,
        moves: row.get("moves")?,
        ending: row.get("ending")?,
    })
}

fn read_entry(row: &Row) -> rusqlite::Result<Entry> {
    Ok(Entry { name: row.get(0)?, standing: Standing { number: row.get(1)?, rank: row.get(2)?, entries: row.get(3)? } })
}
