//! The solver and each of its bounds against plain brute force.

use std::sync::Arc;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::brute_force::{BruteForce, random_position};
use super::goal::{Goal, Turn};
use super::margin::MarginSearch;
use super::proof::Prover;
use super::static_bounds::StaticBounds;
use super::territory::Territory;
use super::*;
use crate::game::{Board, Colour, Content, Move, Narrow, Position, Square, SquareSet};
use crate::sys::{Claims, HashTable, SharedCounter, Simd};

fn table() -> SolverTable {
    SolverTable::new(Arc::new(HashTable::new(1 << 20).unwrap()))
}

fn counter(nodes: Option<u64>) -> Arc<SharedCounter> {
    Arc::new(SharedCounter::untimed(nodes))
}

fn solver(position: &Position, purpose: Purpose, table: &SolverTable, nodes: Option<u64>) -> Solver {
    let solver = Solver::new(position, purpose, &[], table.clone(), counter(nodes));
    solver.work(Simd::active(), 0);
    solver
}

/// With no budget for an exact margin, which would spare the proof most of these positions.
fn proof_alone() -> Purpose {
    let exact = counter(None);
    exact.stop();
    Purpose::Play(PlayCounters { exact, proof: counter(None), margin: counter(None), choice: counter(None) })
}

fn replay(position: &Position, colour: Colour, moves: &[Move]) -> u32 {
    moves.iter().fold(*position, |position, &mv| position.with_turn(colour).play(mv).unwrap());
    moves.len() as u32
}

fn check_solution(position: &Position, table: &SolverTable, truth: &mut BruteForce) {
    let (board, turn) = (position.narrow_board().unwrap(), position.turn());
    let solver = solver(position, proof_alone(), table, None);
    let solution = solver.solution();
    let wins = truth.wins(board, 0);
    assert_eq!(solution.winner, Some(if wins { turn } else { !turn }), "{position}");
    assert_eq!(solution.best.is_some(), wins, "{position}");
    let (counter, claims) = (counter(None), Claims::new());
    let best_first = Prover::new(StaticBounds::new(Simd::active(), table, &counter), &claims).wins_best_first(board);
    assert_eq!(best_first.map(|mv| truth.wins(board.play(mv), 0)), wins.then_some(false), "{position}");
    if let Some(best) = solution.best {
        // The margin is the widest there is, and the best move keeps it.
        let margin = solution.margin as i32;
        for mv in solver.solution_and_advice().1.moves.into_iter().chain([best]) {
            assert!(board.is_legal(mv) && !truth.wins(board.play(mv), margin - 1), "{position}");
        }
        assert!(!truth.wins(board, -margin), "{position}");
    }
    for (colour, board) in [(turn, board), (!turn, board.pass())].into_iter().filter(|_| solution.separated) {
        let run = truth.run(board, Narrow::EMPTY);
        assert_eq!(solution.moves_left(colour), Bounds { low: run, high: run }, "{position}");
        assert_eq!(replay(position, colour, &solution.filling(colour)), run, "{position}");
    }
}

/// It says whether the margin was found.
fn check_margin(position: &Position, table: &SolverTable, truth: &mut BruteForce) -> bool {
    let (board, counter) = (position.narrow_board().unwrap(), counter(None));
    let mut search = MarginSearch::new(StaticBounds::new(Simd::active(), table, &counter));
    assert!(!search.is_hopeless(&board) || !truth.wins(board, 0), "{position}");
    let Some((margin, mv)) = search.exact(&board).unwrap() else { return false };
    assert_eq!([truth.margin(board), 1 - truth.margin(board.play(mv))], [margin; 2], "{position}");
    assert_eq!(truth.wins(board, 0), margin > 0, "{position}");
    true
}

fn check_bounds(position: &Position, lead: i32, table: &SolverTable, truth: &mut BruteForce) {
    let (board, counter) = (position.narrow_board().unwrap(), counter(None));
    let mut bounds = StaticBounds::new(Simd::active(), table, &counter);
    let goal = Goal::new(board, lead);
    assert!(!bounds.is_won_exactly(&goal, Turn::Prover) || truth.wins(board, lead), "{position} {lead}");
    assert!(!bounds.is_won_exactly(&goal, Turn::Defender) || !truth.wins(board.pass(), -lead), "{position} {lead}");
    for territory in [goal.partition().ours, Territory::new(board.empty, board.own)] {
        let run = truth
            .run(Board { empty: territory.empty, own: territory.amazons, enemy: Narrow::EMPTY }, territory.blockers);
        assert!((territory.greedy_walk(u32::MAX, |_| {}).len()..=territory.upper_bound()).contains(&run), "{position}");
        for Bounds { low, high } in
            [bounds.filler.first_attempt(&territory).bounds(), bounds.filler.bounds(&territory, 0)]
        {
            assert!((low..=high).contains(&run), "{position}");
        }
    }
}

