//! Why a request is not granted. The reply is `{"error": MESSAGE}`, and the page shows the message as it is.

use std::fmt::Display;

use axum::Json;
use axum::extract::rejection::{BytesRejection, JsonRejection, PathRejection, QueryRejection};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::json;

use crate::game::Move;

pub const MAX_BODY_BYTES: usize = 4 << 20;

pub type Result<T> = std::result::Result<T, ApiError>;

#[derive(Debug, derive_more::Display)]
#[display("{message}")]
pub struct ApiError {
    status: StatusCode,
    message: String,
}

impl ApiError {
    pub fn new(status: StatusCode, message: impl Display) -> ApiError {
        // A message may quote the request.
        ApiError { status, message: format!("{message:#}").chars().take(400).collect() }
    }

    pub fn invalid(message: impl Display) -> ApiError {
        ApiError::new(StatusCode::BAD_REQUEST, message)
    }

    pub fn illegal(mv: Move, cause: impl Display) -> ApiError {
        ApiError::invalid(format!("{mv} is illegal: {cause}"))
    }

    pub fn missing(thing: &str) -> ApiError {
        ApiError::new(StatusCode::NOT_FOUND, format!("there is no such {thing}"))
    }

    /// The request does not fit the state that the game is in now.
    pub fn conflict(message: impl Display) -> ApiError {
        ApiError::new(StatusCode::CONFLICT, message)
    }

    pub fn internal(cause: impl Display) -> ApiError {
        log::error!("{cause}");
        ApiError::new(StatusCode::INTERNAL_SERVER_ERROR, cause)
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        (self.status, Json(json!({ "error": self.message }))).into_response()
    }
}

macro_rules! from_rejections {
    ($($rejection:ty),*) => {$(
        impl From<$rejection> for ApiError {
            fn from(rejection: $rejection) -> ApiError {
                match rejection.status() {
                    status @ StatusCode::PAYLOAD_TOO_LARGE => {
                        ApiError::new(status, format!("that is larger than the limit of {} MB", MAX_BODY_BYTES >> 20))
                    }
                    status => ApiError::new(status, rejection.body_text()),
                }
            }
        }
    )*};
}

from_rejections!(BytesRejection, JsonRejection, PathRejection, QueryRejection);
