//! Searches whose findings are sent as they come, one JSON object a line.

use std::convert::Infallible;
use std::ops::ControlFlow;
use std::time::Duration;

use axum::Json;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use serde::Deserialize;
use serde_json::Value;
use tokio::sync::mpsc::UnboundedReceiver;
use tokio_stream::StreamExt;
use tokio_stream::wrappers::UnboundedReceiverStream;

use super::{Body, Shared, read_position};
use crate::engine::analysis::{QUICK_REVIEW_NODES, Reviewer, json};
use crate::engine::{Limits, SearchRequest};
use crate::game::{Colour, Game, Move};
use crate::record::Record;
use crate::ui::web::error::{ApiError, Result};

const MAX_LINES: usize = 10;
const MAX_SECONDS: f64 = 600.0;

#[derive(Deserialize)]
pub struct Question {
    position: String,
    lines: usize,
    seconds: f64,
}

#[derive(Deserialize)]
pub struct Course {
    start: String,
    plays: Vec<(Colour, Move)>,
}

pub async fn lines(server: Shared, question: Body<Question>) -> Result<Response> {
    let Json(Question { position, lines, seconds }) = question?;
    if !(1..=MAX_LINES).contains(&lines) || !(0.0..=MAX_SECONDS).contains(&seconds) {
        return Err(ApiError::invalid(format!(
            "an analysis has 1 to {MAX_LINES} lines, and 0 to {MAX_SECONDS} seconds"
        )));
    }
    let position = read_position(&position)?;
    let limits = Limits { movetime: Some(Duration::from_secs_f64(seconds)), ..Limits::default() };
    let message = server.analysis_engines.spawn(0, move |pooled| {
        let last = pooled.search(&position, limits, SearchRequest::analysis(lines), |report| {
            Some(json::position(&position, report))
        });
        last.map(|report| pooled.outbox.send(json::position(&position, &report)));
    });
    Ok(stream(message.await?))
}

pub async fn review(server: Shared, course: Body<Course>) -> Result<Response> {
    let Json(Course { start, plays }) = course?;
    let mut game = Game::new(read_position(&start)?);
    for (colour, mv) in plays {
        game.play_as(colour, mv).map_err(|cause| ApiError::illegal(mv, cause))?;
    }
    let limits = Limits::nodes(QUICK_REVIEW_NODES);
    let message = server.analysis_engines.spawn(0, move |pooled| {
        Reviewer { engine: &mut pooled.engine, limits }.review(&Record::of(&game), |reviewed| {
            pooled.outbox.send(json::move_review(reviewed)).map_or(ControlFlow::Break(()), ControlFlow::Continue)
        });
    });
    Ok(stream(message.await?))
}

fn stream(message: UnboundedReceiver<Value>) -> Response {
    let lines = UnboundedReceiverStream::new(message).map(|object| Ok::<_, Infallible>(format!("{object}\n")));
    ([(CONTENT_TYPE, "application/x-ndjson")], axum::body::Body::from_stream(lines)).into_response()
}