fn check_random_positions(count: u32, most_empty: usize, seed: u64) {
    let (mut rng, table, mut margins) = (Pcg64::seed_from_u64(seed), table(), 0);
    for _ in 0..count {
        let (position, mut truth) = (random_position(&mut rng, most_empty), BruteForce::default());
        check_bounds(&position, rng.random_range(-3..=3), &table, &mut truth);
        check_solution(&position, &table, &mut truth);
        margins += u32::from(!is_separated(&position) && check_margin(&position, &table, &mut truth));
    }
    assert!(margins > count / 20, "only {margins} margins were found");
}

#[test]
fn the_solver_and_its_bounds_agree_with_brute_force() {
    check_random_positions(5000, 7, 1);
    check_random_positions(300, 11, 2);
}

#[test]
#[ignore = "takes half an hour: cargo test --release --lib a_million -- --ignored"]
fn a_million_positions_agree_with_brute_force() {
    check_random_positions(980_000, 7, 3);
    check_random_positions(20_000, 11, 4);
}

#[test]
fn both_sets_prove_the_same_winner() {
    let mut rng = Pcg64::seed_from_u64(5);
    for _ in 0..300 {
        let small = random_position(&mut rng, 10);
        let content = |square: Square| {
            let inner = Square::new(square.file().wrapping_sub(18), square.rank().wrapping_sub(19));
            inner.and_then(|inner| small.content(inner)).unwrap_or(Content::Burnt)
        };
        let large = Position::from_fn(25, 25, small.turn(), content);
        let winner = |position| solver(position, Purpose::Winner, &table(), None).solution().winner.unwrap();
        assert_eq!(winner(&small), winner(&large), "{small}");
    }
}

fn result(fen: &str) -> Option<String> {
    adjudicate(&fen.parse().unwrap()).map(|outcome| outcome.to_string())
}

#[test]
fn a_corridor_entered_in_the_middle_loses_one_end() {
    assert_eq!(result("*Q*/1*1 b").as_deref(), Some("W+1"));
}

#[test]
fn with_equal_counts_the_side_to_move_loses() {
    assert_eq!(result("Q2*2q w").as_deref(), Some("B+0"));
    assert_eq!(result("Q2*2q b").as_deref(), Some("W+0"));
}

#[test]
fn a_stuck_side_loses_by_what_the_other_has_with_it_as_a_wall() {
    assert_eq!(result("Qq3 w").as_deref(), Some("B+3"));
    assert_eq!(result("Qq3 b"), None);
}

#[test]
fn a_side_may_be_forced_to_give_up_its_blocker() {
    // Mueller and Tegos (2002), figure 18: whoever moves must open the way or waste a square.
    for (fen, winner) in [("*1*/Q*q/1*1/*1* w", Colour::Black), ("*1*/Q*q/1*1/*1* b", Colour::White)] {
        assert_eq!(solver(&fen.parse().unwrap(), Purpose::Winner, &table(), None).solution().winner, Some(winner));
    }
}

#[test]
fn a_raider_is_not_counted_at_home_as_well() {
    // White's b2 can take a3, or follow c2 to help fill the right side, but not both.
    check_bounds(&"1***1/qQQ1*/Q***1 w".parse().unwrap(), -3, &table(), &mut BruteForce::default());
}

#[test]
fn the_second_player_wins_4x4() {
    let solution = solver(&Position::start(4, 4).unwrap(), Purpose::Winner, &table(), None).solution();
    assert_eq!(solution.winner, Some(Colour::Black));
}

/// Two halves of the largest board, with nearly half of their squares burnt at random.
fn ragged_territories(seed: u64) -> Position {
    let mut rng = Pcg64::seed_from_u64(seed);
    let burnt: Vec<bool> = (0..Square::CODES).map(|_| rng.random_range(0..100) < 45).collect();
    Position::from_fn(25, 25, Colour::White, |square| match (square.file(), square.rank()) {
        (6 | 18, 6) => Content::Amazon(Colour::White),
        (6 | 18, 18) => Content::Amazon(Colour::Black),
        (_, rank) if rank == 12 || burnt[square.code()] => Content::Burnt,
        _ => Content::Empty,
    })
}

#[test]
fn a_spent_budget_leaves_bounds_that_are_apart_and_a_run_that_replays() {
    let position = ragged_territories(1);
    let solution = solver(&position, Purpose::Winner, &table(), Some(100_000)).solution();
    let moves = solution.moves_left(Colour::White);
    assert!(moves.low < moves.high && solution.nodes < 200_000, "{moves}, {} nodes", solution.nodes);
    assert_eq!(replay(&position, Colour::White, &solution.filling(Colour::White)), moves.low);
}

#[test]
fn a_plan_is_never_given_up_for_a_worse_one() {
    let position = ragged_territories(2);
    let plan = solver(&position, Purpose::Winner, &table(), Some(3_000_000)).solution().filling(Colour::White);
    let next = position.play(plan[0]).unwrap();
    let low = |plan: &[Move]| {
        let solver = Solver::new(&next, Purpose::Winner, plan, table(), counter(Some(1)));
        solver.work(Simd::active(), 0);
        solver.solution().moves_left(Colour::White).low as usize
    };
    assert!(low(&[]) < plan.len() - 1);
    assert!(low(&plan) >= plan.len() - 1);
}
