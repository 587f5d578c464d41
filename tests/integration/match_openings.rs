//! Where the games of a match begin.

use std::fs;

use serde_json::Value;

use crate::common::arena::{Scratch, arguments, real};

/// Each round's moves, with `|` between rounds.
fn openings(book: &str, flags: &str) -> String {
    let scratch = Scratch::new();
    fs::write(scratch.path("book"), book).unwrap();
    scratch.play(&[real(1), real(1)], &format!("--openings book --size 5 --out m {flags}"));
    let moves =
        |line: &str| serde_json::from_str::<Value>(line).unwrap()["moves"].to_string().replace(['[', ']', '"'], "");
    scratch.read("m/openings.jsonl").lines().map(moves).collect::<Vec<_>>().join("|")
}

#[test]
fn a_book_can_be_cut_shuffled_and_begun_at_an_offset() {
    let book = "1. b1-b2/b3 b5-c5/c4\n1. b1-c1/c2 b5-c5/c4\n1. b1-a1/b1\n1. b1-c2/c3";
    assert_eq!(openings(book, "--games 4"), "b1-b2/b3,b5-c5/c4|b1-c1/c2,b5-c5/c4");
    assert_eq!(openings(book, "--games 4 --opening-plies 1 --opening-offset 7"), "b1-c2/c3|b1-b2/b3");
    let order = |flags| openings(book, &format!("--games 8 --opening-plies 1 {flags}"));
    let orders = ["--seed 1", "--shuffle --seed 1", "--shuffle --seed 2", "--shuffle --seed 1"].map(order);
    assert!(orders[0] != orders[1] && orders[1] != orders[2] && orders[1] == orders[3], "{orders:?}");
    assert!(orders[0].split('|').all(|line| orders[1].contains(line)));
}

#[test]
fn a_line_that_ends_the_game_is_not_scored() {
    let ended = "Q1*/**q w\n1. a2-b2/a2\nQ2/3/2q w\n1. a3-b2/b3 c1-b1/c1\nQ*q w\nQ4q w\n1. a1-b1/d1\n";
    assert_eq!(openings(ended, "--games 4"), "a3-b2/b3,c1-b1/c1|a3-b2/b3,c1-b1/c1");
    let scratch = Scratch::new();
    fs::write(scratch.path("book"), "Q1*/**q w\n1. a2-b2/a2").unwrap();
    let (code, text) = scratch.run(&arguments(&[real(1), real(1)], "--games 2 --openings book --out m"));
    assert!(code == 1 && text.contains("already over; --opening-plies"), "{text}");

    scratch.play(&[real(1), real(1)], "--games 1 --size 4 --opening-plies 30 --out m");
    let drawn: Value = serde_json::from_str(&scratch.read("m/openings.jsonl")).unwrap();
    let [drawn, played] = [&drawn, &scratch.results("m")[0]].map(|game| game["moves"].as_array().unwrap().len());
    assert!(0 < drawn && drawn < played);
}

#[test]
fn openings_are_drawn_as_they_are_needed() {
    let scratch = Scratch::new();
    scratch.play(&[real(5000), real(1)], "--games 100000 --size 6 --sprt 0,400 --out m");
    assert_eq!(2 * scratch.read("m/openings.jsonl").lines().count(), scratch.results("m").len());
}
