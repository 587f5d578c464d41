//! A first pass over the games, so that a mistake shows before the work and not after it.

use std::collections::BTreeSet;

use anyhow::ensure;

use super::args::Args;
use super::collection::Collection;
use crate::engine::analysis::summary::player_name;
use crate::game::{Colour, Position};

/// So many problems, or names, go into an error.
const EXAMPLES: usize = 10;

#[derive(Default)]
pub struct Census {
    /// Those that are asked about, and their moves.
    pub games: usize,
    pub moves: usize,
    pub positions: usize,
    pub unreadable: usize,
}

impl Census {
    pub fn take(collection: &Collection, args: &Args) -> anyhow::Result<Census> {
        let (mut census, mut problems, mut others) = (Census::default(), Vec::new(), BTreeSet::new());
        collection.read(true, |entry| {
            match entry {
                Err(problem) => {
                    census.unreadable += 1;
                    problems.extend((problems.len() < EXAMPLES).then_some(problem));
                }
                Ok(game) if game.is_position() => census.positions += 1,
                Ok(game) if args.sides(&game.record).is_empty() => {
                    let names = [Colour::White, Colour::Black].map(|colour| player_name(&game.record, colour));
                    others.extend(names.into_iter().take(EXAMPLES.saturating_sub(others.len())));
                }
                Ok(game) => {
                    (census.games, census.moves) = (census.games + 1, census.moves + game.record.plays().count())
                }
            }
            Ok(())
        })?;
        let names: Vec<String> = others.iter().map(|name| format!("{name:.40}")).collect();
        let (player, names) = (args.player.as_deref().unwrap_or_default(), names.join(", "));
        ensure!(census.games > 0 || others.is_empty(), "no game has the player {player:?}; the names include {names}");
        ensure!(census.games + census.positions > 0, "{}", problems.join("\n"));
        Ok(census)
    }

    /// The position that `ply` names in the first game, or that is all there is.
    pub fn lone_position(&self, collection: &Collection, ply: Option<usize>) -> anyhow::Result<Option<Position>> {
        let is_alone = self.games + self.positions + self.unreadable == 1;
        let Some(ply) = ply.or((is_alone && self.moves == 0).then_some(0)) else { return Ok(None) };
        let mut first = None;
        collection.read(false, |entry| {
            first.get_or_insert(entry.map_err(anyhow::Error::msg)?.record);
            Ok(())
        })?;
        let record = first.unwrap_or_default();
        let plies = record.plays().count();
        ensure!(ply <= plies, "--ply is {ply}, but the game has {plies} moves");
        Ok(Some(*record.game_until(ply).position()))
    }
}
