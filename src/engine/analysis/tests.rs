//! Lines and reviews against brute force, and against themselves.

use std::cmp::Reverse;
use std::ops::ControlFlow;

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;

use super::assessment::MarginKind;
use super::*;
use crate::engine::{Engine, Level, Limits, Options, is_separated};
use crate::game::{Game, Position};
use crate::record::{Record, Source, sgf};
use crate::solver::brute_force::{BruteForce, random_position};

fn engine(threads: usize) -> Engine {
    Engine::new(Options { threads, hash_mb: 1, ..Options::default() }).unwrap()
}

fn lines(engine: &mut Engine, position: &Position, nodes: u64, count: usize) -> Vec<AssessedLine> {
    engine.search_lines(position, Limits::nodes(nodes), count).variations().map(AssessedLine::from).collect()
}

fn review(record: &Record, nodes: u64) -> Review {
    Reviewer { engine: &mut engine(1), limits: Limits::nodes(nodes) }.review(record, |_| ControlFlow::Continue(()))
}

/// Returns the line's true margin.
#[track_caller]
fn check_line(line: &AssessedLine, position: &Position, truth: &mut BruteForce) -> i32 {
    let margin = 1 - truth.margin(position.narrow_board().unwrap().play(line.moves[0]));
    // Until the sides are separated, a loss is counted on the winner's turn.
    let counted = margin - i32::from(margin <= 0 && !is_separated(position));
    let (shown, bounds) = (line.assessment.margin, line.assessment.shown_bounds());
    let is_true = match line.assessment.margin_kind() {
        MarginKind::Exact => shown == f64::from(counted),
        MarginKind::Bound if margin > 0 => (1.0..=f64::from(counted)).contains(&shown),
        MarginKind::Bound => (f64::from(counted)..=0.0).contains(&shown),
        MarginKind::Estimate => true,
    };
    assert!(is_true && (bounds.least..=bounds.most).contains(&counted), "{position}: {line:?} is {counted}");
    margin
}

fn check_lines(count: u32, most_empty: usize, nodes: u64, threads: usize) -> [u32; 3] {
    let (mut random, mut engine, mut kinds) = (Pcg64::seed_from_u64(nodes), engine(threads), [0; 3]);
    for position in (0..count).map(|_| random_position(&mut random, most_empty)).filter(Position::can_move) {
        let (board, truth) = (position.narrow_board().unwrap(), &mut BruteForce::default());
        let report = engine.search_lines(&position, Limits::nodes(nodes), 3);
        assert!((report.bounds.least..=report.bounds.most).contains(&truth.margin(board)), "{position}");
        assert!(report.score.proved_win().is_none_or(|is_win| is_win == (truth.margin(board) > 0)), "{position}");
        let lines: Vec<AssessedLine> = report.variations().map(AssessedLine::from).collect();
        let margins: Vec<i32> = lines.iter().map(|line| check_line(line, &position, truth)).collect();
        lines.iter().for_each(|line| kinds[line.assessment.margin_kind() as usize] += 1);
        assert_eq!(lines.len(), board.moves().count().min(3), "{position}");
        if nodes >= 1_000_000 {
            let mut best: Vec<i32> = board.moves().map(|mv| 1 - truth.margin(board.play(mv))).collect();
            best.sort_by_key(|&margin| Reverse(margin));
            assert_eq!(margins, best[..lines.len()], "{position}");
        }
    }
    kinds
}

#[test]
fn with_enough_nodes_the_lines_are_the_best_moves_with_their_exact_margins() {
    for threads in [1, 3] {
        let [exact, bound, estimate] = check_lines(400, 7, 2_000_000, threads);
        assert!(exact > 400 && bound + estimate == 0, "{exact} {bound} {estimate}");
    }
}

#[test]
fn with_few_nodes_every_margin_is_what_it_says_it_is() {
    for nodes in [500, 5000] {
        let kinds = check_lines(300, 9, nodes, 1);
        assert!(kinds.iter().all(|&count| count > 0), "{kinds:?}");
    }
}

#[test]
#[ignore = "takes minutes: cargo test --release --lib many_lines -- --ignored"]
fn many_lines_agree_with_brute_force() {
    println!("exact, bounds and estimates: {:?}", check_lines(20_000, 7, 3_000_000, 1));
}

