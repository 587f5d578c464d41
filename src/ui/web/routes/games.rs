//! Playing a game. Each change names the ply that it is meant for, so a request can be repeated safely.

use axum::Json;
use axum::response::Response;
use serde::Deserialize;

use super::{Body, InPath, Reply, Shared, read_position, sgf_file};
use crate::engine::{Level, Limits, SearchRequest};
use crate::game::{Colour, Game, Move, Position};
use crate::record::{sgf, today};
use crate::ui::web::database::games;
use crate::ui::web::ending::Ending;
use crate::ui::web::error::{ApiError, Result};
use crate::ui::web::stored_game::{Computer, StoredGame};
use crate::ui::web::{Server, daily, view};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Setup {
    #[serde(default)]
    daily: bool,
    start: Option<String>,
    computer: Option<Colour>,
    level: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AtPly {
    /// The moves that the game has so far.
    ply: usize,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Play {
    ply: usize,
    r#move: Move,
    /// What the player saw. After a take-back in another window, the ply alone does not say.
    fen: Option<Position>,
}

pub async fn create(server: Shared, setup: Body<Setup>) -> Reply {
    let (Json(setup), date) = (setup?, today());
    let random = || getrandom::u64().map_err(ApiError::internal);
    let (computer, opening) = if setup.daily {
        if setup.start.is_some() || setup.computer.is_some() || setup.level.is_some() {
            return Err(ApiError::invalid("the Daily game has no settings"));
        }
        (Some(daily::computer(&date)), server.daily.opening(&date, &server.level_engines).await?)
    } else {
        let level = setup.level.as_deref().map_or(Some(Level::Medium), Level::from_name);
        let level = level.ok_or_else(|| ApiError::invalid(format!("the level must be {}", Level::NAMES)))?;
        let seed = random()? as u32;
        (setup.computer.map(|colour| Computer { colour, level, seed }), Vec::new())
    };
    let mut stored = StoredGame {
        id: format!("{:016x}{:016x}", random()?, random()?),
        date,
        computer,
        is_daily: setup.daily,
        engine: setup.daily.then(|| daily::fingerprint(&server.config.options.weights)),
        game: Game::new(read_position(setup.start.as_deref().unwrap_or("10"))?),
        ending: None,
        entry: None,
    };
    let begin = move || {
        stored.ending = Ending::of(stored.game.position());
        opening.into_iter().try_for_each(|mv| stored.play(mv)).map(|()| stored)
    };
    let (stored, max_games) = (server.cpu_work.run(begin).await?, server.config.max_games);
    let stored = server.database.run(move |database| games::insert(database, &stored, max_games).map(|()| stored));
    Ok(Json(view::stored(&stored.await?)))
}

pub async fn show(server: Shared, id: InPath<String>) -> Reply {
    Ok(Json(view::stored(&find(&server, id?.0).await?)))
}

pub async fn record(server: Shared, id: InPath<String>) -> Result<Response> {
    Ok(sgf_file(sgf::write(&find(&server, id?.0).await?.record())))
}

pub async fn play(server: Shared, id: InPath<String>, play: Body<Play>) -> Reply {
    let Json(Play { ply, r#move: mv, fen }) = play?;
    let mut stored = find(&server, id?.0).await?;
    if stored.game.history().len() == ply {
        if fen.is_some_and(|seen| seen != *stored.game.position()) {
            return Err(stale(&stored));
        }
        if stored.computer_to_move().is_some() {
            return Err(ApiError::conflict("it is the computer's turn"));
        }
        stored = change(&server, stored, move |stored| stored.play(mv)).await?;
    }
    match stored.moves().get(ply) == Some(&mv) {
        true => Ok(Json(view::stored(&stored))),
        false => Err(stale(&stored)),
    }
}

pub async fn reply(server: Shared, id: InPath<String>, at: Body<AtPly>) -> Reply {
    let (ply, stored) = (at?.ply, find(&server, id?.0).await?);
    if ply < stored.game.history().len() {
        return Ok(Json(view::stored(&stored)));
    }
    if ply > stored.game.history().len() {
        return Err(stale(&stored));
    }
    let computer = stored.computer_to_move().ok_or_else(|| ApiError::conflict("it is not the computer's turn"))?;
    let (engines, movetime) = match computer.level {
        Level::Max => (&server.analysis_engines, Some(server.config.movetime)),
        _ => (&server.level_engines, None),
    };
    let (position, limits) = (*stored.game.position(), Limits { level: computer.level, movetime, ..Limits::default() });
    let mv = engines.ask(computer.seed.into(), move |pooled| {
        pooled.search(&position, limits, SearchRequest::BEST, |_| None)?.best()
    });
    let (mv, fingerprint) = (mv.await?, daily::fingerprint(&server.config.options.weights));
    let answer = move |stored: &mut StoredGame| {
        // After an upgrade the game goes on, but its score compares with no other.
        stored.engine.take_if(|engine| *engine != fingerprint);
        stored.play(mv)
    };
    Ok(Json(view::stored(&change(&server, stored, answer).await?)))
}

pub async fn take_back(server: Shared, id: InPath<String>, at: Body<AtPly>) -> Reply {
    let (ply, stored) = (at?.ply, find(&server, id?.0).await?);
    if ply != stored.game.history().len() {
        return Err(stale(&stored));
    }
    Ok(Json(view::stored(&change(&server, stored, StoredGame::take_back).await?)))
}

pub async fn find(server: &Server, id: String) -> Result<StoredGame> {
    server.database.run(move |database| games::find(database, &id)).await
}

/// The game as it is stored afterwards. That lacks the change if another request came first.
async fn change(
    server: &Server,
    old: StoredGame,
    change: impl FnOnce(&mut StoredGame) -> Result<()> + Send + 'static,
) -> Result<StoredGame> {
    let mut new = old.clone();
    let new = server.cpu_work.run(move || change(&mut new).map(|()| new)).await?;
    let store = move |database: &_| match games::update(database, &old, &new)? {
        true => Ok(new),
        false => games::find(database, &old.id),
    };
    server.database.run(store).await
}

fn stale(stored: &StoredGame) -> ApiError {
    ApiError::conflict(format!("the game has changed: it now has {} moves", stored.game.history().len()))
}
