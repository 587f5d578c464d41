//! `otrera reduce`, with its lines replayed from the text that it prints.

use std::collections::HashMap;

use crate::common::arena::Scratch;
use crate::common::{otrera, refusal, stdout};
use serde_json::Value;

/// Whoever holds two of three variables has the majority, so the first player wins.
const MAJORITY: &str = "p cnf 3 3\n1 2 0\n1 3 0\n2 3 0\n";
const BOTH: &str = "p cnf 2 2\n1 0\n2 0\n";
const EXCLUSIVE_OR: &str = "p cnf 2 2\n1 2 0\n-1 -2 0\n";
const EVERY_CLAUSE: &str = "p cnf 2 4\n1 2 0\n-1 2 0\n1 -2 0\n-1 -2 0\n";

type Square = (i32, i32);

/// The plain rules, sharing no code with the program. Burnt squares are left out.
struct Board(HashMap<Square, char>);

impl Board {
    fn new(fen: &str) -> Board {
        let mut squares = HashMap::new();
        for (rank, y) in fen.strip_suffix(" w").unwrap().split('/').rev().zip(1..) {
            let mut marks = String::new();
            for run in rank.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
                let run = str::from_utf8(run).unwrap();
                marks += &run.parse().map_or(run.to_owned(), |count| ".".repeat(count));
            }
            squares.extend(marks.chars().zip(1..).filter(|&(mark, _)| mark != '*').map(|(mark, x)| ((x, y), mark)));
        }
        Board(squares)
    }

    fn reach(&self, (x, y): Square) -> Vec<Square> {
        let directions = (-1..=1).flat_map(|dx| (-1..=1).map(move |dy| (dx, dy))).filter(|&step| step != (0, 0));
        let ray = |(dx, dy)| (1..).map(move |n| (x + n * dx, y + n * dy)).take_while(|at| self.0.get(at) == Some(&'.'));
        directions.flat_map(ray).collect()
    }

    fn play(&mut self, amazon: char, text: &str) {
        let square = |name: &str| {
            let (letters, rank) = name.split_at(name.find(|mark: char| mark.is_ascii_digit()).unwrap());
            (letters.bytes().fold(0, |file, letter| 26 * file + i32::from(letter - b'a') + 1), rank.parse().unwrap())
        };
        let [from, to, arrow] = text.split(['-', '/']).map(square).collect::<Vec<_>>()[..] else { panic!("{text}") };
        assert!(self.0.get(&from) == Some(&amazon) && self.reach(from).contains(&to), "{text}");
        self.0.extend([(from, '.'), (to, amazon)]);
        assert!(self.reach(to).contains(&arrow), "{text}");
        self.0.remove(&arrow);
    }

    fn is_stuck(&self, amazon: char) -> bool {
        self.0.iter().all(|(&at, &mark)| mark != amazon || self.reach(at).is_empty())
    }
}

fn reduce(formula: &str, flags: &[&str]) -> assert_cmd::Command {
    let mut command = otrera(&["reduce", "-"]);
    command.args(flags).write_stdin(formula.to_owned());
    command
}

fn witnessed(formula: &str, kind: &str) -> (Value, Board, Vec<String>) {
    let report: Value = stdout(&mut reduce(formula, &["--kind", kind, "--json", "--witness"])).parse().unwrap();
    let (board, line) = (Board::new(report["position"].as_str().unwrap()), report["line"].clone());
    (report, board, serde_json::from_value(line).unwrap())
}

#[test]
fn verify_checks_every_lemma_and_draws_the_picture_in_the_docs() {
    let scratch = Scratch::new();
    let table = stdout(otrera(&["reduce", "--verify", "--svg"]).arg(scratch.path("gadgets.svg")));
    assert!((1..=6).all(|lemma| table.contains(&format!("Lemma {lemma}:"))), "{table}");
    assert!(include_str!("../../docs/reduction.md").contains(&table), "{table}");
    assert!(scratch.read("gadgets.svg") == include_str!("../../docs/gadgets.svg"), "docs/gadgets.svg is out of date");
}

