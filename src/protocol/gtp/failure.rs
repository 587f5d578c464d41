//! The `?` replies. Controllers match the words before the colon, so those are fixed.

use std::fmt::Display;

use crate::engine::EngineError;
use crate::game::{IllegalMove, SizeError};

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("unknown command")]
    UnknownCommand,
    #[error("syntax error: {0}")]
    Syntax(String),
    #[error("unacceptable size: {0}")]
    Size(#[from] SizeError),
    #[error("illegal move: {0}")]
    IllegalMove(#[from] IllegalMove),
    #[error("illegal move: {0}")]
    IllegalStage(String),
    #[error("cannot undo")]
    CannotUndo,
    #[error("cannot score")]
    CannotScore,
    #[error("cannot load file: {0}")]
    CannotLoad(String),
    #[error("cannot save file: {0}")]
    CannotSave(String),
    #[error("unsupported game: only Amazons is played")]
    UnsupportedGame,
    #[error("the bot failed: {0}")]
    Bot(String),
    #[error(transparent)]
    Engine(#[from] EngineError),
}

impl Failure {
    pub fn syntax(reason: impl Display) -> Failure {
        Failure::Syntax(reason.to_string())
    }
}

/// The text of a successful reply, or why there is none.
pub type Reply = Result<String, Failure>;
