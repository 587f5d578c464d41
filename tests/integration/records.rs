//! Records on the command line and over GTP.

use std::fs;
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::common::arena::{Scratch, real};
use crate::common::{PROGRAM, otrera, stdout};

const AFTER_ONE_MOVE: &str = "3q2q3/10/10/q2Q2*2q/10/10/Q8Q/10/10/6Q3 b";

#[test]
fn a_game_passes_through_every_format() {
    let mut bytes =
        "[White \"东北大学队\"]\n[Black \"北京理工大学\"]\n[Date \"2024.08.03\"]\n1. d1-d7/g7 1-0".as_bytes().to_vec();
    for format in ["sgf", "am", "text"] {
        let output = crate::common::otrera(&["convert", "-", "--to", format]).write_stdin(bytes).assert().success();
        bytes = output.get_output().stdout.clone();
    }
    let expected =
        "[Date \"2024-08-03\"]\n[White \"东北大学队\"]\n[Black \"北京理工大学\"]\n[Result \"W+\"]\n\n1. d1-d7/g7 1-0\n";
    assert_eq!(String::from_utf8(bytes).unwrap(), expected);
}

#[test]
fn a_bad_game_is_named_and_the_others_are_converted() {
    let scratch = Scratch::new();
    fs::write(scratch.path("games.txt"), "1. d1-d7/g7 a7-e7/e8\n\n1. d1-d7/g7").unwrap();
    let (code, text) = scratch.run(&["convert", "games.txt", "--to", "fen"]);
    let expected = format!("{AFTER_ONE_MOVE}\nerror: games.txt: game 1, from line 1: move 2, \"a7-e7/e8\", is illegal");
    assert!(code == 1 && text.starts_with(&expected), "{text}");
}

#[test]
fn a_file_over_the_limit_is_refused_unread() {
    let scratch = Scratch::new();
    fs::File::create(scratch.path("huge")).unwrap().set_len((1 << 30) + 1).unwrap();
    assert_eq!(
        scratch.run(&["convert", "huge"]),
        (1, "error: cannot read huge: the file is larger than 1 GB\n".into())
    );
}

#[test]
fn a_saved_game_can_be_loaded_taken_back_and_used_as_a_position() {
    let scratch = Scratch::new();
    let file = scratch.path("my game.sgf").display().to_string();
    let commands = format!(
        "play w d1-d7/g7\nplay w g1-g2/g3\nprintsgf {file}\nboardsize 5\nloadsgf {file} 2\namazons-position\n\
         loadsgf {file}\nloadsgf {file}x\nundo\namazons-position\n"
    );
    let replies = crate::common::replies(&[], commands);
    assert_eq!([&replies[5][2..], &replies[9][2..]], [AFTER_ONE_MOVE; 2]);
    assert!(replies[7].starts_with("? cannot load file: "));
    assert!(scratch.run(&["perft", "0", &file]).1.starts_with("3q2q3/10/10/q2Q2*2q/10/10/Q8Q/6*3/6Q3/10 b"));
}

#[test]
fn game_picks_one_of_a_collection_wherever_a_record_is_taken() {
    let scratch = Scratch::new();
    fs::write(scratch.path("games"), "1. d1-d1/d1\n1. d1-d7/g7\n1. g1-g2/g3").unwrap();
    for command in ["convert --to fen", "perft 0", "solve --nodes 1 --json", "analyze --ply 1 --depth 1 --json"] {
        let run = |game| scratch.run(&command.split(' ').chain(["games", "--game", game]).collect::<Vec<_>>());
        assert!(matches!(run("2"), (0, text) if text.contains(AFTER_ONE_MOVE)), "{command}: {:?}", run("2"));
        assert!(matches!(run("4"), (1.., text) if text.contains("no game 4: the last is game 3")), "{command}");
    }
    assert_eq!(scratch.run(&["play", "games", "--game", "2", "--computer", "none"]).0, 0);
    assert!(scratch.read("otrera-game.json").contains(AFTER_ONE_MOVE));
    scratch.play(&[real(1), real(1)], "--games 1 --openings games --game 3 --out m");
    assert_eq!(scratch.results("m")[0]["moves"][0], "g1-g2/g3");
    let engine = format!("'{PROGRAM}' --level 1");
    let rate = ["rate", "--engine", &engine, "--games", "2", "--size", "games", "--game", "2", "--out", "r"];
    assert_eq!(scratch.run(&rate).0, 0);
    assert!(scratch.read("r/round-001/match.json").contains(AFTER_ONE_MOVE));
    let commands = format!("loadsgf --game 2 {}\namazons-position\n", scratch.path("games").display());
    assert_eq!(&crate::common::replies(&[], commands)[1][2..], AFTER_ONE_MOVE);
    assert!(matches!(scratch.run(&["perft", "0", "8", "--game", "2"]), (2, text) if text.contains("needs a record")));
}

