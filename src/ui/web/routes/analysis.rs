//! Searches whose findings are sent as they come, one JSON object a line.

use std::time::Duration;

use axum::Json;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use serde::Deserialize;

use super::{Body, Shared, read_position};
use crate::engine::analysis::{QUICK_REVIEW_NODES, json};
use crate::engine::{Event, Limits, SearchRequest};
use crate::game::{Colour, Game, Move};
use crate::record::Record;
use crate::ui::web::error::{ApiError, Result};
use crate::ui::web::host::Host;
use crate::ui::web::view;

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

pub async fn lines<H: Host>(host: Shared<H>, question: Body<Question>) -> Result<Response> {
    let Json(Question { position, lines, seconds }) = question?;
    if !(1..=MAX_LINES).contains(&lines) || !(0.0..=MAX_SECONDS).contains(&seconds) {
        return Err(ApiError::invalid(format!(
            "an analysis has 1 to {MAX_LINES} lines, and 0 to {MAX_SECONDS} seconds"
        )));
    }
    let position = read_position(&position)?;
    let limits = Limits { movetime: Some(Duration::from_secs_f64(seconds)), ..Limits::default() };
    let body = host.stream(move |engine, outbox| {
        let send =
            move |(Event::Progress(report) | Event::Finished(report))| _ = outbox(json::position(&position, &report));
        engine.search_and_report(&position, limits, SearchRequest::analysis(lines), send);
    });
    Ok(json_lines(body.await?))
}

pub async fn review<H: Host>(host: Shared<H>, course: Body<Course>) -> Result<Response> {
    let Json(Course { start, plays }) = course?;
    let mut game = Game::new(read_position(&start)?);
    for (colour, mv) in plays {
        game.play_as(colour, mv).map_err(|cause| ApiError::illegal(mv, cause))?;
    }
    let limits = Limits::nodes(QUICK_REVIEW_NODES);
    let body = host.stream(move |engine, outbox| {
        engine.review(&Record::of(&game), limits, |reviewed| outbox(view::move_review(reviewed)));
    });
    Ok(json_lines(body.await?))
}

fn json_lines(body: axum::body::Body) -> Response {
    ([(CONTENT_TYPE, "application/x-ndjson")], body).into_response()
}
