//! Records, analysis and matches.

use serde_json::{Value, json};

use super::server::{Server, granted, refusal, text};
use crate::common::arena::{Scratch, real, wait_until};

fn lines(server: &Server, route: &str, body: Value) -> Vec<Value> {
    text(server.send(route, body.to_string())).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_record_is_opened_changed_and_opened_again() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, &[]);
    let file = "\u{feff}[White \"Zoë\"]\r\n1. D1-D7/G7 j7-h7/h5\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    let study = granted(server.send("record", file.collect::<Vec<u8>>()));
    assert_eq!(study["title"], "Zoë (white) against black");
    let changed =
        server.post("record/edit", json!({ "sgf": study["sgf"], "node": 1, "edit": { "play": ["a7-b7/c7"] } }));
    assert_eq!((&changed["node"], &changed["nodes"][1]["children"]), (&json!(3), &json!([2, 3])));
    assert_eq!(granted(server.send("record", changed["sgf"].as_str().unwrap()))["nodes"], changed["nodes"]);

    assert_eq!(granted(server.send("record", "4/4 w"))["nodes"][0]["fen"], "4/4 w");
    assert_eq!(refusal(server.send("record", "Q25q w")), "400 the board is larger than 25x25");
    let collection = "(;GM[18];W[djddgd])(;GM[18]SZ[8])";
    assert_eq!(granted(server.send("record?game=2", collection))["nodes"][0]["fen"], "2q2q2/8/q6q/8/8/Q6Q/8/2Q2Q2 w");
    assert_eq!(refusal(server.send("record?game=3", collection)), "404 there is no such game in the file");
    assert!(refusal(server.send("record", "1. d1-d7/g7 j7-h7/g7")).contains("move 2, \"j7-h7/g7\", is illegal"));
}

#[test]
fn the_deepest_record_that_can_be_read_can_be_studied() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, &[]);
    let nested = |depth| format!("(;GM[18]{}{})", "(;C[a])(;C[b]".repeat(depth), ")".repeat(depth));
    assert_eq!(granted(server.send("record", nested(630)))["nodes"].as_array().unwrap().len(), 1261);
    assert!(refusal(server.send("record", nested(700))).contains("nested more than"));
    assert!(refusal(server.send("record", format!("(;GM[18]{})", ";C[a]".repeat(10_001)))).contains("more than 10000"));
}

#[test]
fn analysis_gives_lines_and_a_review_finds_the_move_that_lost() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, &["--threads", "1"]);
    let news = lines(&server, "analysis", json!({ "position": "8", "lines": 3, "seconds": 0.2 }));
    assert_eq!(news.last().unwrap()["lines"].as_array().unwrap().len(), 3);
    let verdicts = lines(&server, "review", json!({ "start": "Q6q w", "plays": [["white", "a1-b1/c1"]] }));
    let [verdict] = &verdicts[..] else { panic!("{verdicts:?}") };
    assert_eq!([&verdict["mark"], &verdict["played"]["proved"], &verdict["best"]["proved"]], ["??", "loss", "win"]);
}

#[test]
fn a_match_shows_its_games_as_they_arrive() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, &["--match", "m"]);
    assert!(refusal(server.open("match")).contains("not the folder of a match"));
    for games in [2, 4] {
        scratch.play(&[real(100), real(200)], &format!("--size 6 --out m --games {games}"));
        wait_until(|| server.get("match")["played"] == games);
    }
    assert_eq!(server.get("match?skip=1")["games"][0]["game"], 3);
    assert_eq!(text(server.open("match/games/4/sgf")), scratch.read("m/games/000004.sgf"));
    assert_eq!(refusal(server.open("match/games/5/sgf")), "404 there is no such game");
}

#[test]
fn a_file_is_split_into_its_games_and_its_faults() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, &[]);
    let games = granted(server.send("records", "(;GM[1])(;GM[18]PW[Ann])"))["games"].clone();
    assert!(games[0]["error"].as_str().unwrap().contains("GM[1] is another game"), "{games}");
    assert_eq!(games[1]["title"], "Ann (white) against black");
    assert!(refusal(server.send("records", "(;GM[1])(;GM[2])")).starts_with("400 game 1, from line 1"));
    assert_eq!(refusal(server.send("records", "(;GM[18])".repeat(10_001))), "400 the file has more than 10000 games");
}

#[test]
fn an_edit_says_where_each_node_went_and_takes_comments_and_reviews() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, &["--threads", "1"]);
    let sgf = "(;GM[18]SZ[8:1]AW[aa]AB[ha]PL[W](;W[aabada];B[hagaha])(;W[aabaca]))";
    let edit = |node, edit| server.post("record/edit", json!({ "sgf": sgf, "node": node, "edit": edit }));
    assert_eq!(edit(1, "delete")["renumbered"], json!([0, null, 1, null]));
    assert_eq!(edit(2, "promote")["renumbered"], json!([0, 2, 1, 3]));

    let verdict = &lines(&server, "review", json!({ "start": "Q6q w", "plays": [["white", "a1-b1/c1"]] }))[0];
    let request = |node: &str| json!({ "sgf": sgf, "node": 0, "edit": { "play": [] }, "comments": { node: "mine" }, "reviews": { node: verdict["stored"] } });
    let nodes = server.post("record/edit", request("2"))["nodes"].clone();
    assert!(nodes[2]["comment"].as_str().unwrap().starts_with("mine\nFor white: lost"), "{nodes}");
    let better = &nodes[nodes[0]["children"][2].as_u64().unwrap() as usize];
    assert_eq!((&nodes[2]["mark"], &better["play"][1]), (&json!("??"), &verdict["best"]["moves"][0]));
    assert_eq!(server.refuse("record/edit", request("1")), "400 node 1 is not the move a1-b1/c1");
}
