//! What many reviewed games say of each player. It keeps sums and a few examples, never the games.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use super::review::{Mark, MoveReview, Review};
use crate::engine::is_separated;
use crate::game::{Colour, Move, Position, SquareSet, Symmetry};
use crate::record::{Record, Tag};

/// So many of a player's openings and worst moves are shown.
const EXAMPLES: usize = 5;

/// Each phase, and the percent of the board that is burnt when it begins.
pub const PHASES: [(&str, usize); 3] = [("opening", 0), ("middle", 14), ("endgame", 36)];

#[derive(Default)]
pub struct Summary {
    /// By name, in lower case.
    pub players: BTreeMap<String, PlayerSummary>,
}

#[derive(Default)]
pub struct PlayerSummary {
    /// As it was first met.
    pub name: String,
    /// As White and as Black.
    pub results: [Results; 2],
    /// For each of [`PHASES`]. Moves that only fill a separated board are left out.
    pub losses: [Losses; 3],
    pub mistakes: u32,
    pub blunders: u32,
    /// By the position after the player's first move, which is the same for all of its images.
    openings: HashMap<(Colour, u64), Opening>,
    /// Worst first, each with its game.
    pub worst_moves: Vec<(GameName, MoveReview)>,
}

/// A file, and the number of a game in it.
pub type GameName = (String, usize);

#[derive(Clone, Copy, Default)]
pub struct Results {
    pub games: u32,
    pub wins: u32,
    pub losses: u32,
}

#[derive(Clone, Copy, Default)]
pub struct Losses {
    pub moves: u32,
    margin: f64,
    /// Only some moves have a chance.
    chances: u32,
    chance: f64,
}

pub struct Opening {
    pub colour: Colour,
    /// As they were first met, up to the player's first.
    pub moves: Vec<Move>,
    pub results: Results,
}

/// A game with no name for a side counts for that colour.
pub fn player_name(record: &Record, colour: Colour) -> String {
    let name = record.tag(Tag::player(colour)).map(|name| name.replace(char::is_control, " ").trim().to_owned());
    name.filter(|name| !name.is_empty()).unwrap_or_else(|| colour.to_string())
}

impl Summary {
    /// Adds one side of a game.
    pub fn add(&mut self, game: &GameName, record: &Record, review: &Review, colour: Colour) {
        let (name, plays) = (player_name(record, colour), record.positions_and_moves());
        let player = self.players.entry(name.to_lowercase()).or_insert(PlayerSummary { name, ..Default::default() });
        let chosen = || review.of_side(colour).filter(|reviewed| reviewed.ply > record.given_plies());
        let winner =
            record.winner().or_else(|| crate::engine::adjudicate(&record.last_position()).map(|end| end.winner));
        let is_win = winner.map(|winner| winner == colour);
        player.results[colour.index()].add(is_win);
        if let Some(first) = chosen().next() {
            let key = (colour, Symmetry::canonical(record.game_until(first.ply).position()).0);
            let moves = plays[..first.ply].iter().map(|&(_, mv)| mv).collect();
            player
                .openings
                .entry(key)
                .or_insert(Opening { colour, moves, results: Results::default() })
                .results
                .add(is_win);
        }
        for reviewed in chosen() {
            player.mistakes += u32::from(reviewed.cost().mark == Mark::Mistake);
            player.blunders += u32::from(reviewed.cost().mark == Mark::Blunder);
            let position = &plays[reviewed.ply - 1].0;
            if !is_separated(position) {
                player.losses[phase(position)].add(reviewed);
            }
        }
        for reviewed in chosen().filter(|reviewed| reviewed.cost().is_noticeable()) {
            let place = player.worst_moves.partition_point(|(_, other)| other.cost() >= reviewed.cost());
            player.worst_moves.insert(place, (game.clone(), reviewed.clone()));
            player.worst_moves.truncate(EXAMPLES);
        }
    }
}

impl PlayerSummary {
    pub fn games(&self) -> u32 {
        self.results.iter().map(|results| results.games).sum()
    }

    pub fn commonest_openings(&self) -> Vec<&Opening> {
        let mut openings: Vec<&Opening> = self.openings.values().collect();
        openings.sort_by_key(|opening| (Reverse(opening.results.games), opening.colour.index(), &opening.moves));
        openings.truncate(EXAMPLES);
        openings
    }
}

impl Results {
    fn add(&mut self, is_win: Option<bool>) {
        self.games += 1;
        self.wins += u32::from(is_win == Some(true));
        self.losses += u32::from(is_win == Some(false));
    }
}

impl Losses {
    fn add(&mut self, reviewed: &MoveReview) {
        let cost = reviewed.cost();
        (self.moves, self.margin) = (self.moves + 1, self.margin + cost.margin);
        if let Some(chance) = cost.chance {
            (self.chances, self.chance) = (self.chances + 1, self.chance + chance);
        }
    }

    pub fn mean_chance(self) -> Option<f64> {
        (self.chances > 0).then(|| self.chance / f64::from(self.chances))
    }

    pub fn mean_margin(self) -> Option<f64> {
        (self.moves > 0).then(|| self.margin / f64::from(self.moves))
    }
}

fn phase(position: &Position) -> usize {
    let squares = position.area();
    let burnt = squares - position.board().unburnt().len() as usize;
    PHASES.iter().rposition(|&(_, percent)| 100 * burnt >= percent * squares).unwrap_or(0)
}
