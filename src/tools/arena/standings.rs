//! What the results so far add up to.

use std::collections::{BTreeMap, HashMap};
use std::fmt;

use super::elo::Pairs;
use super::plan::Plan;
use super::result::{FinishedGame, Reason};
use super::sprt;

pub struct Standings {
    plan: Plan,
    /// By winner, then loser.
    wins: Vec<Vec<u32>>,
    /// Those of the wins that a fault gave.
    forfeits: Vec<Vec<u32>>,
    /// By engine, then opponent.
    pairs: Vec<Vec<Pairs>>,
    /// The winner of each pair's one finished game.
    unpaired: HashMap<u32, usize>,
    /// The losses of each engine, by reason.
    losses: BTreeMap<Reason, Vec<u32>>,
    /// The test's decision, and the pairs that gave it. Games that were running then do not reopen it.
    decision: Option<(bool, Pairs)>,
}

impl Standings {
    pub fn new<'a>(plan: &Plan, results: impl IntoIterator<Item = &'a FinishedGame>) -> Standings {
        let (count, (unpaired, losses)) = (plan.names.len(), Default::default());
        let (wins, pairs) = (vec![vec![0; count]; count], vec![vec![Pairs::default(); count]; count]);
        let mut standings =
            Standings { plan: plan.clone(), forfeits: wins.clone(), wins, pairs, unpaired, losses, decision: None };
        results.into_iter().for_each(|result| standings.add(result));
        standings
    }

    pub fn add(&mut self, result: &FinishedGame) {
        let scheduled = self.plan.settings.scheduled_game(result.game);
        let [winner, loser] = [result.winner, !result.winner].map(|colour| scheduled.engines[colour.index()]);
        self.wins[winner][loser] += 1;
        self.forfeits[winner][loser] += u32::from(result.reason.is_fault());
        self.losses.entry(result.reason).or_insert_with(|| vec![0; self.wins.len()])[loser] += 1;
        let Some(earlier) = self.unpaired.remove(&scheduled.pair) else {
            self.unpaired.insert(scheduled.pair, winner);
            return;
        };
        let wins = 1 + usize::from(earlier == winner);
        self.pairs[winner][loser].0[wins] += 1;
        self.pairs[loser][winner].0[2 - wins] += 1;
        // A shard sees too little to stop the test: that is left to the merge.
        let sprt = self.plan.settings.sprt.filter(|_| self.plan.shard == crate::sys::store::Shard::WHOLE);
        self.decision = self.decision.or_else(|| Some((sprt?.decision(self.pairs[0][1])?, self.pairs[0][1])));
    }

    pub fn games(&self) -> u32 {
        self.wins.iter().flatten().sum()
    }

    pub fn is_decided(&self) -> bool {
        self.decision.is_some()
    }

    /// One line for a progress bar.
    pub fn headline(&self) -> String {
        if let Some(broken) = self.broken_engines().next() {
            return broken;
        }
        if self.wins.len() > 2 {
            let scores = self
                .plan
                .names
                .iter()
                .zip(&self.wins)
                .map(|(name, wins)| format!("{name} {}", wins.iter().sum::<u32>()));
            return scores.collect::<Vec<_>>().join(", ");
        }
        let test = self.plan.settings.sprt.filter(|_| !self.is_void([0, 1]));
        let ratio = test.map(|sprt| sprt.log_likelihood_ratio(self.pairs[0][1]));
        self.pairing([0, 1]) + &ratio.map(|ratio| format!(", LLR {ratio:+.2}")).unwrap_or_default()
    }

    fn pairing(&self, [first, second]: [usize; 2]) -> String {
        let remark = match self.is_void([first, second]) {
            true => Some(", all by forfeit, so no Elo".to_owned()),
            false => self.pairs[first][second].elo().map(|elo| format!(", Elo {elo}")),
        };
        format!("{}-{}{}", self.wins[first][second], self.wins[second][first], remark.unwrap_or_default())
    }

    /// Whether a fault ended every game between two engines. Their score then says nothing about strength.
    fn is_void(&self, [first, second]: [usize; 2]) -> bool {
        let [wins, forfeits] = [&self.wins, &self.forfeits].map(|games| games[first][second] + games[second][first]);
        wins > 0 && forfeits == wins
    }

    /// A sentence for each engine that has lost all of its games by faults.
    fn broken_engines(&self) -> impl Iterator<Item = String> {
        self.plan.names.iter().enumerate().filter_map(|(engine, name)| {
            let losses = self.losses.iter().filter(|(_, counts)| counts[engine] > 0);
            let reasons: Option<Vec<_>> = losses
                .map(|(reason, counts)| reason.is_fault().then(|| format!("{reason} {}", counts[engine])))
                .collect();
            let reasons =
                reasons.filter(|reasons| !reasons.is_empty() && self.wins[engine].iter().all(|&wins| wins == 0))?;
            Some(format!("{name} forfeited every game: {}", reasons.join(", ")))
        })
    }

    /// Best first. Each engine's Elo is against all the opponents that it really played.
    pub fn crosstable(&self) -> Vec<Vec<String>> {
        let engines = 0..self.wins.len();
        let won = |engine: usize| self.wins[engine].iter().sum::<u32>();
        let played = |engine: usize| won(engine) + self.wins.iter().map(|wins| wins[engine]).sum::<u32>();
        let share = |engine: usize| f64::from(won(engine)) / f64::from(played(engine).max(1));
        let mut order: Vec<usize> = engines.collect();
        order.sort_by(|&a, &b| share(b).total_cmp(&share(a)));

        let heading = ["", "Engine", "Games", "Wins", "Score", "Elo (95%)"].map(String::from);
        let mut rows = vec![heading.into_iter().chain((1..=order.len()).map(|place| place.to_string())).collect()];
        for (&engine, place) in order.iter().zip(1..) {
            let opponents = order.iter().filter(|&&other| !self.is_void([engine, other]));
            let pairs =
                Pairs([0, 1, 2].map(|wins| opponents.clone().map(|&other| self.pairs[engine][other].0[wins]).sum()));
            let mut row = vec![format!("{place}"), self.plan.names[engine].clone()];
            row.extend([played(engine), won(engine)].map(|count| count.to_string()));
            row.push(format!("{:.1}%", 100.0 * share(engine)));
            row.push(pairs.elo().map(|elo| elo.to_string()).unwrap_or_default());
            row.extend(order.iter().map(|&other| match (self.wins[engine][other], self.wins[other][engine]) {
                (0, 0) => ".".to_owned(),
                (wins, losses) => format!("{wins}-{losses}"),
            }));
            rows.push(row);
        }
        rows
    }

    /// One line about the SPRT, if there is one.
    pub fn test(&self) -> Option<String> {
        let test @ sprt::Sprt { low, high } = self.plan.settings.sprt?;
        let (outcome, pairs) = match self.decision {
            _ if self.is_void([0, 1]) => {
                return Some(format!("SPRT {low},{high}: void, since every game was forfeited"));
            }
            Some((true, pairs)) => ("H1 accepted", pairs),
            Some((false, pairs)) => ("H0 accepted", pairs),
            None => ("undecided", self.pairs[0][1]),
        };
        let (ratio, games, bound) = (test.log_likelihood_ratio(pairs), 2.0 * pairs.count(), sprt::BOUND);
        Some(format!("SPRT {low},{high}: {outcome} after {games} games, LLR {ratio:+.2} of ±{bound:.2}"))
    }
}

