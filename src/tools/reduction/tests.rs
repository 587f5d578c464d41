//! Whole positions, from seeded random formulas.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::geometry::Point;
use super::grid::BLACK;
use super::schematic::Role;
use super::*;
use crate::game::{Colour, Content};

type Clauses = Vec<Vec<i32>>;

/// With unused variables, repeated literals and, now and then, an empty clause or no clause.
fn random_clauses(random: &mut Pcg64, problem: Problem, max_variables: i32, max_clauses: usize) -> Clauses {
    let (variables, clauses) = (random.random_range(1..=max_variables), random.random_range(0..=max_clauses));
    let mut clause = || {
        let length = if random.random_ratio(1, 50) { 0 } else { random.random_range(1..=4) };
        let mut literal =
            || random.random_range(1..=variables) * if problem == Problem::Sat && random.random() { -1 } else { 1 };
        (0..length).map(|_| literal()).collect()
    };
    (0..clauses).map(|_| clause()).collect()
}

fn holds(clauses: &Clauses, true_variables: &[i32]) -> bool {
    clauses.iter().all(|clause| clause.iter().any(|&literal| true_variables.contains(&literal.abs()) == (literal > 0)))
}

fn is_satisfiable(clauses: &Clauses, variables: i32) -> bool {
    (0..1 << variables)
        .any(|row| holds(clauses, &Vec::from_iter((1..=variables).filter(|bit| row >> (bit - 1) & 1 == 1))))
}

/// Plain minimax, over the unused variables too. `chosen` alternates between the players.
fn first_player_wins(clauses: &Clauses, variables: i32, chosen: &[i32]) -> bool {
    let free = (1..=variables).filter(|variable| !chosen.contains(variable));
    let mut outcomes = free.map(|variable| first_player_wins(clauses, variables, &[chosen, &[variable]].concat()));
    match chosen.len() {
        all if all == variables as usize => holds(clauses, &Vec::from_iter(chosen.iter().copied().step_by(2))),
        count if count % 2 == 0 => outcomes.any(|wins| wins),
        _ => outcomes.all(|wins| wins),
    }
}

fn has_crossover(reduction: &Reduction) -> bool {
    reduction.parts.iter().any(|part| matches!(part.role, Role::Crossover(_)))
}

/// Runs `check` on 200 formulas, which must include many of each answer that need crossovers.
fn for_small_formulas(problem: Problem, variables: i32, check: impl Fn(&Clauses, &Reduction) -> bool) {
    let (mut random, mut crossing) = (Pcg64::seed_from_u64(8), [0, 0]);
    for _ in 0..200 {
        let clauses = random_clauses(&mut random, problem, variables, 8);
        let reduction = compile(Formula::new(&clauses), problem).unwrap();
        crossing[usize::from(check(&clauses, &reduction))] += u32::from(has_crossover(&reduction));
    }
    assert!(crossing.iter().all(|&count| count >= 20), "{crossing:?}");
}

#[test]
fn gadgets_touch_only_at_their_ports() {
    let mut random = Pcg64::seed_from_u64(1);
    for problem in [Problem::Game, Problem::Sat].into_iter().cycle().take(1000) {
        let clauses = random_clauses(&mut random, problem, 7, 8);
        // Compiling ends with the layout check.
        assert_eq!(compile(Formula::new(&clauses), problem).err().map(|error| error.to_string()), None, "{clauses:?}");
    }
}

#[test]
fn the_wiring_has_the_truth_table_of_the_formula() {
    let mut random = Pcg64::seed_from_u64(3);
    for problem in [Problem::Game, Problem::Sat].into_iter().cycle().take(400) {
        let clauses = random_clauses(&mut random, problem, 6, 8);
        let Reduction { formula, parts, .. } = compile(Formula::new(&clauses), problem).unwrap();
        for row in 0..1 << formula.numbers.len() {
            let true_variables = formula.numbers.iter().zip(0..).filter(|&(_, bit)| row >> bit & 1 == 1);
            let expected = holds(&clauses, &Vec::from_iter(true_variables.map(|(&number, _)| number as i32)));
            assert_eq!(witness::opens_victory(&parts, &witness::signals(&parts, row)), expected, "{clauses:?} {row:b}");
        }
    }
}

#[test]
fn a_run_reaches_the_target_when_the_truth_table_has_a_true_row() {
    for_small_formulas(Problem::Sat, 4, |clauses, reduction| {
        let (witness, mut grid) = (witness(reduction).unwrap(), reduction.grid.clone());
        assert!(grid.unburnt().all(|(_, content)| content != BLACK));
        assert!(grid.play(Colour::White, &witness.line), "{clauses:?}");
        assert_eq!(witness.is_true, is_satisfiable(clauses, 4), "{clauses:?}");
        assert_eq!(Some(witness.line.len()) >= reduction.target(), witness.is_true, "{clauses:?}");
        assert!(witness.is_true || !grid.can_move(Colour::White));
        witness.is_true
    });
}

#[test]
fn a_whole_game_is_won_by_the_winner_of_the_minimax() {
    for_small_formulas(Problem::Game, 6, |clauses, reduction| {
        let (witness, mut grid, mut turn) = (witness(reduction).unwrap(), reduction.grid.clone(), Colour::White);
        for &mv in &witness.line {
            assert!(grid.play(turn, &[mv]), "{clauses:?}");
            turn = !turn;
        }
        let white_wins = first_player_wins(clauses, 6, &[]);
        assert!(!grid.can_move(turn), "{clauses:?}");
        assert_eq!([turn == Colour::Black, witness.is_true], [white_wins; 2], "{clauses:?}");

        // The game opens with a move in each variable, and no choice throws the win away.
        let number_at =
            |square: Point| match reduction.parts.iter().find(|part| part.squares().any(|(at, _)| at == square)) {
                Some(&layout::Part { role: Role::Variable(variable), .. }) => {
                    reduction.formula.numbers[variable as usize] as i32
                }
                part => panic!("{part:?} is not a variable"),
            };
        let chosen: Vec<i32> =
            witness.line[..reduction.formula.numbers.len()].iter().map(|mv| number_at(mv.from)).collect();
        assert!(
            (0..=chosen.len()).all(|count| first_player_wins(clauses, 6, &chosen[..count]) == white_wins),
            "{clauses:?}"
        );
        white_wins
    });
}

#[test]
fn the_rooms_outweigh_every_empty_square_of_the_board() {
    let mut random = Pcg64::seed_from_u64(2);
    for problem in [Problem::Game, Problem::Sat].into_iter().cycle().take(100) {
        let reduction = compile(Formula::new(&random_clauses(&mut random, problem, 4, 4)), problem).unwrap();
        let count = |wanted| reduction.grid.unburnt().filter(|&(_, content)| content == wanted).count();
        let blacks_room = reduction.rooms.fill_black().len();
        let most_with_one_room = count(Content::Empty) - blacks_room - reduction.rooms.left.area();
        let least_with_both = reduction.rooms.fill_both().len();
        let (too_few, enough) = match reduction.target() {
            Some(target) => (target - 1, target),
            // White must make one move more than Black, who may also get two in each variable.
            None => (blacks_room, blacks_room + 2 * reduction.formula.numbers.len() + 1),
        };
        assert!(most_with_one_room <= too_few && least_with_both >= enough, "{:?}", reduction.formula);
    }
}
