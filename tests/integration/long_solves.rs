//! `otrera solve` with its moves, margin, state, shards and certificate, and `otrera check`.

use std::fs;

use serde_json::{Value, json};

use crate::common::arena::{Scratch, wait_until};
use crate::common::{spawn, wait};

fn solve(scratch: &Scratch, position: &str, flags: &str) -> Value {
    let arguments =
        [&["solve", position, "--json", "--hash", "16"], &flags.split(' ').collect::<Vec<_>>()[..]].concat();
    let (code, text) = scratch.run(&arguments);
    assert_eq!(code, 0, "{text}");
    serde_json::from_str(&text).unwrap()
}

#[test]
fn all_and_margin_say_what_is_proved_and_what_is_open() {
    let scratch = Scratch::new();
    let solved = solve(&scratch, "Q2q w", "--all --margin");
    assert_eq!(
        (&solved["winning_moves"], &solved["open_moves"]),
        (&json!(["a1-b1/c1", "a1-c1/a1", "a1-c1/b1"]), &json!([]))
    );
    assert_eq!((&solved["margin"], &solved["margin_bounds"]), (&json!(2), &json!([2, 2])));
    let open = solve(&scratch, "6", "--all --margin --nodes 1000");
    assert_eq!((open["open_moves"].as_array().unwrap().len(), &open["margin"]), (544, &Value::Null));
}

#[test]
fn a_certificate_is_checked_however_it_was_saved_and_a_cut_one_is_refused() {
    let scratch = Scratch::new();
    assert_eq!(solve(&scratch, "4x4", "--certificate proof")["winner"], "black");
    let text = scratch.read("proof");
    let check = |text: &str| {
        fs::write(scratch.path("other"), text).unwrap();
        scratch.run(&["check", "other"])
    };
    let (code, said) = check(&format!("\u{feff}# From a friend\r\n\r\n{}", text.replace('\n', "\r\n")));
    assert!(code == 0 && said.starts_with("black\n"), "{said}");
    for (text, cause) in [
        (text.trim_end().rsplit_once('\n').unwrap().0, "it ends without showing that black wins"),
        (text.trim_end().rsplit_once(' ').unwrap().0, "nothing answers"),
        (&text.replace("certificate 1", "certificate 2"), "its format is 2"),
        (&format!("{text}Q1q w answers"), "not of the size"),
        ("", "it is not a certificate"),
    ] {
        let (code, said) = check(text);
        assert!(code == 1 && said.contains(cause), "{said}");
    }
    let (code, said) = scratch.run(&["solve", "10", "--nodes", "9", "--certificate", "proof"]);
    assert!(code == 1 && said.contains("the winner is not proved") && scratch.read("proof") == text, "{said}");
}

#[test]
fn a_certificate_and_a_state_in_format_1_are_read() {
    let (scratch, fixtures) = (Scratch::new(), concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures"));
    assert!(scratch.run(&["check", &format!("{fixtures}/format-1.certificate")]).1.starts_with("black\n"));
    assert_eq!(scratch.run(&["merge", &format!("{fixtures}/solve-1"), "--out", "joined"]).0, 1);
    let resumed = solve(&scratch, "4x4", "--state joined --all --nodes 1");
    assert_eq!(resumed["open_moves"].as_array().unwrap().len(), 44);
}

#[test]
fn shards_are_merged_and_a_plain_solve_takes_up_their_work() {
    let scratch = Scratch::new();
    for shard in 1..=2 {
        assert_eq!(solve(&scratch, "4x4", &format!("--state s{shard} --shard {shard}/3"))["winner"], Value::Null);
    }
    let (code, said) = scratch.run(&["merge", "s1", "s2"]);
    assert!(code == 1 && said.contains("Moves: 0 winning, 60 losing, 28 open"), "{said}");
    solve(&scratch, "4x4", "--state s1 --shard 3/3");
    assert!(scratch.run(&["merge", "s1", "s2", "--out", "all"]).1.ends_with("black wins with white to move\n"));
    assert_eq!(solve(&scratch, "4x4", "--state all --nodes 1000")["winner"], "black");
    let (code, said) = scratch.run(&["solve", "5x4", "--state", "all"]);
    assert!(code == 1 && said.contains("it is of the position 1qq1/q2q/Q2Q/1QQ1 w"), "{said}");
}

#[test]
fn a_solve_that_is_stopped_again_and_again_still_ends() {
    let scratch = Scratch::new();
    let run = |flags| solve(&scratch, "4x5", &format!("--threads 1 --nodes 7000000{flags}"))["winner"].clone();
    assert_eq!(run(""), Value::Null);
    assert_eq!((0..20).map(|_| run(" --state state")).find(|winner| !winner.is_null()), Some(json!("black")));
}

#[cfg(unix)]
#[test]
fn sigterm_saves_and_reports() {
    let scratch = Scratch::new();
    let mut child = spawn(&["solve", "6x5", "--hash", "16", "--state", scratch.path("state").to_str().unwrap()]);
    wait_until(|| scratch.read("state/solve-1-of-1.jsonl").contains("note"));
    assert!(std::process::Command::new("kill").arg(child.id().to_string()).status().unwrap().success());
    assert_eq!(wait(&mut child).code(), Some(1));
    let notes = scratch.read("state/solve-1-of-1.jsonl").lines().count() - 1;
    let said = std::io::read_to_string(child.stdout.take().unwrap()).unwrap();
    assert!(said.contains(&format!("The state has {notes} note")) && said.contains("Unproved"), "{said}");
}
