//! Leaderboards: one for each date and engine.

use rusqlite::{Connection, OptionalExtension, params};
use serde::Serialize;

use super::games;
use crate::ui::web::error::{ApiError, Result};
use crate::ui::web::stored_game::StoredGame;

const PAGE: u32 = 100;

#[derive(Serialize)]
pub struct Leaderboard {
    date: String,
    engine: String,
    entries: u32,
}

#[derive(Serialize)]
pub struct Entry {
    /// For replaying it. The game's own id stays with its player.
    number: u32,
    /// Equal scores share one.
    rank: u32,
    name: String,
    score: u32,
}

/// A game keeps its first entry.
pub fn enter(database: &Connection, id: &str, name: &str, score: u32) -> Result<()> {
    database.execute(
        "INSERT INTO entries (game, date, engine, name, score) SELECT number, date, engine, ?, ? FROM games WHERE id = ?
         ON CONFLICT DO NOTHING",
        params![name, score, id],
    )?;
    Ok(())
}

/// The latest first.
pub fn all(database: &Connection) -> Result<Vec<Leaderboard>> {
    let mut query = database.prepare(
        "SELECT date, engine, count(*) FROM entries GROUP BY date, engine ORDER BY date DESC, max(number) DESC",
    )?;
    let leaderboards =
        query.query_map([], |row| Ok(Leaderboard { date: row.get(0)?, engine: row.get(1)?, entries: row.get(2)? }));
    Ok(leaderboards?.collect::<rusqlite::Result<_>>()?)
}

/// The best first, and among equals the earliest.
pub fn entries(database: &Connection, date: &str, engine: &str, skip: u32) -> Result<Vec<Entry>> {
    let mut query = database.prepare(
        "SELECT number, rank() OVER (ORDER BY score DESC), name, score FROM entries WHERE date = ? AND engine = ?
         ORDER BY score DESC, number LIMIT ? OFFSET ?",
    )?;
    let entries = query.query_map(params![date, engine, PAGE, skip], |row| {
        Ok(Entry { number: row.get(0)?, rank: row.get(1)?, name: row.get(2)?, score: row.get(3)? })
    });
    Ok(entries?.collect::<rusqlite::Result<_>>()?)
}

pub fn game_of(database: &Connection, entry: u32) -> Result<StoredGame> {
    let query = "SELECT id FROM games JOIN entries ON game = games.number WHERE entries.number = ?";
    let id: Option<String> = database.query_row(query, [entry], |row| row.get(0)).optional()?;
    games::find(database, &id.ok_or_else(|| ApiError::missing("entry"))?)
}