impl fmt::Display for Standings {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = &self.plan.names;
        self.broken_engines().try_for_each(|broken| writeln!(formatter, "{broken}\n"))?;
        write_table(formatter, &self.crosstable())?;
        let mut losses = vec![["", "Losses by"].map(String::from).into_iter().chain(names.clone()).collect()];
        losses.extend(self.losses.iter().map(|(reason, counts)| {
            [String::new(), reason.to_string()].into_iter().chain(counts.iter().map(u32::to_string)).collect::<Vec<_>>()
        }));
        write_table(formatter, &losses)?;
        for pairing @ [first, second] in self.plan.settings.pairings() {
            let ([lost, split, won], score) = (self.pairs[first][second].0, self.pairing(pairing));
            let (first, second) = (&names[first], &names[second]);
            writeln!(formatter, "{first} against {second}: {score}; pairs {won} won, {split} split, {lost} lost")?;
        }
        self.test().map_or(Ok(()), |test| writeln!(formatter, "{test}"))
    }
}

/// The second column holds names, and the others numbers.
fn write_table(formatter: &mut fmt::Formatter<'_>, rows: &[Vec<String>]) -> fmt::Result {
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0).max(1);
    for row in rows {
        let cells = row.iter().enumerate().map(|(column, cell)| match column {
            1 => format!("{cell:<0$}", width(column)),
            _ => format!("{cell:>0$}", width(column)),
        });
        writeln!(formatter, "{}", cells.collect::<Vec<_>>().join("  "))?;
    }
    writeln!(formatter)
}
