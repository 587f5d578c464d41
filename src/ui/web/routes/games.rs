//! Playing a game. Each change names the ply that it is meant for, so a request can be repeated safely.

use axum::Json;
use axum::response::Response;
use jiff::civil::Date;
use serde::Deserialize;

use super::{Body, InPath, Reply, Shared, read_position, sgf_file};
use crate::engine::{Engine, Level};
use crate::game::{Colour, Move, Position};
use crate::record::sgf;
use crate::ui::web::ending::Ending;
use crate::ui::web::error::{ApiError, Result};
use crate::ui::web::host::{EngineKind, Host};
use crate::ui::web::stored_game::{Computer, StoredGame};
use crate::ui::web::{daily, view};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Setup {
    #[serde(default)]
    daily: bool,
    date: Option<String>,
    /// The game is shown, but not stored.
    #[serde(default)]
    preview: bool,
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

pub async fn create<H: Host>(host: Shared<H>, setup: Body<Setup>) -> Reply {
    let Json(setup) = setup?;
    let mut stored = if setup.daily { daily_game(&**host, &setup).await? } else { other_game(&**host, &setup).await? };
    if !setup.preview {
        stored.id = format!("{:016x}{:016x}", random()?, random()?);
        host.insert(&stored).await?;
    }
    Ok(Json(view::stored(&stored)))
}

async fn daily_game(host: &impl Host, setup: &Setup) -> Result<StoredGame> {
    if setup.start.is_some() || setup.computer.is_some() || setup.level.is_some() {
        return Err(ApiError::invalid("the Daily game has no settings"));
    }
    let today = host.today();
    let date = setup.date.as_ref().unwrap_or(&today);
    // Midnight may come between a look at the game and its first move.
    let yesterday = today.parse().and_then(Date::yesterday).map_err(ApiError::internal)?.to_string();
    if ![&today, &yesterday].contains(&date) {
        return Err(ApiError::conflict(format!("only the Daily games of {yesterday} and {today} can be begun")));
    }
    let (mut stored, openings) = (daily::game(date, &host.info().weights), host.openings().clone());
    let begin = move |engine: &mut Engine| {
        openings.opening(&stored.date, engine)?.into_iter().try_for_each(|mv| stored.play(mv)).map(|()| stored)
    };
    host.search(EngineKind::Level, daily::computer(date).seed.into(), begin).await
}

async fn other_game(host: &impl Host, setup: &Setup) -> Result<StoredGame> {
    if setup.date.is_some() {
        return Err(ApiError::invalid("only the Daily game takes a date"));
    }
    let level = setup.level.as_deref().map_or(Some(Level::Medium), Level::from_name);
    let level = level.ok_or_else(|| ApiError::invalid(format!("the level must be {}", Level::NAMES)))?;
    let (start, seed) = (read_position(setup.start.as_deref().unwrap_or("10"))?, random()? as u32);
    let stored = StoredGame::new(&host.today(), start, setup.computer.map(|colour| Computer { colour, level, seed }));
    host.compute(move || Ok(StoredGame { ending: Ending::of(&start), ..stored })).await
}

fn random() -> Result<u64> {
    getrandom::u64().map_err(ApiError::internal)
}

pub async fn show<H: Host>(host: Shared<H>, id: InPath<String>) -> Reply {
    Ok(Json(view::stored(&host.find(&id?.0).await?)))
}

pub async fn record<H: Host>(host: Shared<H>, id: InPath<String>) -> Result<Response> {
    Ok(sgf_file(sgf::write(&host.find(&id?.0).await?.record())))
}

pub async fn play<H: Host>(host: Shared<H>, id: InPath<String>, play: Body<Play>) -> Reply {
    let Json(Play { ply, r#move: mv, fen }) = play?;
    let mut stored = host.find(&id?.0).await?;
    if stored.game.history().len() == ply {
        if fen.is_some_and(|seen| seen != *stored.game.position()) {
            return Err(stale(&stored));
        }
        if stored.computer_to_move().is_some() {
            return Err(ApiError::conflict("it is the computer's turn"));
        }
        stored = change(&**host, stored, move |stored| stored.play(mv)).await?;
    }
    match stored.moves().get(ply) == Some(&mv) {
        true => Ok(Json(view::stored(&stored))),
        false => Err(stale(&stored)),
    }
}

pub async fn reply<H: Host>(host: Shared<H>, id: InPath<String>, at: Body<AtPly>) -> Reply {
    let (ply, stored) = (at?.ply, host.find(&id?.0).await?);
    if ply < stored.game.history().len() {
        return Ok(Json(view::stored(&stored)));
    }
    if ply > stored.game.history().len() {
        return Err(stale(&stored));
    }
    let computer = stored.computer_to_move().ok_or_else(|| ApiError::conflict("it is not the computer's turn"))?;
    let kind = if computer.level == Level::Max { EngineKind::FullStrength } else { EngineKind::Level };
    let (position, movetime) = (*stored.game.position(), Some(host.info().movetime));
    let mv =
        host.search(kind, computer.seed.into(), move |engine| computer.choose(engine, &position, movetime)).await?;
    let fingerprint = daily::fingerprint(&host.info().weights);
    let answer = move |stored: &mut StoredGame| {
        // After an upgrade the game goes on, but its score compares with no other.
        stored.engine.take_if(|engine| *engine != fingerprint);
        stored.play(mv)
    };
    Ok(Json(view::stored(&change(&**host, stored, answer).await?)))
}

pub async fn take_back<H: Host>(host: Shared<H>, id: InPath<String>, at: Body<AtPly>) -> Reply {
    let (ply, stored) = (at?.ply, host.find(&id?.0).await?);
    if ply != stored.game.history().len() {
        return Err(stale(&stored));
    }
    Ok(Json(view::stored(&change(&**host, stored, StoredGame::take_back).await?)))
}

/// The game as it is stored afterwards. That lacks the change if another request came first.
async fn change(
    host: &impl Host,
    old: StoredGame,
    change: impl FnOnce(&mut StoredGame) -> Result<()> + Send + 'static,
) -> Result<StoredGame> {
    let mut new = old.clone();
    let new = host.compute(move || change(&mut new).map(|()| new)).await?;
    if host.update(&old, &new).await? { Ok(new) } else { host.find(&old.id).await }
}

fn stale(stored: &StoredGame) -> ApiError {
    ApiError::conflict(format!("the game has changed: it now has {} moves", stored.game.history().len()))
}
