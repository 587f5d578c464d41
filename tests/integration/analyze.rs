//! `otrera analyze`.

use std::fs;

use crate::common::PROGRAM;
use crate::common::arena::{Scratch, real};
use otrera::engine::{Engine, Limits, Options};
use otrera::game::{Move, Position};
use serde_json::Value;

const BLUNDER_PLY: usize = 9;

fn analyze(scratch: &Scratch, args: &[&str]) -> (i32, String) {
    scratch.run(&[&["analyze", "--threads", "1", "--hash", "4", "--nodes", "30000"], args].concat())
}

fn json(scratch: &Scratch, args: &[&str]) -> Value {
    serde_json::from_str(&analyze(scratch, &[args, &["--json"]].concat()).1).unwrap()
}

/// An 8x8 game between equals, but for one move of White's: the one that leaves it fewest moves.
fn game_with_a_blunder() -> String {
    let mut options = Options::default();
    (options.threads, options.hash_mb) = (1, 4);
    let (mut engine, mut limits) = (Engine::new(options).unwrap(), Limits::default());
    limits.nodes = Some(30_000);
    let mut position = Position::start(8, 8).unwrap();
    let mut text = format!("[White \"<b>&\"]\n[FEN \"{position}\"]\n\n");
    for ply in 1.. {
        let freedom = |mv: &Move| position.play(*mv).unwrap().with_turn(position.turn()).legal_moves().len();
        let worst = || position.legal_moves().into_iter().min_by_key(freedom);
        let Some(mv) = (if ply == BLUNDER_PLY { worst() } else { engine.search(&position, limits).best() }) else {
            break;
        };
        position = position.play(mv).unwrap();
        text += &format!("{ply}. {mv}\n");
    }
    text
}

#[test]
fn a_planted_blunder_is_found_and_shown_everywhere() {
    let scratch = Scratch::new();
    fs::write(scratch.path("game.txt"), game_with_a_blunder()).unwrap();
    let review = json(&scratch, &["game.txt", "--sgf", "notes.sgf", "--svg", "graph.svg"]);
    let moves = review["moves"].as_array().unwrap();
    let loss = |entry: &&Value| (entry["loss"]["margin"].as_f64().unwrap() * 100.0) as i64;
    let chance_lost = |entry: &&Value| (entry["loss"]["win_probability"].as_f64().unwrap() * 1000.0) as i64;
    let worst = moves.iter().max_by_key(chance_lost).unwrap();
    assert_eq!((&worst["ply"], &worst["mark"]), (&BLUNDER_PLY.into(), &"??".into()), "{review}");
    assert!(review["turning_points"].as_array().unwrap().contains(&BLUNDER_PLY.into()));

    let proved = review["proved"]["ply"].as_u64().unwrap() as usize;
    assert_eq!(review["proved"]["winner"], "black");
    assert!(proved > BLUNDER_PLY && proved < moves.len() - 8);
    assert!(
        moves[proved..]
            .iter()
            .all(|entry| entry["best"]["proved"] == if entry["colour"] == "black" { "win" } else { "loss" })
    );
    assert!(moves[moves.len() - 4..].iter().all(|entry| loss(&entry) == 0), "filling in good order loses nothing");

    assert!(
        scratch.read("notes.sgf").contains("Blunder, and a turning point")
            && scratch.read("notes.sgf").contains(")\n(;W[")
    );
    assert_eq!(
        scratch.run(&["convert", "notes.sgf", "--to", "fen"]),
        scratch.run(&["convert", "game.txt", "--to", "fen"])
    );
    let graph = scratch.read("graph.svg");
    assert!(graph.contains(&format!("9. {}??", worst["move"].as_str().unwrap())) && graph.contains("&lt;b&gt;&amp;"));
}

