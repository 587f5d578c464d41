//! The flags that say where the games of a match begin.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use rand::seq::SliceRandom;
use rand_pcg::Pcg64;

use crate::cli::input::{self, GameFlag};
use crate::cli::position::{self, PositionArg};
use crate::cli::warn;
use crate::engine::openings::{Opening, OpeningSpec};
use crate::record::Record;
use crate::tools::arena::{self, DRAWN_PLIES, MAX_GAMES, Openings};

#[derive(clap::Args)]
#[command(next_help_heading = "Openings")]
pub struct OpeningFlags {
    /// The board: a size such as 8 or 6x5, `cross`, or a FEN [default: 10]
    #[arg(long, visible_alias = "start", value_name = "POSITION", value_parser = position::parse)]
    size: Option<PositionArg>,
    /// Picks the openings, or with --shuffle their order
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Moves in each opening [default: 2, or all that --openings has]
    #[arg(long, value_name = "N")]
    opening_plies: Option<u32>,
    /// Take each game or FEN of a file as an opening, in order
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Take the file's openings in an order that the seed picks
    #[arg(long, requires = "openings")]
    shuffle: bool,
    /// Pass over so many of the file's openings at first, after any shuffle
    #[arg(long, value_name = "N", requires = "openings")]
    opening_offset: Option<usize>,
    #[command(flatten)]
    game: GameFlag,
}

impl OpeningFlags {
    /// For a match that is kept in `folder`.
    pub fn openings(&self, folder: &Path, plays_out: bool) -> anyhow::Result<Openings> {
        for file in self.openings.as_deref().into_iter().chain(self.size.as_ref().and_then(PositionArg::file)) {
            ensure!(!arena::is_in_folder(file, folder), "{} is an input, and would be overwritten", file.display());
        }
        if let Some(path) = &self.openings {
            let listed = self.listed(path, plays_out).map(Openings::Listed);
            return listed.with_context(|| format!("cannot use the openings in {}", path.display()));
        }
        let start = self.size.clone().unwrap_or(PositionArg::Given(Box::default())).position(self.game);
        ensure!(start.can_move(), "a game from {start} is over before it begins");
        let plies = self.opening_plies.unwrap_or(DRAWN_PLIES);
        Ok(Openings::Drawn(Box::new(OpeningSpec { start, plies, seed: self.seed })))
    }

    fn listed(&self, path: &Path, plays_out: bool) -> anyhow::Result<Vec<Opening>> {
        let (source, mut openings, mut separated) = (input::read(path, None)?, Vec::new(), Vec::new());
        let start = self.size.as_ref().map(|size| size.position(GameFlag::default()));
        // A match cannot use more.
        for (number, record) in self.game.games(path, &source, start).take(MAX_GAMES as usize / 2) {
            let game = record?.game_until(self.opening_plies.map_or(usize::MAX, |plies| plies as usize));
            Record::of(&game).check_turns().with_context(|| format!("game {number}"))?;
            let opening = Opening { start: *game.start(), moves: game.moves().collect() };
            if !arena::is_over(game.position(), plays_out) {
                openings.push(opening);
                continue;
            }
            warn(format!("{}: game {number} is already decided, and leaves nothing to play", path.display()));
            separated.extend((opening.moves.is_empty() && opening.start.can_move()).then_some(opening));
        }
        // A file of nothing but separated positions can only be meant to have them counted.
        if openings.is_empty() {
            openings = separated;
        }
        ensure!(!openings.is_empty(), "every game is already over; --opening-plies takes only its first moves");
        if self.shuffle {
            openings.shuffle(&mut Pcg64::new(self.seed.into(), 0));
        }
        let offset = self.opening_offset.unwrap_or(0) % openings.len();
        openings.rotate_left(offset);
        Ok(openings)
    }
}
