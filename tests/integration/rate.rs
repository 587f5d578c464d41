//! The ladder of levels, and `otrera rate`.

use serde_json::Value;

use crate::common::PROGRAM;
use crate::common::arena::Scratch;

fn rate(scratch: &Scratch, level: u32, more: &[&str]) -> (i32, String) {
    let engine = format!("name=Mine '{PROGRAM}' --threads 1 --hash 1 --level {level}");
    scratch.run(&[&["rate", "--engine", &engine, "--out", "rating", "--size", "8"], more].concat())
}

#[test]
fn an_engine_is_placed_at_its_level_and_its_games_can_be_reviewed() {
    let scratch = Scratch::new();
    assert!(rate(&scratch, 6, &["--games", "4"]).1.contains("from 4 games"));
    let begun = scratch.read("rating/round-001/games/000001.sgf");
    let (code, text) = rate(&scratch, 6, &["--json"]);
    assert_eq!(code, 0, "{text}");
    let rating: Value = serde_json::from_str(&text).unwrap();
    assert!(rating["level"].as_u64().unwrap().abs_diff(6) <= 1, "{rating}");
    assert!(rating["interval"][1].as_f64().unwrap() - rating["interval"][0].as_f64().unwrap() <= 300.0);
    assert_eq!((scratch.read("rating/round-001/games/000001.sgf"), rate(&scratch, 6, &["--json"]).1), (begun, text));

    let (_, text) = scratch.run(&["analyze", "rating", "--summary", "--player", "Mine", "--json", "--nodes", "200"]);
    assert_eq!(serde_json::from_str::<Value>(&text).unwrap()["games"], rating["games"]);
    let (code, text) = rate(&scratch, 7, &[]);
    assert!(code == 1 && text.contains("a setting has changed"), "{text}");
}

#[test]
fn a_level_is_the_same_by_flag_and_by_uci() {
    let run = |flags: &[&str], options: &[&str]| {
        let options: String = options.iter().map(|option| format!("setoption name {option}\n")).collect();
        let script = format!("uci\n{options}position startpos\ngo depth 2\n");
        let output = assert_cmd::Command::new(PROGRAM).args(flags).write_stdin(script).output().unwrap().stdout;
        String::from_utf8(output).unwrap().lines().last().unwrap().to_owned()
    };
    let (third, easy, full) = (run(&["--level", "3"], &[]), run(&["--level", "easy"], &[]), run(&[], &[]));
    assert!(third.starts_with("bestmove") && third != full && easy != full);
    assert_eq!(run(&[], &["Skill Level value 3"]), third);
    assert_eq!(run(&["--level", "3"], &["Skill Level value 21"]), full);
    assert_eq!(run(&[], &["Level value easy", "Skill Level value 21"]), easy);
    for level in ["0", "21"] {
        let (code, text) = Scratch::new().run(&["--level", level]);
        assert!(code == 2 && text.contains("from 1 to 20"), "{text}");
    }
}

#[cfg(unix)]
#[test]
fn forfeits_are_in_the_result_and_given_moves_are_not_in_the_summary() {
    let (scratch, engine) = (Scratch::new(), format!("name=Mine {}", crate::common::arena::mock("crash")));
    let (code, text) = scratch.run(&["rate", "--engine", &engine, "--out", "rating"]);
    assert!(code == 0 && text.contains("Level 1 or below") && text.contains("of which it forfeited"), "{text}");
    let (_, text) = scratch.run(&["analyze", "rating", "--summary", "--player", "mine", "--json", "--nodes", "200"]);
    assert_eq!(serde_json::from_str::<Value>(&text).unwrap()["mean_loss"]["opening"]["moves"], 0, "{text}");
}
