use std::collections::{HashMap, HashSet};
use std::sync::mpsc;

use proptest::prelude::*;

use super::*;
use crate::game::{Board, Move, Narrow, arbitrary};

fn engine(threads: usize) -> Engine {
    Engine::new(Options { threads, hash_mb: 1, ..Options::default() }).unwrap()
}

fn play_out(engine: &mut Engine, mut position: Position, limits: Limits) -> Vec<(Move, Score, u64)> {
    let mut game = Vec::new();
    while position.can_move() {
        let report = engine.search(&position, limits);
        position = position.play(report.line[0]).unwrap();
        game.push((report.line[0], report.score, report.nodes));
    }
    game
}

fn wins(board: Board<Narrow>, known: &mut HashMap<Board<Narrow>, bool>) -> bool {
    if let Some(&won) = known.get(&board) {
        return won;
    }
    let won = board.moves().any(|mv| !wins(board.play(mv), known));
    known.insert(board, won);
    won
}

#[test]
fn every_path_plays_the_same_game() {
    let games = Simd::supported().map(|simd| {
        let mut engine = engine(1);
        engine.simd = simd;
        play_out(&mut engine, Position::default(), Limits::nodes(20_000))
    });
    assert!(games.collect::<Vec<_>>().windows(2).all(|pair| pair[0] == pair[1]));
}

#[test]
fn a_new_game_forgets_the_last() {
    let (mut engine, start) = (engine(1), Position::start(6, 6).unwrap());
    let first = play_out(&mut engine, start, Limits::nodes(20_000));
    assert_ne!(play_out(&mut engine, start, Limits::nodes(20_000)), first);
    engine.new_game();
    assert_eq!(play_out(&mut engine, start, Limits::nodes(20_000)), first);
}

#[test]
fn the_seed_chooses_between_mirror_images() {
    let first_move = |seed| {
        let mut engine = Engine::new(Options { threads: 1, seed, ..Options::default() }).unwrap();
        engine.search(&Position::default(), Limits::depth(1)).best()
    };
    assert!((1..16).any(|seed| first_move(seed) != first_move(0)));
}

#[test]
fn a_stopped_search_reports_once_and_last() {
    let (sender, events) = mpsc::channel();
    let mut engine = engine(3);
    engine.start(&Position::default(), Limits::default(), move |event| sender.send(event).unwrap());
    assert!(matches!(events.recv().unwrap(), Event::Progress(_)));
    engine.stop();
    let rest: Vec<Event> = events.iter().collect();
    assert_eq!(rest.iter().position(|event| matches!(event, Event::Finished(_))), Some(rest.len() - 1));
}

#[test]
fn several_lines_are_distinct_and_in_order() {
    for (threads, depth) in [(1, 1), (1, 3), (3, 4)] {
        let limits = Limits::depth(depth);
        let report = engine(threads).search_with(&Position::default(), limits, SearchRequest::lines(70));
        let variations: Vec<Variation> = report.variations().collect();
        assert!(variations.is_sorted_by(|better, worse| better.score >= worse.score));
        assert_eq!(variations.iter().map(|variation| variation.line[0]).collect::<HashSet<_>>().len(), 70);
    }
}

#[test]
fn a_search_among_given_moves_finds_the_best_of_those() {
    // Only the arrow to b3 shuts Black in.
    let position: Position = "q1*3/**1Q2/6 w".parse().unwrap();
    let [idle, shut] = ["d2-f2/f1", "d2-c2/b3"].map(|text| text.parse().unwrap());
    for (among, best) in [(vec![idle], idle), (vec![idle, shut], shut)] {
        assert_eq!(
            engine(2).search_with(&position, Limits::nodes(5000), SearchRequest::among(among)).best(),
            Some(best)
        );
    }
}

#[test]
fn refused_options_change_nothing() {
    let mut engine = engine(1);
    let before = engine.options().clone();
    assert!(engine.set_options(Options { threads: 2, hash_mb: usize::MAX, ..before.clone() }).is_err());
    assert!(engine.set_options(Options { threads: 0, ..before.clone() }).is_err());
    assert_eq!((engine.options(), engine.pool.threads()), (&before, 1));
}

proptest! {
    #![proptest_config(arbitrary::seeded(150))]

    #[test]
    fn any_position_gets_a_legal_line(position in arbitrary::position(25), threads in 1..3usize, budget in 0..5000u64) {
        let report = engine(threads).search(&position, Limits::nodes(budget));
        prop_assert_eq!(report.best().is_some(), position.can_move());
        prop_assert!(report.line.iter().try_fold(position, |position, &mv| position.play(mv)).is_ok());
    }

    #[test]
    fn a_proof_is_never_wrong(position in arbitrary::position(4), threads in 1..3usize, has_solver: bool) {
        // A search among given moves does not call the solver, so it tests the pruning.
        let among = if has_solver { Vec::new() } else { position.legal_moves() };
        let report = engine(threads).search_with(&position, Limits::nodes(200_000), SearchRequest::among(among));
        let (board, known) = (position.narrow_board().unwrap(), &mut HashMap::new());
        if let Some(won) = report.score.proved_win() {
            prop_assert_eq!(won, wins(board, known));
            prop_assert!(!won || !wins(board.play(report.line[0]), known));
        }
    }
}

#[test]
fn a_depth_bounds_the_solver_too() {
    let mut engine = Engine::new(Options { threads: 1, hash_mb: 1, ..Options::default() }).unwrap();
    assert!(engine.search(&Position::start(6, 6).unwrap(), Limits::depth(1)).nodes < 10_000);
}
