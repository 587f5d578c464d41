//! `otrera play`, through a pipe.

use std::fs;

use crate::common::arena::Scratch;
use crate::common::{Host, otrera, stdout};

const FLAGS: [&str; 7] = ["play", "--threads", "1", "--hash", "1", "--nodes", "2000"];

fn play(scratch: &Scratch, args: &[&str], input: &str) -> String {
    stdout(otrera(&FLAGS).args(args).current_dir(scratch.path("")).write_stdin(input))
}

fn saved(scratch: &Scratch, name: &str) -> serde_json::Value {
    serde_json::from_str(&scratch.read(name)).unwrap()
}

#[track_caller]
fn assert_in_order(mut screen: &str, parts: &[&str]) {
    for part in parts {
        screen = screen.split_once(part).unwrap_or_else(|| panic!("no {part:?} in\n{screen}")).1;
    }
}

#[test]
fn a_typo_is_explained_and_costs_nothing() {
    let screen =
        play(&Scratch::new(), &[], "d1-d7\nd1 d10 d9\nundp\nclock white 5\nundo\nD1D7(G7)\r\nhint\nundo\nDJDDGD\n");
    let refusals = ["three squares", "d10 is occupied", "neither a move nor", "as in 30:00", "no move of yours"];
    let game = ["[W] .  . [*]", "1. White plays d1-d7/g7", "2. Black plays", "Hint: ", "Took back d1-d7/g7 and"];
    assert_in_order(&screen, &[&refusals[..], &game, &["1. White plays d1-d7/g7"]].concat());
    assert!(!screen.contains('\x1b'));
}

#[test]
fn a_killed_game_resumes_with_its_clocks_and_settings() {
    let scratch = Scratch::new();
    let (save, record) = (scratch.path("g.json"), scratch.path("g.sgf"));
    let files = ["--save", save.to_str().unwrap(), "--record", record.to_str().unwrap()];
    let mut host = Host::start(&[&FLAGS[..], &files, &["--clock", "30:00", "--opponent", "A]B"]].concat());
    host.send("d1-d7/g7\npause\nclock black 12:34\nflip\nswap");
    host.until("Otrera plays White");
    drop(host);
    let screen = stdout(otrera(&["play", "--resume", "--save", files[1], "--clock", "30:00"]).write_stdin("pause\n"));
    assert_in_order(&screen, &["Otrera plays White", "j  i  h", "Black 12:34 | Paused", "3. White plays"]);
    assert_eq!(saved(&scratch, "g.json")["settings"]["nodes"], "2000");
    assert_in_order(&scratch.read("g.sgf"), &["PW[Otrera]PB[A\\]B]", ";W[djddgd]", ";B[", ";W["]);
}

#[test]
fn a_resumed_game_keeps_to_its_own_record() {
    let scratch = Scratch::new();
    play(&scratch, &["--record", "r.sgf"], "d1d7g7\n");
    fs::rename(scratch.path("r.sgf"), scratch.path("first.sgf")).unwrap();
    play(&scratch, &["--record", "r.sgf"], "a4a5a6\n");
    let second = scratch.read("r.sgf");
    for _ in 0..2 {
        play(&scratch, &["--record", "r.sgf", "--resume", "--save", "otrera-game-2.json"], "");
    }
    assert_eq!(
        ["r.sgf", "r-2.sgf", "r-3.sgf"].map(|name| scratch.read(name)),
        [second, scratch.read("first.sgf"), "".into()]
    );
}

#[test]
fn two_consoles_cannot_share_a_saved_game() {
    let scratch = Scratch::new();
    let mut first =
        Host::start(&[&FLAGS[..], &["--save", scratch.path("otrera-game.json").to_str().unwrap()]].concat());
    first.until("Otrera plays Black");
    let (code, message) = scratch.run(&["play"]);
    assert!(code == 1 && message.contains("another console"), "{message}");
}

#[test]
fn a_game_in_format_1_resumes() {
    let scratch = Scratch::new();
    fs::write(scratch.path("otrera-game.json"), include_bytes!("../fixtures/format-1.game")).unwrap();
    let screen = play(&scratch, &["--resume"], "undo\n");
    assert_in_order(&screen, &["White 29:50 | Black 12:34 | Paused", "Took back d1-d7/g7 and", "White 30:00"]);
}

#[test]
fn separation_is_announced_once_with_the_tie_break() {
    let screen = play(&Scratch::new(), &["1Q2q1/****** w", "--computer", "none"], "b2-c2/d2\ne2-f2/e2\nc2-b2/c2\n");
    let announcement = "separated. Moves left: White 2, Black 1.\nWhite wins, W+1. Empty squares that it can reach: 2.";
    assert_in_order(&screen, &[announcement, "Black cannot move", "Game over"]);
    assert_eq!(screen.matches("separated").count(), 1);
}

#[test]
fn a_whole_game_is_recorded_in_the_championship_format_and_replaces_nothing() {
    let scratch = Scratch::new();
    let args = ["--computer", "both", "--first", "black", "--record", "r.txt", "--event", "Final", "--no-resign"];
    for _ in 0..2 {
        assert_in_order(&play(&scratch, &args, ""), &["1. Black plays", "cannot move", "Game over"]);
    }
    assert!(
        scratch.read("r.txt").starts_with("#[AM][Otrera][Otrera][") && scratch.read("r-2.txt").contains("[Final];")
    );
    assert_eq!(
        saved(&scratch, "otrera-game-2.json")["turns"][9]["move"],
        saved(&scratch, "otrera-game.json")["turns"][9]["move"]
    );
}

#[test]
fn what_cannot_be_kept_is_refused_before_play() {
    let scratch = Scratch::new();
    fs::write(scratch.path("notes.json"), "{\"format\": 2}").unwrap();
    for (args, cause) in [
        (&["--resume"][..], "cannot resume otrera-game.json"),
        (&["--resume", "--save", "notes.json"], "it has format 2"),
        (&["--save", "notes.json"], "in the way"),
        (&["--record", "game.doc"], "must end in .sgf"),
        (&["--record", "missing/game.sgf"], "its folder does not exist"),
        (&["--record", "both.sgf", "--save", "both.sgf"], "the same file"),
        (&["8", "--record", "game.txt"], "standard"),
    ] {
        let (code, message) = scratch.run(&[&["play"], args].concat());
        assert!(code == 1 && message.contains(cause), "{message}");
    }
    assert_eq!(scratch.read("notes.json"), "{\"format\": 2}");
}
