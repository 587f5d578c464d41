//! A match's standings and games, read from its folder while it runs.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use axum::Json;
use axum::http::StatusCode;
use axum::response::Response;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::Mutex;

use super::Server;
use crate::tools::arena::{self, Merged};
use crate::ui::web::error::{ApiError, Result};
use crate::ui::web::routes::{InPath, InQuery, Reply, Shared, sgf_file};

const PAGE: usize = 100;

/// The last reading of the folder, which all who watch share.
#[derive(Default)]
pub struct Scoreboard(Mutex<Option<Reading>>);

struct Reading {
    good_until: Instant,
    summary: Value,
    /// The last first.
    games: Vec<Value>,
}

#[derive(Deserialize)]
pub struct Page {
    #[serde(default)]
    skip: usize,
}

pub async fn show(server: Shared<Server>, page: InQuery<Page>) -> Reply {
    let (folder, skip) = (folder(&server)?, page?.skip);
    let mut known = server.scoreboard.0.lock().await;
    let reading = match known.take().filter(|reading| Instant::now() < reading.good_until) {
        Some(reading) => reading,
        None => server.cpu_work.run(move || read(folder)).await?,
    };
    let mut reply = reading.summary.clone();
    reply["games"] = reading.games.iter().skip(skip).take(PAGE).cloned().collect();
    *known = Some(reading);
    Ok(Json(reply))
}

pub async fn record(server: Shared<Server>, number: InPath<u32>) -> Result<Response> {
    let (folder, number) = (folder(&server)?, number?.0);
    let [sgf, ..] = server.cpu_work.run(move || Ok(arena::read_game_files(&folder, number))).await?;
    sgf.map(sgf_file).ok_or_else(|| ApiError::missing("game"))
}

fn folder(server: &Server) -> Result<PathBuf> {
    server.config.match_folder.clone().ok_or_else(|| ApiError::missing("match: start the server with --match"))
}

fn read(folder: PathBuf) -> Result<Reading> {
    let (started, folders) = (Instant::now(), [folder]);
    let merged = Merged::of(&folders).map_err(|error| ApiError::new(StatusCode::NOT_FOUND, error))?;
    let standings = merged.standings();
    let headline = match &merged.plan().names[..] {
        [first, second] => format!("{first} against {second}: {}", standings.headline()),
        _ => standings.headline(),
    };
    let summary = json!({
        "played": standings.games(),
        "planned": merged.plan().games,
        "is_over": standings.is_decided() || standings.games() >= merged.plan().games,
        "headline": headline,
        "test": standings.test(),
        "table": standings.crosstable(),
    });
    let games = merged.results().rev().map(|game| {
        let reason = game.account_of_fault().unwrap_or_else(|| game.reason.to_string());
        json!({ "game": game.game, "white": game.white, "black": game.black, "result": game.result, "reason": reason })
    });
    let games = games.collect();
    // Watching a long match must not take the cores on which it is played.
    let rest = Duration::from_secs(1).max(50 * started.elapsed());
    Ok(Reading { good_until: Instant::now() + rest, summary, games })
}