#[test]
fn the_position_in_the_docs_is_the_majority() {
    let scratch = Scratch::new();
    reduce(MAJORITY, &["--kind", "game", "--svg"]).arg(scratch.path("majority.svg")).assert().success();
    assert!(
        scratch.read("majority.svg") == include_str!("../../docs/majority.svg"),
        "docs/majority.svg is out of date"
    );
}

#[test]
fn a_game_is_played_out_until_the_loser_is_stuck() {
    for (formula, winner, loser) in [(MAJORITY, "white", 'q'), (BOTH, "black", 'Q')] {
        let (report, mut board, line) = witnessed(formula, "game");
        line.iter().zip(['Q', 'q'].into_iter().cycle()).for_each(|(mv, amazon)| board.play(amazon, mv));
        assert_eq!((report["winner"].as_str(), ['Q', 'q'][line.len() % 2]), (Some(winner), loser));
        assert!(board.is_stuck(loser) && report.get("target").is_none());
    }
}

#[test]
fn a_run_reaches_the_target_only_if_the_formula_is_satisfiable() {
    for (formula, is_satisfiable) in [(EXCLUSIVE_OR, true), (EVERY_CLAUSE, false)] {
        let (report, mut board, line) = witnessed(formula, "sat");
        line.iter().for_each(|mv| board.play('Q', mv));
        assert_eq!(line.len() as u64 >= report["target"].as_u64().unwrap(), is_satisfiable);
        assert_eq!(report["satisfiable"], is_satisfiable);
    }
}

#[test]
fn plain_output_is_the_fen_and_then_any_line() {
    let (report, _, line) = witnessed(EXCLUSIVE_OR, "sat");
    let fen = format!("{}\n", report["position"].as_str().unwrap());
    let facts = format!("{}x{} squares; the target is {} moves\n", report["width"], report["height"], report["target"]);
    reduce(EXCLUSIVE_OR, &["--kind", "SAT"]).assert().success().stdout(fen.clone()).stderr(facts);
    reduce(EXCLUSIVE_OR, &["--kind", "sat", "--witness"]).assert().success().stdout(fen + &line.join(" ") + "\n");
}

#[test]
fn a_formula_that_cannot_be_compiled_is_refused_with_the_cause() {
    let units =
        |count: usize| format!("p cnf {count} {count}\n{}", String::from_iter((1..=count).map(|n| format!("{n} 0 "))));
    for (formula, flags, cause) in [
        (EXCLUSIVE_OR, &["game"][..], "clause 2 has the negated literal -1"),
        ("p cnf 2 1\n1 two 0", &["sat"], "line 2: \"two\" is not a literal"),
        (&units(159), &["sat"], "159 variables in use and 159 clauses, it is too large"),
        (&units(17), &["game", "--witness"], "too large for a witness: the limits are 16 variables"),
        (&units(21), &["sat", "--witness"], "too large for a witness: the limits are 20 variables"),
        (&units(45), &["sat", "--svg", "large.svg"], "too large to draw"),
        (BOTH, &["sat", "--svg", "no/such/folder.svg"], "its folder does not exist"),
    ] {
        let message = refusal(&mut reduce(formula, &[&["--kind"], flags].concat()), 1);
        assert!(message.contains(cause), "{message}");
    }
    assert!(refusal(&mut reduce(BOTH, &[]), 2).contains("--kind"));
}

#[test]
fn the_picture_does_not_replace_the_formula() {
    let scratch = Scratch::new();
    let file = scratch.path("both.cnf");
    std::fs::write(&file, BOTH).unwrap();
    let message = refusal(otrera(&["reduce", "--kind", "sat", "--svg"]).args([&file, &file]), 1);
    assert!(message.contains("would be overwritten") && scratch.read("both.cnf") == BOTH, "{message}");
}
