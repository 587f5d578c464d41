//! Self-play, its sample files, other weights and the levels.

use std::fs;

use crate::common::arena::Scratch;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures");

fn games(scratch: &Scratch, files: &[&str]) -> Vec<String> {
    let text: String = files.iter().map(|file| scratch.read(file)).collect();
    let mut games: Vec<String> = text.lines().filter(|line| line.starts_with("{\"game\"")).map(String::from).collect();
    games.sort();
    games
}

#[test]
fn shards_and_a_resumed_file_hold_the_games_of_one_run() {
    let scratch = Scratch::new();
    let play = |flags: &str| scratch.run(&format!("selfplay --size 6,7 {flags}").split(' ').collect::<Vec<_>>());
    for flags in ["--games 20 --out whole", "--games 20 --shard 1/2 --out a", "--games 10 --shard 2/2 --out b"] {
        assert_eq!(play(&format!("--nodes 300 {flags}")).0, 0);
    }
    let torn = scratch.read("b");
    fs::write(scratch.path("b"), &torn[..torn.len() - 9]).unwrap();
    assert_eq!(play("--nodes 300 --games 20 --shard 2/2 --out b --threads 1"), (0, "10 games in b\n".to_owned()));
    assert_eq!((games(&scratch, &["whole"]).len(), games(&scratch, &["whole"])), (20, games(&scratch, &["a", "b"])));
    assert!(play("--nodes 400 --games 30 --out whole").1.contains("other settings"));
}

#[test]
fn a_replay_keeps_the_games_and_adds_asides() {
    let scratch = Scratch::new();
    let play = |flags: &str| scratch.run(&format!("selfplay --nodes 300 {flags}").split(' ').collect::<Vec<_>>());
    assert_eq!(play("--games 1 --size 7 --asides 1 --out first").0, 0);
    assert_eq!(play("--games 1 --replay first --asides 2 --out second").0, 0);
    let [mut first, mut second] = ["first", "second"]
        .map(|file| serde_json::from_str::<serde_json::Value>(&games(&scratch, &[file])[0]).unwrap());
    let [old, new] = [&mut first, &mut second].map(|game| game["game"]["asides"].take().as_array().unwrap().clone());
    assert!(first == second && new.starts_with(&old) && new.len() > 2 * old.len());
    assert!(play("--games 2 --replay first --out third").1.contains("only 1 games"));
}

#[test]
fn samples_of_format_1_still_give_rows() {
    let output = crate::common::otrera(&[
        "features",
        "value",
        "--board",
        "reach",
        "--amazon",
        "area",
        &format!("{FIXTURES}/format-1.samples"),
    ])
    .output()
    .unwrap();
    let (header, rows) = output.stdout.split_at(output.stdout.iter().position(|&byte| byte == b'\n').unwrap() + 1);
    let header: serde_json::Value = serde_json::from_slice(header).unwrap();
    let inputs = 2 * (2 + 8);
    let rows = rows.chunks(inputs + 4 * header["numbers"].as_array().unwrap().len());
    let targets: Vec<f32> = rows.map(|row| f32::from_le_bytes(row[inputs..][..4].try_into().unwrap())).collect();
    // From the last move backwards, each followed by its asides. Black moved last, and won by 2.
    let (last, searched) = (1f32.tanh(), 0.5f32.tanh());
    let expected = [last, -(0.7 * last + 0.3 * searched), 2f32.tanh()];
    assert!(targets.len() == 3 && targets.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-6), "{targets:?}");
}

#[test]
fn other_weights_change_the_play_and_bad_ones_change_nothing() {
    let commands = format!(
        "reg_genmove w\namazons-option weights {FIXTURES}/format-1.samples\nreg_genmove w\n\
         amazons-option weights {FIXTURES}/format-1.weights\nreg_genmove w\n"
    );
    let replies = crate::common::replies(&["--depth", "1"], commands);
    assert!(replies[1].contains("not a weights file") && replies[2] == replies[0] && replies[4] != replies[0]);
    assert_eq!(Scratch::new().run(&["--weights", "absent"]).0, 1);
}

#[test]
fn a_level_plays_alike_whatever_the_machine_and_the_past() {
    let game = |level, flags: &[&str], path: &str, past: &str| {
        // With debug assertions, the scalar path takes seconds for one hard move.
        let turns = format!("{past}genmove w\n{past}genmove b\n").repeat(if level == "hard" { 2 } else { 12 });
        let mut command = crate::common::otrera(&[&["--level", level], flags].concat());
        let replies = crate::common::stdout(
            command.env("OTRERA_SIMD", path).write_stdin(format!("boardsize 7\n{turns}printsgf\n")),
        );
        replies.split_once("(;").unwrap().1.to_owned()
    };
    for level in ["easy", "medium", "hard"] {
        let past = format!("amazons-option level max\nreg_genmove w\nreg_genmove b\namazons-option level {level}\n");
        let plain = game(level, &["--threads", "1", "--hash", "1"], "avx512", "");
        assert_eq!(
            game(level, &["--threads", "3", "--hash", "9", "--nodes", "9000", "--ponder"], "scalar", &past),
            plain
        );
        assert_ne!(game(level, &["--seed", "1"], "avx2", ""), plain);
    }
}
