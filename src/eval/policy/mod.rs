//! The arrow policy, which guesses the best arrows of a step at a small part of the cost of evaluating them.
//!
//! A move's score is the sum of one entry from the table of each of its [`features`].

mod features;
mod survey;

use std::collections::BTreeMap;

use serde::Deserialize;

pub use self::features::{Entries, FEATURES, for_each_arrow};
pub use self::survey::Survey;

/// Where each feature's table begins, and last where they end.
const STARTS: [usize; FEATURES.len() + 1] = {
    let (mut starts, mut feature) = ([0; FEATURES.len() + 1], 0);
    while feature < FEATURES.len() {
        starts[feature + 1] = starts[feature] + FEATURES[feature].1;
        feature += 1;
    }
    starts
};

/// In a weights file it is the tables by name. One that is left out counts for nothing.
#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "BTreeMap<String, Vec<i16>>")]
pub struct Policy(Box<[i16; STARTS[FEATURES.len()]]>);

impl Policy {
    /// In hundredths of a move. Only the differences between the arrows of one step have a meaning.
    #[inline(always)]
    pub fn score(&self, entries: Entries) -> i32 {
        let mut score = 0;
        for feature in 0..FEATURES.len() {
            score += i32::from(self.0[STARTS[feature] + entries[feature]]);
        }
        score
    }
}

impl TryFrom<BTreeMap<String, Vec<i16>>> for Policy {
    type Error = String;

    fn try_from(tables: BTreeMap<String, Vec<i16>>) -> Result<Policy, String> {
        let mut policy = Policy(Box::new([0; _]));
        for (name, table) in tables {
            let feature = FEATURES.iter().position(|feature| feature.0 == name);
            let feature = feature.ok_or_else(|| format!("the policy has no feature {name:?}"))?;
            if table.len() != FEATURES[feature].1 {
                return Err(format!("the policy's {name} has {} entries, not {}", table.len(), FEATURES[feature].1));
            }
            policy.0[STARTS[feature]..STARTS[feature + 1]].copy_from_slice(&table);
        }
        Ok(policy)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::game::{Board, Move, Narrow, Position, SquareSet, Step, arbitrary};

    fn entries<S: SquareSet>(board: &Board<S>, survey: &mut Survey) -> Vec<(Move, Entries)> {
        let mut all = Vec::new();
        survey.take(board);
        for step in board.steps() {
            for_each_arrow(board, survey, Step::new(step.from, step.to), |mv, entries| all.push((mv, entries)));
        }
        all
    }

    /// Stored policies depend on these meanings.
    #[test]
    fn the_features_are_as_counted_by_hand() {
        // . . . . q      After a1-c1, the arrow flies east to d1, and could have gone on to e1. Black's amazon is next
        // Q . . . .      to d1, reaches 6 squares, has 3 empty neighbours, and 5 empty squares within two steps.
        let board = "4q/Q4 w".parse::<Position>().unwrap().board();
        let (all, mv) = (entries(&board, &mut Survey::default()), "a1-c1/d1".parse().unwrap());
        let shape = 0b0111_1000;
        let expected = [
            (6 * 6 + 1) * 4 + 1,
            (5 * 9 + 2) * 3 + 1,
            shape * 4,
            (shape * 8 + 4) * 2,
            4 * 10 * 3 * 2,
            (3 * 6 + 1) * 3 * 2 + 1,
            (2 * 4 + 1) * 3 * 2 + 1,
        ];
        assert_eq!(all.iter().find(|found| found.0 == mv).unwrap().1, expected);
    }

    #[test]
    fn tables_are_found_by_name_and_must_fit() {
        let policy = |name: &str, length| Policy::try_from(BTreeMap::from([(name.to_owned(), (0..length).collect())]));
        assert_eq!(policy("liberties", 600).unwrap().score([1, 2, 3, 4, 5, 6, 7]), 5);
        assert_eq!(policy("liberties", 9), Err("the policy's liberties has 9 entries, not 600".to_owned()));
        assert_eq!(policy("luck", 600), Err("the policy has no feature \"luck\"".to_owned()));
    }

    proptest! {
        #![proptest_config(arbitrary::seeded(100))]

        #[test]
        fn both_sets_give_the_same_entries(position in arbitrary::position(10)) {
            let (board, survey) = (position.board(), &mut Survey::default());
            prop_assert_eq!(entries(&board, survey), entries(&board.convert::<Narrow>(), survey));
        }
    }
}