#[test]
fn a_side_that_has_lost_sees_its_best_move_first() {
    for count in [1, 3] {
        let lines = lines(&mut engine(1), &"q*1Q*/2***/1*3/1*1** w".parse().unwrap(), 100_000, count);
        assert_eq!(format!("{} {}", lines[0].spelt(), lines[0].assessment), "d4-c4/b3 lost exactly -2.0");
        assert_eq!(lines.len(), count);
    }
}

/// The level makes mistakes for a review to find.
fn game(side: usize, level: Level, seed: u64) -> Game {
    let mut engine = Engine::new(Options { threads: 1, hash_mb: 1, seed, ..Options::default() }).unwrap();
    let mut game = Game::new(Position::start(side, side).unwrap());
    while let Some(mv) = engine.search(game.position(), Limits { level, ..Limits::default() }).best() {
        game.play(mv).unwrap();
    }
    game
}

#[test]
fn no_line_has_a_better_chance_than_the_one_above_it() {
    let (plays, mut engine) = (Record::of(&game(10, Level::Medium, 1)).positions_and_moves(), engine(2));
    for (position, _) in plays.iter().take(60).step_by(3) {
        let lines = lines(&mut engine, position, 40_000, 5);
        assert_eq!(lines.len(), position.legal_moves().len().min(5), "{position}");
        for pair in lines.windows(2) {
            let [above, below] = [pair[0].assessment, pair[1].assessment];
            let is_alike = above.proved_win() == below.proved_win();
            assert!(above.chance >= below.chance && (above.margin >= below.margin || !is_alike), "{position}");
        }
    }
}

#[test]
fn an_analysis_of_one_line_chooses_as_play_does_wherever_it_is_cut_off() {
    let position = Record::of(&game(8, Level::Medium, 1)).positions_and_moves()[6].0;
    for nodes in (10_000..60_000).step_by(2500) {
        let played = engine(1).search(&position, Limits::nodes(nodes)).best();
        assert_eq!(lines(&mut engine(1), &position, nodes, 1)[0].first(), played, "{nodes}");
    }
}

#[test]
fn a_move_is_worth_what_the_position_after_it_is_worth() {
    for seed in 0..3 {
        let review = review(&Record::of(&game(8, Level::Medium, seed)), 20_000);
        for pair in review.moves.windows(2) {
            let sum = pair[0].played.assessment.chance.unwrap() + pair[1].best.assessment.chance.unwrap();
            assert!((sum - 1.0).abs() < 0.01, "{pair:?}");
        }
    }
}

#[test]
fn what_a_review_proves_is_true() {
    let mut random = Pcg64::seed_from_u64(2);
    for nodes in [300, 3000].repeat(40) {
        let mut game = Game::new(random_position(&mut random, 9));
        while let Some(&mv) = game.position().legal_moves().choose(&mut random) {
            game.play(mv).unwrap();
        }
        let (record, truth) = (Record::of(&game), &mut BruteForce::default());
        for ((position, _), reviewed) in record.positions_and_moves().iter().zip(review(&record, nodes).moves) {
            check_line(&reviewed.played, position, truth);
            check_line(&reviewed.best, position, truth);
        }
    }
}

#[test]
fn a_second_review_replaces_the_first_and_keeps_what_a_person_wrote() {
    let mut record = Record::of(&game(6, Level::Easy, 3));
    record.tags.remark("A club game");
    record.line[0].properties.remark("For white: a bold start");
    record.line.iter_mut().step_by(3).for_each(|node| node.properties.set("BM", "1"));
    let reread = |record: &Record| Source::read(sgf::write(record).as_bytes()).unwrap().first_game().unwrap().record;
    let (record, quick) = (reread(&record), review(&record, 2000));
    let (once, deep) = (reread(&annotate(&record, &quick)), review(&record, 40_000));
    assert_ne!(annotate(&record, &deep), once);
    assert_eq!(sgf::write(&annotate(&once, &deep)), sgf::write(&annotate(&record, &deep)));

    let mut studied = once.clone();
    let variation = studied.line.iter_mut().find_map(|node| node.variations.first_mut()).unwrap();
    variation[0].properties.remark("I saw this");
    assert!(sgf::write(&annotate(&studied, &deep)).contains("C[I saw this]"));
}
