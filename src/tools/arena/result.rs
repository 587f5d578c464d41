//! A line of `results.jsonl`.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::game::{Colour, GameResult, Move};

/// It holds no times, so that two runs of engines that play alike give equal lines.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FinishedGame {
    /// From 1.
    pub game: u32,
    pub white: String,
    pub black: String,
    pub winner: Colour,
    pub result: GameResult,
    pub reason: Reason,
    /// What the loser did, after a fault.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
    /// From the start, the opening's moves included.
    pub moves: Vec<Move>,
}

impl FinishedGame {
    /// Who did what wrong, if a fault ended the game.
    pub fn account_of_fault(&self) -> Option<String> {
        let loser = if self.winner == Colour::White { &self.black } else { &self.white };
        self.detail.as_ref().map(|detail| format!("{}: {loser} {detail}", self.reason))
    }
}

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Reason {
    Adjudication,
    #[serde(rename = "no moves")]
    NoMoves,
    Resignation,
    Time,
    Hang,
    Crash,
    Flood,
    #[serde(rename = "illegal move")]
    IllegalMove,
    #[serde(rename = "protocol error")]
    ProtocolError,
}

impl Reason {
    pub fn is_fault(self) -> bool {
        !matches!(self, Reason::Adjudication | Reason::NoMoves | Reason::Resignation)
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(formatter)
    }
}