#[test]
fn annotating_again_repeats_no_comment() {
    let scratch = Scratch::new();
    fs::write(scratch.path("game.txt"), "1. d1-d7/g7 {Mine} j7-j6/j7").unwrap();
    json(&scratch, &["game.txt", "--sgf", "once.sgf"]);
    json(&scratch, &["once.sgf", "--sgf", "twice.sgf"]);
    assert!(scratch.read("once.sgf").contains("Mine\nFor white"), "{}", scratch.read("once.sgf"));
    assert_eq!(scratch.read("twice.sgf"), scratch.read("once.sgf"));
}

#[test]
fn a_position_gets_its_best_lines_and_its_territory() {
    let scratch = Scratch::new();
    fs::write(scratch.path("game.txt"), "1. d1-d7/g7 j7-h7/h5").unwrap();
    let analysis = json(&scratch, &["game.txt", "--ply", "1", "--multipv", "4"]);
    assert_eq!((&analysis["turn"], analysis["lines"].as_array().unwrap().len()), (&"black".into(), 4));
    assert!((0.01..0.99).contains(&analysis["lines"][0]["win_probability"].as_f64().unwrap()));
    assert!(analysis["territory"]["white"].as_array().unwrap().contains(&"a1".into()));
    assert!(analyze(&scratch, &["12"]).1.contains("For white, to move"));
    assert!(analyze(&scratch, &["Q*q w"]).1.contains("white has no move"));
}

#[test]
fn a_bad_game_does_not_cost_the_rest_of_a_folder() {
    let scratch = Scratch::new();
    fs::create_dir(scratch.path("games")).unwrap();
    for (name, text) in [("a.txt", "1. d1-d7/g7"), ("a.SGF", "(;W[djddgd];W[gjgigh])"), ("b.txt", "1. d1-d10/d9")] {
        fs::write(scratch.path("games").join(name), text).unwrap();
    }
    let (code, text) = analyze(&scratch, &["games", "--out", "games"]);
    assert!(code == 1 && text.contains("b.txt") && text.contains("1 left out, 2 analysed"), "{text}");
    assert!(["a", "a-2"].iter().all(|name| scratch.read(&format!("games/{name}.analysis.svg")).contains("<polyline")));
    for (args, cause) in [
        (&["games", "--svg", "one.svg"][..], "there are 2"),
        (&["games/a.txt", "--sgf", "games/a.txt"], "would be overwritten"),
        (&["games/a.txt", "--ply", "2"], "the game has 1"),
        (&["8", "--svg", "one.svg"], "need a game"),
        (&["nothing.sgf"], "not a file"),
    ] {
        let (code, text) = analyze(&scratch, args);
        assert!(code == 1 && text.contains(cause), "{text}");
    }
}

#[test]
fn the_log_has_each_search() {
    let scratch = Scratch::new();
    analyze(&scratch, &["8", "--log", "analysis.log"]);
    let log = scratch.read("analysis.log");
    assert!(log.contains("white: info depth") && log.contains("in 2q2q2/8/"), "{log}");
}

#[test]
fn each_position_of_a_list_gets_an_answer() {
    let scratch = Scratch::new();
    fs::write(scratch.path("list.txt"), "Q3*q1 w\r\n\r\nq*1Q*/2***/1*3/1*1** w\r\nQ*q w\r\n").unwrap();
    let (code, text) = analyze(&scratch, &["list.txt", "--json"]);
    let answers: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((code, answers.len()), (0, 3), "{text}");
    let line = &answers[1]["lines"][0];
    assert_eq!((&line["margin_kind"], &line["margin_bounds"]), (&"exact".into(), &vec![-2, -2].into()));
    assert_eq!(answers.iter().map(|answer| answer["lines"].as_array().unwrap().len()).collect::<Vec<_>>(), [3, 3, 0]);

    fs::write(scratch.path("list.txt"), "Q3*q1 w\nQ3/q1 w\nQ1q w\n").unwrap();
    let (code, text) = analyze(&scratch, &["list.txt"]);
    assert!(code == 1 && text.matches("For white, to move").count() == 2 && text.contains("line 2"), "{text}");
}

