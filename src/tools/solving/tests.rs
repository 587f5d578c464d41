//! Each step against plain brute force.

use std::ops::ControlFlow;

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;

use super::{Margin, Session};
use crate::certificate::{self, Claim, count};
use crate::engine::brute_force::{BruteForce, random_position};
use crate::engine::{Engine, Limits, Options};
use crate::game::{Move, Position};
use crate::sys::store::Shard;

fn engine(threads: usize) -> Engine {
    Engine::for_solving(Options { threads, hash_mb: 4, ..Options::default() }).unwrap()
}

/// It gives the certificate.
fn check_position(engine: &mut Engine, position: &Position) -> String {
    let (board, turn, mut truth) = (position.narrow_board().unwrap(), position.turn(), BruteForce::default());
    let watch = &mut |_: &str, _| ControlFlow::Continue(());
    let mut session = Session::new(engine, position, Limits::default(), watch);
    let (mut solution, margin) = (session.winner(Shard::WHOLE), truth.margin(board));
    let winner = if truth.wins(board, 0) { turn } else { !turn };
    assert_eq!(solution.winner, Some(winner), "{position}");

    session.solve_moves(Shard::WHOLE, false);
    let mut winning: Vec<Move> = board.moves().filter(|&mv| !truth.wins(board.play(mv), 0)).collect();
    winning.sort();
    assert_eq!((session.results().winning, session.results().open), (winning, Vec::new()), "{position}");

    let exact = Margin { least: margin.unsigned_abs(), most: Some(margin.unsigned_abs()) };
    assert_eq!(session.margin(&mut solution), exact, "{position}");
    assert!(solution.best.is_none_or(|mv| 1 - truth.margin(board.play(mv)) == margin), "{position}");

    let (claim, mut text) = (Claim { position: *position, winner }, Vec::new());
    session.certify(claim, &mut text).unwrap();
    assert_eq!(certificate::check(&text[..]).map_err(|error| error.to_string()), Ok(claim), "{position}");
    String::from_utf8(text).unwrap()
}

fn check_random_positions(count: u32, most_empty: usize) {
    for threads in [1, 3] {
        let (mut engine, mut rng) = (engine(threads), Pcg64::seed_from_u64(count.into()));
        for _ in 0..count {
            check_position(&mut engine, &random_position(&mut rng, most_empty));
        }
    }
}

#[test]
fn the_winner_the_winning_moves_and_the_margin_agree_with_brute_force() {
    check_random_positions(600, 7);
}

#[test]
#[ignore = "takes minutes: cargo test --release --lib a_hundred_thousand -- --ignored"]
fn a_hundred_thousand_positions_agree_with_brute_force() {
    check_random_positions(99_000, 7);
    check_random_positions(1_000, 10);
}

#[test]
fn the_checkers_counts_never_call_a_won_position_lost() {
    let (mut rng, mut counted) = (Pcg64::seed_from_u64(1), [0, 0]);
    for _ in 0..20_000 {
        let board = random_position(&mut rng, 8).narrow_board().unwrap();
        // Any moves of the other side's, whether or not they open the way.
        let (mut run, mut after) = (Vec::new(), board);
        while !count::is_lost_to_run(&board, &run)
            && let Some(&mv) = after.pass().moves().collect::<Vec<_>>().choose(&mut rng)
        {
            run.push(mv);
            after = after.pass().play(mv);
        }
        let verdicts =
            [count::is_lost(&board), count::is_lost_to_run(&board, &run)].map(|is_lost| is_lost && board.can_move());
        assert!(verdicts == [false; 2] || !BruteForce::default().wins(board, 0), "{board:?}");
        counted = [0, 1].map(|kind| counted[kind] + u32::from(verdicts[kind]));
    }
    assert!(counted.iter().all(|&count| count > 100), "{counted:?}");
}

#[test]
fn a_certificate_with_any_answer_lost_or_changed_for_a_losing_one_is_refused() {
    let position = Position::start(4, 4).unwrap();
    let text = check_position(&mut engine(1), &position);
    let lines: Vec<&str> = text.lines().collect();
    let is_refused = |lines: &[&str]| certificate::check(lines.join("\n").as_bytes()).is_err();
    assert!(lines.len() > 5 && (0..lines.len()).all(|kept| is_refused(&lines[..kept])), "{text}");
    let other_winner = lines[1].replace("white", "?").replace("black", "white").replace('?', "black");
    assert!(is_refused(&[&[lines[0], &other_winner], &lines[2..]].concat()));

    let (mut truth, mut changes) = (BruteForce::default(), 0);
    for (index, line) in lines.iter().enumerate() {
        let Some((fen, answers)) = line.split_once(" answers ") else { continue };
        let board = fen.parse::<Position>().unwrap().narrow_board().unwrap();
        let nexts: Vec<_> = board.moves().map(|mv| board.play(mv)).collect();
        let mut always_loses =
            |mv: &Move| nexts.iter().all(|next| !next.is_legal(*mv) || truth.wins(next.play(*mv), 0));
        let losing = nexts.iter().flat_map(|next| next.moves()).find(|mv| always_loses(mv)).map(|mv| mv.to_string());
        changes += u32::from(losing.is_some());
        for (answer, other) in
            answers.split(' ').flat_map(|answer| [(answer, ""), (answer, losing.as_deref().unwrap_or(""))])
        {
            let changed = line.replace(answer, other);
            assert!(is_refused(&[&lines[..index], &[&changed], &lines[index + 1..]].concat()), "{changed}");
        }
    }
    assert!(changes > 0);
}
