//! Records on the command line and over GTP.

use std::fs;

use crate::common::arena::Scratch;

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
