//! Which Daily game this is, and whether a game that someone shows was really played in it.

use axum::Json;
use jiff::civil::Date;
use serde::Deserialize;
use serde_json::json;

use super::{Body, Reply, Shared};
use crate::engine::Engine;
use crate::game::Move;
use crate::ui::web::daily;
use crate::ui::web::error::ApiError;
use crate::ui::web::host::{EngineKind, Host};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Claim {
    date: String,
    moves: Vec<Move>,
}

pub async fn about<H: Host>(host: Shared<H>) -> Reply {
    let info = host.info();
    Ok(Json(json!({
        "today": host.today(),
        "engine": daily::fingerprint(&info.weights),
        "match": info.has_match,
        "leaderboards": info.has_leaderboards,
    })))
}

pub async fn check<H: Host>(host: Shared<H>, claim: Body<Claim>) -> Reply {
    let Json(Claim { date, moves }) = claim?;
    let date = date.parse::<Date>().map_err(|_| ApiError::invalid("a date is written as 2027-01-31"))?.to_string();
    let (stored, openings) = (daily::game(&date, &host.info().weights), host.openings().clone());
    let replay = move |engine: &mut Engine| {
        let (fingerprint, opening) = (stored.engine.clone(), openings.opening(&stored.date, engine)?);
        let (score, differs_at) = daily::replay(stored, opening, &moves, engine)?;
        Ok(Json(json!({ "engine": fingerprint, "score": score, "differs_at": differs_at })))
    };
    host.search(EngineKind::Level, daily::computer(&date).seed.into(), replay).await
}