fn play_a_match(scratch: &Scratch, games: u32) {
    let engines = [format!("name=Ada '{PROGRAM}' --level easy"), format!("name=Bob {}", real(3000))];
    scratch.play(&engines, &format!("--games {games} --size 6 --out games"));
}

#[test]
fn a_summary_tells_the_players_apart_and_resumes() {
    let scratch = Scratch::new();
    let summary = |more: &[&str]| {
        let (code, text) =
            scratch.run(&[&["analyze", "games", "--summary", "--json", "--nodes", "5000"], more].concat());
        assert_eq!(code, 0, "{text}");
        text.lines().filter_map(|line| serde_json::from_str(line).ok()).collect::<Vec<Value>>()
    };
    play_a_match(&scratch, 4);
    summary(&["--threads", "3"]);
    let saved = scratch.read("games/reviews.jsonl");
    fs::write(scratch.path("games/reviews.jsonl"), &saved[..saved.len() - 100]).unwrap();
    play_a_match(&scratch, 6);
    let resumed = summary(&["--threads", "3", "--log", "resumed.log"]);
    assert!(scratch.read("games/reviews.jsonl").starts_with(&saved));
    assert_eq!(scratch.read("games/reviews.jsonl").lines().count(), 6);
    assert_eq!(resumed, summary(&["--threads", "1", "--out", "afresh"]));

    let [ada, bob] = &resumed[..] else { panic!("{resumed:?}") };
    let wins = |player: &Value| player["white"]["wins"].as_u64().unwrap() + player["black"]["wins"].as_u64().unwrap();
    let loss = |player: &Value| player["mean_loss"]["opening"]["win_probability"].as_f64().unwrap();
    let won = scratch.results("games").iter().filter(|game| game[game["winner"].as_str().unwrap()] == "Bob").count();
    assert_eq!(
        (&ada["player"], &ada["games"], wins(bob), wins(ada) + wins(bob)),
        (&"Ada".into(), &6.into(), won as u64, 6)
    );
    assert!(loss(ada) > loss(bob) && ada["worst_moves"][0]["mark"] == "??", "{resumed:?}");
    assert_eq!(summary(&["--player", "ada", "--log", "none.log"]), std::slice::from_ref(ada));
    assert!(!scratch.read("none.log").contains("info depth") && scratch.read("resumed.log").contains("info depth"));
    let (code, text) = analyze(&scratch, &["games", "--player", "Eve"]);
    assert!(code == 1 && text.contains("the names include Ada, Bob"), "{text}");
}

#[test]
fn openings_that_mirror_each_other_are_counted_as_one() {
    let scratch = Scratch::new();
    fs::write(scratch.path("games.txt"), "1. d1-d7/g7\n\n1. a4-b5/c6\n\n[White \"WHITE\"]\n1. g1-g7/d7\n").unwrap();
    let openings = &json(&scratch, &["games.txt", "--summary", "--player", "white"])["openings"];
    assert_eq!((&openings[0]["moves"][0], &openings[0]["results"]["games"]), (&"d1-d7/g7".into(), &2.into()));
}

#[test]
fn a_missed_only_move_becomes_a_puzzle() {
    let scratch = Scratch::new();
    // On the first board only b2-a2/b2 wins, and on the second three moves do.
    let games = "[FEN \"3/1Q*/q** w\"]\n\n1. b2-b3/b2\n\n[FEN \"Q3q2 w\"]\n\n1. a1-b1/a1\n";
    fs::write(scratch.path("games.txt"), games).unwrap();
    let (code, text) = analyze(&scratch, &["games.txt", "--puzzles", "puzzles.sgf"]);
    assert!(code == 0 && text.matches("?? lost 100%; better was").count() == 2, "{text}");
    assert_eq!(scratch.run(&["convert", "puzzles.sgf", "--to", "fen"]).1, "3/Q**/q** b\n");
    assert!(scratch.read("puzzles.sgf").contains("(;W[bbabbb]TE[1]") && scratch.read("puzzles.sgf").contains("BM[1]"));
}
