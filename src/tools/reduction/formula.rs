//! A formula in conjunctive normal form, and the two questions that can be asked of it.

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Problem {
    /// White wins exactly when the first player wins the formula game. No literal may be negated
    Game,
    /// White can make `target` moves exactly when the formula is satisfiable
    Sat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Literal {
    /// An index into [`Formula::numbers`].
    pub variable: u32,
    pub is_negated: bool,
}

/// A bit for each variable that is true. Only formulas that are small enough for a witness are ever assigned.
pub type Assignment = u32;

impl Literal {
    pub fn holds(self, assignment: Assignment) -> bool {
        (assignment >> self.variable & 1 == 1) != self.is_negated
    }
}

#[derive(Clone, Debug, PartialEq, Eq, derive_more::Display)]
#[display("{} variables in use and {} clauses", numbers.len(), clauses.len())]
pub struct Formula {
    /// The file's number for each variable that occurs, in order. The others change neither answer.
    pub numbers: Vec<u32>,
    /// Each is sorted, and has no literal twice.
    pub clauses: Vec<Vec<Literal>>,
}

impl Formula {
    /// From literals as DIMACS numbers them.
    pub fn new(clauses: &[Vec<i32>]) -> Formula {
        let numbers = sorted_set(clauses.iter().flatten().map(|literal| literal.unsigned_abs()));
        let literal = |&literal: &i32| Literal {
            variable: numbers.partition_point(|&number| number < literal.unsigned_abs()) as u32,
            is_negated: literal < 0,
        };
        let clauses = clauses.iter().map(|clause| sorted_set(clause.iter().map(literal))).collect();
        Formula { numbers, clauses }
    }

    /// The board's area grows as this does.
    pub fn size(&self) -> usize {
        self.numbers.len().max(1).saturating_mul(self.clauses.len())
    }

    pub fn holds(&self, assignment: Assignment) -> bool {
        self.clauses.iter().all(|clause| clause.iter().any(|literal| literal.holds(assignment)))
    }
}

fn sorted_set<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    items.collect::<std::collections::BTreeSet<T>>().into_iter().collect()
}
