//! A difference in Elo and its interval, from pairs of games.
//!
//! The two games of a pair share an opening, so they are not independent: a lopsided opening gives each side one win.

use std::fmt;

/// The normal distribution's two-sided 95% point.
const Z: f64 = 1.959_964;

/// How many pairs the first engine won none, one and both games of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pairs(pub [u32; 3]);

impl Pairs {
    pub fn count(self) -> f64 {
        self.0.iter().sum::<u32>().into()
    }

    /// The share of the games that the first engine won.
    pub fn score(self) -> f64 {
        (f64::from(self.0[1]) / 2.0 + f64::from(self.0[2])) / self.count()
    }

    /// The variance of a pair's score, as a share of the most that its mean allows. Independent games give a half.
    ///
    /// Eight imagined pairs of such games are mixed in, so that a short run of equal results does not pass for certainty.
    pub fn dispersion(self) -> f64 {
        let most = self.count() * self.score() * (1.0 - self.score());
        (most - f64::from(self.0[1]) / 4.0 + 1.0) / (most + 2.0)
    }

    /// Wilson's interval, which unlike the usual one holds for few games and for one-sided scores.
    pub fn elo(self) -> Option<Elo> {
        let (score, spread) = (self.score(), Z * Z * self.dispersion() / self.count());
        let reach = (spread * (score * (1.0 - score) + spread / 4.0)).sqrt();
        let bound = |sign: f64| match score {
            _ if score == (1.0 + sign) / 2.0 => elo_of(score),
            _ => elo_of((score + spread / 2.0 + sign * reach) / (1.0 + spread)),
        };
        (self.count() > 0.0).then(|| Elo { estimate: elo_of(score), low: bound(-1.0), high: bound(1.0) })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Elo {
    pub estimate: f64,
    pub low: f64,
    pub high: f64,
}

impl fmt::Display for Elo {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Adding zero turns a rounded -0 into 0.
        let [estimate, low, high] = [self.estimate, self.low, self.high].map(|elo| elo.round() + 0.0);
        write!(formatter, "{estimate:+} ({low:+} to {high:+})")
    }
}

fn elo_of(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

pub fn score_of(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

/// Pairs between engines that are `elo` apart overall. In a share `decided` of the openings, one colour always wins.
#[cfg(test)]
pub fn simulate(elo: f64, decided: f64, random: &mut impl rand::Rng) -> impl Iterator<Item = Pairs> {
    use rand::RngExt;

    let (chance, mut pairs) = ((score_of(elo) - decided / 2.0) / (1.0 - decided), Pairs::default());
    std::iter::repeat_with(move || {
        let wins = if random.random_bool(decided) { 1 } else { (0..2).filter(|_| random.random_bool(chance)).count() };
        pairs.0[wins] += 1;
        pairs
    })
}

#[cfg(test)]
mod tests {
    use rand_pcg::Pcg64;

    use super::*;

    #[test]
    fn the_interval_covers_the_truth_about_95_times_in_100() {
        const MATCHES: usize = 4000;
        let random = &mut Pcg64::new(1, 1);
        for (elo, decided, pairs) in
            [(0.0, 0.0, 20), (30.0, 0.0, 200), (-100.0, 0.5, 50), (10.0, 0.8, 500), (400.0, 0.0, 50)]
        {
            let covers = |found: Elo| (found.low..=found.high).contains(&elo);
            let hits =
                (0..MATCHES).filter(|_| covers(simulate(elo, decided, random).nth(pairs - 1).unwrap().elo().unwrap()));
            let coverage = hits.count() as f64 / MATCHES as f64;
            println!("{elo} Elo, {decided} decided, {pairs} pairs: {coverage}");
            assert!((0.93..0.97).contains(&coverage));
        }
    }

    #[test]
    fn a_clean_sweep_has_a_lower_bound() {
        assert_eq!(Pairs([0, 0, 10]).elo().unwrap().to_string(), "+inf (+287 to +inf)");
        assert_eq!(Pairs::default().elo(), None);
    }
}
