//! The page's files, which are part of the program.

use axum::http::Uri;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;

use crate::ui::web::error::{ApiError, Result};

macro_rules! embed {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("../page/", $name)))),*] };
}

const FILES: &[(&str, &str)] = embed![
    "index.html",
    "icon.svg",
    "page.css",
    "board.css",
    "address.js",
    "analysis.js",
    "api.js",
    "backend.js",
    "board.js",
    "controls.js",
    "daily.js",
    "desk.js",
    "dom.js",
    "editor.js",
    "evaluation.js",
    "games.js",
    "graph.js",
    "leaders.js",
    "main.js",
    "match.js",
    "migration.js",
    "moves.js",
    "notice.js",
    "opener.js",
    "play.js",
    "puzzle.js",
    "result.js",
    "review.js",
    "saved.js",
    "setup.js",
    "share.js",
    "storage.js",
    "studies.js",
    "study-game.js",
    "table.js",
    "tasks.js",
    "turn.js",
    "words.js",
];

pub async fn file(uri: Uri) -> Result<impl IntoResponse> {
    let wanted = if uri.path() == "/" { "index.html" } else { uri.path().trim_start_matches('/') };
    let &(name, text) = FILES.iter().find(|(name, _)| *name == wanted).ok_or_else(|| ApiError::missing("page"))?;
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Ok(([(CONTENT_TYPE, kind)], text))
}
