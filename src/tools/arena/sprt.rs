//! Wald's sequential test of whether the first engine is stronger by one difference in Elo or by another.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::elo::{Pairs, score_of};

/// The log-likelihood ratio at which a hypothesis is accepted: ln 19, for errors of 5% each way.
pub const BOUND: f64 = 2.944_439;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sprt {
    pub low: f64,
    pub high: f64,
}

impl Sprt {
    /// How much better `high` explains the pairs than `low` does.
    ///
    /// It is the ratio for independent trials, of which a pair is worth as many as its dispersion says.
    pub fn log_likelihood_ratio(self, pairs: Pairs) -> f64 {
        if pairs.count() == 0.0 {
            return 0.0;
        }
        let (low, high, score) = (score_of(self.low), score_of(self.high), pairs.score());
        let each = score * (high / low).ln() + (1.0 - score) * ((1.0 - high) / (1.0 - low)).ln();
        each * pairs.count() / pairs.dispersion()
    }

    /// Whether `high` is accepted, once either is.
    pub fn decision(self, pairs: Pairs) -> Option<bool> {
        let ratio = self.log_likelihood_ratio(pairs);
        (ratio.abs() >= BOUND).then_some(ratio > 0.0)
    }
}

impl FromStr for Sprt {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Sprt, Self::Err> {
        let elo = |word: &str| word.trim().parse().ok().filter(|elo: &f64| elo.abs() <= 1000.0);
        match text.split_once(',').and_then(|(low, high)| elo(low).zip(elo(high))) {
            Some((low, high)) if low < high => Ok(Sprt { low, high }),
            _ => Err("give two differences in Elo within 1000 of zero, the lower first, as in 0,25"),
        }
    }
}

#[cfg(test)]
mod tests {
    use rand_pcg::Pcg64;

    use super::super::elo::simulate;
    use super::*;

    #[test]
    fn each_hypothesis_is_wrongly_rejected_about_5_times_in_100() {
        const MATCHES: usize = 2000;
        let random = &mut Pcg64::new(2, 2);
        for (low, high, decided) in [(0.0, 25.0, 0.0), (-10.0, 10.0, 0.6), (0.0, 100.0, 0.2)] {
            let sprt = Sprt { low, high };
            for (truth, right) in [(low, false), (high, true)] {
                let mut decision = || simulate(truth, decided, random).find_map(|pairs| sprt.decision(pairs));
                let errors = (0..MATCHES).filter(|_| decision() != Some(right)).count() as f64 / MATCHES as f64;
                println!("{sprt:?} at {truth} Elo, {decided} decided: {errors}");
                assert!((0.025..0.065).contains(&errors));
            }
        }
    }
}
