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
    "api.js",
    "board.js",
    "daily.js",
    "dom.js",
    "editor.js",
    "evaluation.js",
    "graph.js",
    "main.js",
    "match.js",
    "moves.js",
    "opener.js",
    "play.js",
    "puzzle.js",
    "result.js",
    "setup.js",
    "shelf.js",
    "study.js",
    "turn.js",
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
