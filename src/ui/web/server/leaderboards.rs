//! The Daily game's leaderboards.

use axum::Json;
use axum::response::Response;
use serde::Deserialize;
use serde_json::json;

use super::Server;
use super::database::leaderboards;
use crate::record::sgf;
use crate::ui::web::error::{ApiError, Result};
use crate::ui::web::host::Host;
use crate::ui::web::routes::{Body, InPath, InQuery, Reply, Shared, sgf_file};
use crate::ui::web::view;

const MAX_NAME_CHARACTERS: usize = 40;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Name {
    name: String,
}

#[derive(Deserialize)]
pub struct Page {
    #[serde(default)]
    skip: u32,
}

pub async fn enter(server: Shared<Server>, id: InPath<String>, name: Body<Name>) -> Reply {
    let (name, id) = (name?.name.trim().to_owned(), id?.0);
    if !(1..=MAX_NAME_CHARACTERS).contains(&name.chars().count()) || name.contains(char::is_control) {
        return Err(ApiError::invalid(format!("a name is one line of 1 to {MAX_NAME_CHARACTERS} characters")));
    }
    let stored = server.find(&id).await?;
    let score = match stored.score() {
        _ if !stored.is_daily => Err("only the Daily game has a leaderboard"),
        _ if stored.engine.is_none() => Err("the engine changed during this game, so no leaderboard fits it"),
        _ if stored.entry.as_ref().is_some_and(|entry| entry.name != name) => Err("this game is already entered"),
        score => score.ok_or("the game is not over"),
    };
    let score = score.map_err(ApiError::conflict)?;
    server.database.run(move |database| leaderboards::enter(database, &stored.id, &name, score)).await?;
    Ok(Json(view::stored(&server.find(&id).await?)))
}

pub async fn list(server: Shared<Server>) -> Reply {
    Ok(Json(json!({ "boards": server.database.run(leaderboards::all).await? })))
}

pub async fn show(server: Shared<Server>, board: InPath<(String, String)>, page: InQuery<Page>) -> Reply {
    let ((date, engine), skip) = (board?.0, page?.skip);
    let entries = server.database.run(move |database| leaderboards::entries(database, &date, &engine, skip)).await?;
    Ok(Json(json!({ "entries": entries })))
}

pub async fn record(server: Shared<Server>, number: InPath<u32>) -> Result<Response> {
    let number = number?.0;
    let stored = server.database.run(move |database| leaderboards::game_of(database, number)).await?;
    Ok(sgf_file(sgf::write(&stored.record())))
}
