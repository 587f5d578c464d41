//! A game with its clocks and settings, and the file that it is saved in after every change.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};

use super::clocks::Clocks;
use crate::engine::{Setting, Settings};
use crate::game::{Colour, Game, IllegalMove, Move, Position};
use crate::record::Scoresheet;
use crate::sys::line::read_at_most;
use crate::sys::store;

const FORMAT: u64 = 1;

/// A whole 25x25 game takes a tenth of this.
const MAX_FILE_BYTES: usize = 2 << 20;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedGame {
    format: u64,
    start: Position,
    turns: Vec<SavedMove>,
    /// As they stood at the last move or correction.
    pub clocks: Clocks,
    /// The sides that the engine plays.
    pub computer: Vec<Colour>,
    /// What the operator takes to carry each move between the screen and the real board.
    pub hands_ms: u64,
    pub is_flipped: bool,
    pub is_paused: bool,
    pub resigned: Option<Colour>,
    pub sheet: Scoresheet,
    /// Those that differ from the defaults, by their flags' names.
    settings: BTreeMap<String, String>,
    #[serde(skip)]
    game: Game,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct SavedMove {
    #[serde(rename = "move")]
    mv: Move,
    /// Before it was charged, for `undo`.
    clocks: Clocks,
}

impl SavedGame {
    pub fn new(start: Position) -> SavedGame {
        SavedGame {
            format: FORMAT,
            start,
            turns: Vec::new(),
            clocks: Clocks::untimed(),
            computer: vec![!start.turn()],
            hands_ms: 0,
            is_flipped: false,
            is_paused: false,
            resigned: None,
            sheet: Scoresheet::default(),
            settings: BTreeMap::new(),
            game: Game::new(start),
        }
    }

    pub fn open(path: &Path) -> anyhow::Result<SavedGame> {
        let bytes = read_at_most(File::open(path)?, MAX_FILE_BYTES)?;
        let bytes = bytes.with_context(|| format!("it is larger than {} MB", MAX_FILE_BYTES >> 20))?;
        let value: serde_json::Value = serde_json::from_slice(&bytes).context("it is not a saved game")?;
        let format = value["format"].as_u64().context("it is not a saved game")?;
        ensure!(format == FORMAT, "it has format {format}, and this version reads {FORMAT}");
        let mut saved: SavedGame = serde_json::from_value(value).context("it is damaged")?;
        saved.game = Game::new(saved.start);
        for (turn, number) in saved.turns.iter().zip(1..) {
            saved.game.play(turn.mv).with_context(|| format!("move {number}, {}, is illegal", turn.mv))?;
        }
        Ok(saved)
    }

    pub fn save(&self, path: &Path) -> anyhow::Result<()> {
        let text = serde_json::to_string_pretty(self)? + "\n";
        store::save(path, text.as_bytes()).with_context(|| format!("cannot save the game in {}", path.display()))
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn position(&self) -> &Position {
        self.game.position()
    }

    pub fn is_over(&self) -> bool {
        self.resigned.is_some() || !self.position().can_move()
    }

    pub fn is_computer(&self, colour: Colour) -> bool {
        self.computer.contains(&colour)
    }

    /// The side that has our name on the record.
    pub fn ours(&self) -> Colour {
        self.computer.first().copied().unwrap_or(self.start.turn())
    }

    /// `spent` is the time on this screen. The operator relays moves on the engine's real clock, but this screen
    /// counts that time for the opponent, so it is moved from the one to the other.
    pub fn play(&mut self, mv: Move, spent: Duration) -> Result<(), IllegalMove> {
        let (mover, hands) = (self.position().turn(), Duration::from_millis(self.hands_ms));
        self.game.play(mv)?;
        self.turns.push(SavedMove { mv, clocks: self.clocks });
        let spent = match [mover, !mover].map(|colour| self.is_computer(colour)) {
            [true, _] => spent.saturating_add(hands),
            [false, true] => spent.saturating_sub(hands),
            [false, false] => spent,
        };
        self.clocks.of(mover).charge(spent);
        Ok(())
    }

    /// Goes back to a person's last decision or, if only the engine plays, by one move. It returns the moves.
    pub fn undo(&mut self) -> Option<Vec<Move>> {
        if let Some(colour) = self.resigned
            && !self.is_computer(colour)
        {
            self.resigned = None;
            return Some(Vec::new());
        }
        let is_alone = self.is_computer(Colour::White) && self.is_computer(Colour::Black);
        let kept = self.game.history().iter().rposition(|&(colour, _)| is_alone || !self.is_computer(colour))?;
        (self.clocks, self.resigned) = (self.turns[kept].clocks, None);
        let undone: Vec<Move> = self.turns.drain(kept..).map(|turn| turn.mv).collect();
        undone.iter().for_each(|_| _ = self.game.undo());
        Some(undone)
    }

    pub fn keep_settings(&mut self, settings: &Settings) {
        let usual = Settings::default();
        let changed = Setting::ALL.into_iter().filter(|&(_, setting)| settings.get(setting) != usual.get(setting));
        self.settings = changed.map(|(name, setting)| (name.to_owned(), settings.get(setting))).collect();
    }

    /// Each that was kept, with its name and its value.
    pub fn kept_settings(&self) -> impl Iterator<Item = (&str, Setting, &str)> {
        self.settings
            .iter()
            .filter_map(|(name, value)| Some((name.as_str(), Setting::from_name(name)?, value.as_str())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hands_are_charged_to_the_engine_and_undo_gives_the_time_back() {
        let mut saved = SavedGame::new(Position::default());
        (saved.clocks, saved.hands_ms) = (Clocks::timed(Duration::from_secs(600), Duration::from_secs(1)), 5000);
        let shown = |saved: &SavedGame| [Colour::White, Colour::Black].map(|colour| saved.clocks.show(colour));
        let moves = ["d1-d7/g7", "j7-h7/h5"].map(|text| text.parse().unwrap());
        moves.into_iter().for_each(|mv| saved.play(mv, Duration::from_secs(20)).unwrap());
        assert_eq!(shown(&saved), ["9:46", "9:36"]);
        assert_eq!(saved.undo(), Some(moves.to_vec()));
        assert_eq!((shown(&saved), saved.undo()), (["10:00", "10:00"].map(String::from), None));
    }
}
