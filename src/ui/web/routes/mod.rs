//! The routes that every host has. `docs/server.md` gives their requests and replies.

mod analysis;
mod daily;
mod games;
mod study;

use std::sync::Arc;

use axum::extract::rejection::{JsonRejection, PathRejection, QueryRejection};
use axum::extract::{DefaultBodyLimit, Path, Query, State};
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};

use super::error::{ApiError, MAX_BODY_BYTES, Result};
use super::host::Host;
use crate::game::Position;

// A handler takes what could not be read too, so that `?` turns it into an error of the usual form.
pub type Body<T> = std::result::Result<Json<T>, JsonRejection>;
pub type InPath<T> = std::result::Result<Path<T>, PathRejection>;
pub type InQuery<T> = std::result::Result<Query<T>, QueryRejection>;
pub type Shared<H> = State<Arc<H>>;
pub type Reply = Result<Json<serde_json::Value>>;

pub fn shared<H: Host>() -> Router<Arc<H>> {
    Router::new()
        .route("/api/about", get(daily::about))
        .route("/api/daily/check", post(daily::check))
        .route("/api/games", post(games::create))
        .route("/api/games/{id}", get(games::show))
        .route("/api/games/{id}/sgf", get(games::record))
        .route("/api/games/{id}/move", post(games::play))
        .route("/api/games/{id}/reply", post(games::reply))
        .route("/api/games/{id}/take-back", post(games::take_back))
        .route("/api/position", post(study::position))
        .route("/api/record", post(study::open))
        .route("/api/records", post(study::split))
        .route("/api/record/edit", post(study::edit))
        .route("/api/analysis", post(analysis::lines))
        .route("/api/review", post(analysis::review))
}

pub fn body_limit() -> DefaultBodyLimit {
    DefaultBodyLimit::max(MAX_BODY_BYTES)
}

/// A size, `cross` or a FEN.
fn read_position(text: &str) -> Result<Position> {
    match Position::named(text.trim()) {
        Some(start) => start.map_err(ApiError::invalid),
        None => text.parse().map_err(|cause| ApiError::invalid(format!("not a size, and not a FEN: {cause}"))),
    }
}

pub fn sgf_file(sgf: impl Into<Vec<u8>>) -> Response {
    ([(CONTENT_TYPE, "application/x-go-sgf; charset=utf-8")], sgf.into()).into_response()
}
