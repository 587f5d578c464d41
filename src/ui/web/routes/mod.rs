//! Every route, in one table. `docs/web.md` gives their requests and replies.

mod analysis;
mod games;
mod leaderboards;
mod page;
mod scoreboard;
mod study;

use std::net::SocketAddr;
use std::sync::Arc;

use axum::extract::rejection::{JsonRejection, PathRejection, QueryRejection};
use axum::extract::{ConnectInfo, DefaultBodyLimit, Path, Query, Request, State};
use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, X_CONTENT_TYPE_OPTIONS};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};

pub use self::scoreboard::Scoreboard;
use super::Server;
use super::error::{ApiError, MAX_BODY_BYTES, Result};
use crate::game::Position;

// A handler takes what could not be read too, so that `?` turns it into an error of the usual form.
type Body<T> = std::result::Result<Json<T>, JsonRejection>;
type InPath<T> = std::result::Result<Path<T>, PathRejection>;
type InQuery<T> = std::result::Result<Query<T>, QueryRejection>;
type Shared = State<Arc<Server>>;
type Reply = Result<Json<serde_json::Value>>;

pub fn all(server: Arc<Server>) -> Router {
    Router::new()
        .route("/api/about", get(leaderboards::about))
        .route("/api/games", post(games::create))
        .route("/api/games/{id}", get(games::show))
        .route("/api/games/{id}/sgf", get(games::record))
        .route("/api/games/{id}/move", post(games::play))
        .route("/api/games/{id}/reply", post(games::reply))
        .route("/api/games/{id}/take-back", post(games::take_back))
        .route("/api/games/{id}/entry", post(leaderboards::enter))
        .route("/api/boards", get(leaderboards::list))
        .route("/api/boards/{date}/{engine}", get(leaderboards::show))
        .route("/api/entries/{number}/sgf", get(leaderboards::record))
        .route("/api/position", post(study::position))
        .route("/api/record", post(study::open))
        .route("/api/record/edit", post(study::edit))
        .route("/api/analysis", post(analysis::lines))
        .route("/api/review", post(analysis::review))
        .route("/api/match", get(scoreboard::show))
        .route("/api/match/games/{number}/sgf", get(scoreboard::record))
        .fallback(page::file)
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .layer(middleware::from_fn_with_state(Arc::clone(&server), guarded))
        .with_state(server)
}

async fn guarded(server: Shared, client: ConnectInfo<SocketAddr>, request: Request, next: Next) -> Response {
    let response = match server.guard.admit(client.ip(), request.headers()) {
        Ok(()) => next.run(request).await,
        Err(error) => error.into_response(),
    };
    let headers = [
        (CONTENT_SECURITY_POLICY, "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (CACHE_CONTROL, "no-store"),
    ];
    (headers, response).into_response()
}

/// A size, `cross` or a FEN.
fn read_position(text: &str) -> Result<Position> {
    match Position::named(text.trim()) {
        Some(start) => start.map_err(ApiError::invalid),
        None => text.parse().map_err(|cause| ApiError::invalid(format!("not a size, and not a FEN: {cause}"))),
    }
}

fn sgf_file(sgf: impl Into<Vec<u8>>) -> Response {
    ([(CONTENT_TYPE, "application/x-go-sgf; charset=utf-8")], sgf.into()).into_response()
}
