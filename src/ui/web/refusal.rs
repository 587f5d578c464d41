//! Why a request is not granted. The reply is `{"error": MESSAGE}`, and the page shows the message as it is.

use std::fmt::Display;

use axum::Json;
use axum::extract::rejection::{BytesRejection, JsonRejection, PathRejection, QueryRejection};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::json;

use crate::game::Move;

pub const MAX_BODY_BYTES: usize = 4 << 20;

pub type Result<T> = std::result::Result<T, Refusal>;

#[derive(Debug)]
pub struct Refusal {
    status: StatusCode,
    message: String,
}

impl Refusal {
    pub fn new(status: StatusCode, message: impl Display) -> Refusal {
        // A message may quote the request.
        Refusal { status, message: format!("{message:#}").chars().take(400).collect() }
    }

    pub fn invalid(message: impl Display) -> Refusal {
        Refusal::new(StatusCode::BAD_REQUEST, message)
    }

    pub fn illegal(mv: Move, cause: impl Display) -> Refusal {
        Refusal::invalid(format!("{mv} is illegal: {cause}"))
    }

    pub fn missing(thing: &str) -> Refusal {
        Refusal::new(StatusCode::NOT_FOUND, format!("there is no such {thing}"))
    }

    /// The request does not fit the state that the game is in now.
    pub fn conflict(message: impl Display) -> Refusal {
        Refusal::new(StatusCode::CONFLICT, message)
    }

    pub fn internal(cause: impl Display) -> Refusal {
        log::error!("{cause}");
        Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, cause)
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, Json(json!({ "error": self.message }))).into_response()
    }
}

impl From<rusqlite::Error> for Refusal {
    fn from(error: rusqlite::Error) -> Refusal {
        Refusal::internal(format!("the database failed: {error}"))
    }
}

macro_rules! from_rejections {
    ($($rejection:ty),*) => {$(
        impl From<$rejection> for Refusal {
            fn from(rejection: $rejection) -> Refusal {
                match rejection.status() {
                    status @ StatusCode::PAYLOAD_TOO_LARGE => {
                        Refusal::new(status, format!("that is larger than the limit of {} MB", MAX_BODY_BYTES >> 20))
                    }
                    status => Refusal::new(status, rejection.body_text()),
                }
            }
        }
    )*};
}

from_rejections!(BytesRejection, JsonRejection, PathRejection, QueryRejection);
