//! The routes that only a server has, and what every request passes on its way to a route.

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use axum::Router;
use axum::body::Bytes;
use axum::extract::{ConnectInfo, FromRequest, Request};
use axum::http::StatusCode;
use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, X_CONTENT_TYPE_OPTIONS};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};

use super::connections::Arrival;
use super::{Server, leaderboards, page, scoreboard};
use crate::ui::web::error::{ApiError, Result};
use crate::ui::web::routes::{self, Shared};

/// A request's body may take so many times as long as its head.
const BODY_TIMEOUTS: u32 = 4;

pub fn all(server: Arc<Server>) -> Router {
    routes::shared()
        .route("/api/games/{id}/entry", post(leaderboards::enter))
        .route("/api/boards", get(leaderboards::list))
        .route("/api/boards/{date}/{engine}", get(leaderboards::show))
        .route("/api/entries/{number}/sgf", get(leaderboards::record))
        .route("/api/match", get(scoreboard::show))
        .route("/api/match/games/{number}/sgf", get(scoreboard::record))
        .fallback(page::file)
        .layer(middleware::from_fn_with_state(Arc::clone(&server), guarded))
        .layer(routes::body_limit())
        .with_state(server)
}

async fn guarded(server: Shared<Server>, client: ConnectInfo<SocketAddr>, request: Request, next: Next) -> Response {
    let response = match admit(&server, client.0, request).await {
        Ok(request) => next.run(request).await,
        Err(error) => error.into_response(),
    };
    let headers = [
        (CONTENT_SECURITY_POLICY, "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (CACHE_CONTROL, "no-store"),
    ];
    (headers, response).into_response()
}

/// Gives the request with its whole body, so that no route waits for a slow client.
async fn admit(server: &Server, client: SocketAddr, request: Request) -> Result<Request> {
    server.guard.admit(client.ip(), request.headers())?;
    let ((head, body), timeout) = (request.into_parts(), BODY_TIMEOUTS * server.config.timeout);
    let body = tokio::time::timeout(timeout, Bytes::from_request(Request::from_parts(head.clone(), body), &())).await;
    let too_slow = format!("the request took more than {} s to arrive (--timeout)", timeout.as_secs());
    let body = body.map_err(|_| ApiError::new(StatusCode::REQUEST_TIMEOUT, too_slow))??;
    head.extensions.get::<Arrival>().iter().for_each(|arrival| arrival.0.store(true, Relaxed));
    Ok(Request::from_parts(head, body.into()))
}
