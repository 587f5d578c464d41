//! An engine's place on the ladder of levels, from its games against some of them.
//!
//! Every rating on a grid is weighed by how likely it makes the results. The next opponent is the level nearest to the
//! middle of that weight, since an even game says the most.

use std::fmt;

use super::elo::{Elo, score_of};
use crate::engine::Level;

/// Level N is rated N times this.
const ELO_PER_LEVEL: f64 = 150.0;

/// The grid goes so far beyond both ends of the ladder.
const OVERHANG: f64 = 4.0 * ELO_PER_LEVEL;
const GRID_STEP: f64 = 5.0;

/// Even the weakest side wins so often, as when its opponent crashes. One freak result then cannot outweigh the rest.
const UPSETS: f64 = 0.005;

#[derive(Clone, Copy, Default)]
pub struct Score {
    pub wins: u32,
    pub losses: u32,
}

#[derive(Default)]
pub struct Rating {
    /// Against each level, from 1.
    scores: [Score; Level::HIGHEST_NUMBER as usize],
    /// The games that it lost by a fault, such as a crash. They count like other losses.
    pub forfeits: u32,
}

impl Rating {
    pub fn add(&mut self, level: u32, is_win: bool) {
        let score = &mut self.scores[level as usize - 1];
        *(if is_win { &mut score.wins } else { &mut score.losses }) += 1;
    }

    /// The levels that have been played, with the score against each.
    pub fn scores(&self) -> impl Iterator<Item = (u32, Score)> {
        (1..).zip(self.scores).filter(|(_, score)| score.wins + score.losses > 0)
    }

    pub fn games(&self) -> u32 {
        self.scores().map(|(_, score)| score.wins + score.losses).sum()
    }

    /// The median, and the interval that holds 95% of the weight.
    pub fn elo(&self) -> Elo {
        let (least, most) = (elo_of(1) - OVERHANG, elo_of(Level::HIGHEST_NUMBER) + OVERHANG);
        let grid: Vec<f64> =
            (0..).map(|step| least + f64::from(step) * GRID_STEP).take_while(|&elo| elo <= most).collect();
        let logs: Vec<f64> = grid.iter().map(|&elo| self.log_likelihood(elo)).collect();
        let peak = logs.iter().copied().fold(f64::MIN, f64::max);
        let add = |sum: &mut f64, log: &f64| {
            *sum += (log - peak).exp();
            Some(*sum)
        };
        let sums: Vec<f64> = logs.iter().scan(0.0, add).collect();
        let quantile = |share: f64| grid[sums.partition_point(|&sum| sum < share * sums[sums.len() - 1])];
        Elo { estimate: quantile(0.5), low: quantile(0.025), high: quantile(0.975) }
    }

    /// The nearest level.
    pub fn level(&self) -> u32 {
        ((self.elo().estimate / ELO_PER_LEVEL).round() as u32).clamp(1, Level::HIGHEST_NUMBER)
    }

    /// Whether the interval reaches no further than `precision` on average, or lies beyond an end of the ladder.
    pub fn is_settled(&self, precision: f64) -> bool {
        let elo = self.elo();
        elo.high - elo.low <= 2.0 * precision || elo.high < elo_of(1) || elo.low > elo_of(Level::HIGHEST_NUMBER)
    }

    /// Where the grid has cut the weight off, the ladder cannot say how far the rating goes.
    pub fn interval(&self) -> [Option<f64>; 2] {
        let (Elo { estimate, low, high }, top) = (self.elo(), elo_of(Level::HIGHEST_NUMBER));
        [(estimate > elo_of(1) - OVERHANG / 2.0).then_some(low), (estimate < top + OVERHANG / 2.0).then_some(high)]
    }

    fn log_likelihood(&self, elo: f64) -> f64 {
        let of_score = |(level, Score { wins, losses })| {
            let chance = UPSETS + (1.0 - 2.0 * UPSETS) * score_of(elo - elo_of(level));
            f64::from(wins) * chance.ln() + f64::from(losses) * (1.0 - chance).ln()
        };
        self.scores().map(of_score).sum()
    }
}

fn elo_of(level: u32) -> f64 {
    f64::from(level) * ELO_PER_LEVEL
}

impl fmt::Display for Rating {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (level, Elo { estimate, low, high }) = (self.level(), self.elo());
        match self.interval() {
            [None, _] => write!(formatter, "Level {level} or below, Elo {high} or less"),
            [_, None] => write!(formatter, "Level {level} or above, Elo {low} or more"),
            _ => write!(formatter, "Level {level}, Elo {estimate} ({low} to {high})"),
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;
    use rand_pcg::Pcg64;

    use super::*;

    fn rate(elo: f64, random: &mut Pcg64) -> Rating {
        let mut rating = Rating::default();
        while !rating.is_settled(150.0) {
            let level = rating.level();
            (0..2).for_each(|_| rating.add(level, random.random_bool(score_of(elo - elo_of(level)))));
        }
        rating
    }

    #[test]
    fn a_simulated_engine_is_placed_within_one_level_in_few_games() {
        let random = &mut Pcg64::new(1, 1);
        let ratings: Vec<(u32, Rating)> =
            (2..20).cycle().take(360).map(|level| (level, rate(elo_of(level), random))).collect();
        let share = |is_right: fn(u32, &Rating) -> bool| {
            ratings.iter().filter(|(level, it)| is_right(*level, it)).count() as f64 / 360.0
        };
        assert!(share(|level, rating| rating.level().abs_diff(level) <= 1) > 0.97);
        assert!(share(|level, rating| (rating.elo().low..=rating.elo().high).contains(&elo_of(level))) > 0.9);
        assert!(share(|_, rating| rating.games() <= 40) > 0.95);
    }

    #[test]
    fn an_engine_beyond_the_ladder_gets_only_one_bound() {
        let random = &mut Pcg64::new(1, 1);
        let [weak, strong] = [-5000.0, 9000.0].map(|elo| rate(elo, random));
        assert!(weak.to_string().starts_with("Level 1 or below") && weak.games() <= 16, "{weak}");
        assert!(strong.to_string().starts_with("Level 20 or above") && strong.games() <= 16, "{strong}");
    }
}
