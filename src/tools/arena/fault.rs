//! What an engine can do wrong.

use super::result::Reason;
pub use crate::sys::line::quote;

/// Added to the report of an illegal move.
pub const IGNORES_BOARD: &str = "; it seems to ignore the board that it is given";

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{detail}")]
pub struct Fault {
    pub reason: Reason,
    pub detail: String,
}

impl Fault {
    pub fn new(reason: Reason, detail: impl Into<String>) -> Fault {
        Fault { reason, detail: detail.into() }
    }

    /// Names the command that it followed.
    pub fn after(self, command: &str) -> Fault {
        Fault::new(self.reason, format!("{self}, after {}", quote(command)))
    }
}
