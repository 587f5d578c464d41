//! The answers for a small formula, by search.

use std::collections::HashMap;

use super::formula::{Assignment, Formula};

pub fn satisfying_assignment(formula: &Formula) -> Option<Assignment> {
    (0..1 << formula.numbers.len()).find(|&assignment| formula.holds(assignment))
}

/// The variables in the order of a perfect formula game. The first player makes its choices true, and wins if the
/// formula ends true. No literal may be negated.
pub fn perfect_game(formula: &Formula) -> Vec<u32> {
    let clauses =
        formula.clauses.iter().map(|clause| clause.iter().map(|literal| 1 << literal.variable).sum()).collect();
    let mut game = FormulaGame { variables: formula.numbers.len() as u32, clauses, known: HashMap::new() };
    let mut chosen = Chosen::default();
    std::iter::from_fn(|| {
        let variable = game.winning_choice(chosen).or_else(|| game.free(chosen).next())?;
        chosen = chosen.and(variable);
        Some(variable)
    })
    .collect()
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Chosen {
    by_first: Assignment,
    by_second: Assignment,
}

impl Chosen {
    fn is_first_to_move(self) -> bool {
        self.by_first.count_ones() == self.by_second.count_ones()
    }

    fn and(mut self, variable: u32) -> Chosen {
        *if self.is_first_to_move() { &mut self.by_first } else { &mut self.by_second } |= 1 << variable;
        self
    }
}

struct FormulaGame {
    variables: u32,
    clauses: Vec<Assignment>,
    known: HashMap<Chosen, bool>,
}

impl FormulaGame {
    fn free(&self, chosen: Chosen) -> impl Iterator<Item = u32> + use<> {
        (0..self.variables).filter(move |variable| (chosen.by_first | chosen.by_second) >> variable & 1 == 0)
    }

    fn winning_choice(&mut self, chosen: Chosen) -> Option<u32> {
        self.free(chosen).find(|&variable| self.first_wins(chosen.and(variable)) == chosen.is_first_to_move())
    }

    fn first_wins(&mut self, chosen: Chosen) -> bool {
        if let Some(&known) = self.known.get(&chosen) {
            return known;
        }
        if self.clauses.iter().any(|clause| clause & !chosen.by_second == 0) {
            return false;
        }
        let wins = self.clauses.iter().all(|clause| clause & chosen.by_first != 0)
            || self.winning_choice(chosen).is_some() == chosen.is_first_to_move();
        self.known.insert(chosen, wins);
        wins
    }
}