#[test]
fn no_command_overwrites_its_input() {
    let (scratch, game) = (Scratch::new(), "1. d1-d7/g7");
    fs::create_dir_all(scratch.path("m/games")).unwrap();
    fs::write(scratch.path("stdin.analysis.sgf"), game).unwrap();
    for name in ["in", "m/games/000001.sgf"] {
        fs::hard_link(scratch.path("stdin.analysis.sgf"), scratch.path(name)).unwrap();
    }
    for (command, is_on_stdin) in [
        ("analyze in --sgf ./in", false),
        ("analyze in --svg stdin.analysis.sgf", false),
        ("analyze in --log in", false),
        ("analyze - --sgf in", true),
        ("analyze - --out . --depth 1", true),
        ("reduce - --kind sat --svg in", true),
        ("play in --log in", false),
        ("--log in", true),
        ("selfplay --games 1 --size in --out in", false),
        ("selfplay --games 1 --replay in --out in", false),
        ("match --engine a --engine b --games 1 --openings m/games/000001.sgf --out m", false),
        ("merge m --out m", false),
    ] {
        let stdin = if is_on_stdin { fs::File::open(scratch.path("in")).unwrap().into() } else { Stdio::null() };
        let mut otrera = Command::new(PROGRAM);
        let output = otrera.args(command.split(' ')).current_dir(scratch.path("")).stdin(stdin).output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(1) && said.contains("would be overwritten"), "{command}: {said}");
        assert_eq!([scratch.read("in"), scratch.read("stdin.analysis.sgf")], [game; 2], "{command}");
    }
}

#[test]
fn no_command_appends_to_its_input_or_saves_one_game_over_many() {
    let (scratch, games) = (Scratch::new(), "Q3q w\nQ2q w\n");
    let file = scratch.path("in");
    fs::write(&file, games).unwrap();
    for (command, stdin) in
        [(["solve", "-"], fs::File::open(&file).unwrap().into()), (["convert", "in"], Stdio::null())]
    {
        let (mut otrera, appended) = (Command::new(PROGRAM), fs::File::options().append(true).open(&file).unwrap());
        let output = otrera.args(command).current_dir(scratch.path("")).stdin(stdin).stdout(appended).output().unwrap();
        assert!(String::from_utf8(output.stderr).unwrap().contains("would be overwritten by stdout"), "{command:?}");
    }
    let replies = crate::common::replies(&[], format!("loadsgf {0}\nprintsgf {0}\n", file.display()));
    assert!(replies[1].contains("its other games would be lost"), "{replies:?}");
    assert_eq!(scratch.read("in"), games);
}

#[test]
fn a_list_of_positions_may_be_saved_in_any_way_and_have_moves() {
    let solve = |bytes: Vec<u8>| {
        let output = stdout(otrera(&["solve", "-", "--json", "--hash", "1"]).write_stdin(bytes));
        output.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["position"].clone()).collect::<Vec<_>>()
    };
    let lines = ["Q1*/**q w", "", "Q2/**q w - - 0 1 moves a2b2,b2a2", "position fen Q2/**q w moves a2c2,P@b2"];
    let utf16 = format!("\u{feff}{}", lines.join("\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [lines.join("\n").into(), lines.join("\r").into(), utf16] {
        assert_eq!(solve(bytes), ["Q1*/**q w", "*Q1/**q b", "1*Q/**q b"]);
    }
}
