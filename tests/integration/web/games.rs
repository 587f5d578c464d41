//! Games and leaderboards.

use serde_json::{Value, json};

use super::server::{Server, plies, route, text};
use crate::common::arena::Scratch;

#[test]
fn a_move_that_is_sent_twice_or_raced_is_played_once() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, &[]);
    let game = server.post("games", json!({ "computer": "black", "level": "medium" }));
    let moves = ["d1-d7/g7", "d1-d7/g7", "g1-g7/d7", "g1-g7/d7", "a4-e4/e7", "a4-e4/e7"];
    let race = |action: &str, bodies: [Value; 6]| {
        let (server, route) = (&server, &route(&game, action));
        std::thread::scope(|scope| {
            let racers = bodies.map(|body| scope.spawn(move || server.send(route, body.to_string()).status().as_u16()));
            racers.map(|racer| racer.join().unwrap())
        })
    };
    let statuses = race("move", moves.map(|mv| json!({ "ply": 0, "move": mv })));
    assert_eq!(race("reply", moves.map(|_| json!({ "ply": 1 }))), [200; 6]);
    let game = server.get(&route(&game, ""));
    assert_eq!(plies(&game), 2);
    assert_eq!(statuses, moves.map(|mv| if game["moves"][0] == mv { 200 } else { 409 }));
}

#[test]
fn what_the_rules_forbid_is_refused_with_its_cause() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, &[]);
    let game = server.post("games", json!({ "computer": "black" }));
    let refuse = |action, body| server.refuse(&route(&game, action), body);
    assert_eq!(refuse("move", json!({ "ply": 0, "move": "d1-d10/d9" })), "400 d1-d10/d9 is illegal: d10 is occupied");
    assert_eq!(refuse("move", json!({ "ply": 2, "move": "d1-d7/g7" })), "409 the game has changed: it now has 0 moves");
    assert!(refuse("move", json!({ "ply": 0, "move": "d1-d7/g7", "fen": "Q1q w" })).starts_with("409 the game has"));
    assert_eq!(refuse("reply", json!({ "ply": 0 })), "409 it is not the computer's turn");
    assert_eq!(refuse("take-back", json!({ "ply": 0 })), "409 there is no move to take back");
    server.advance(&game);
    assert_eq!(refuse("move", json!({ "ply": 1, "move": "j7-i7/j7" })), "409 it is the computer's turn");
    assert_eq!(server.refuse("games/none/reply", json!({ "ply": 0 })), "404 there is no such game");
    assert_eq!(server.refuse("games", json!({ "start": "26" })), "400 each side must be from 4 to 25");
    assert_eq!(server.refuse("games", json!({ "daily": true, "level": "easy" })), "400 the Daily game has no settings");
}

#[test]
fn a_turn_is_taken_back_with_its_reply_even_at_the_end() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, &["--movetime", "5"]);
    let game = server.finish(server.post("games", json!({ "start": "6x5", "computer": "white", "level": "max" })));
    let earlier = server.post(&route(&game, "take-back"), json!({ "ply": plies(&game) }));
    assert_eq!(plies(&earlier), plies(&game) / 2 * 2 - 1);
    assert_eq!((&earlier["score"], &earlier["position"]["turn"]), (&Value::Null, &json!("black")));
}

#[test]
fn two_people_play_both_sides_until_the_count() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, &[]);
    let game = server.post("games", json!({ "start": "Q6q w" }));
    server.post(&route(&game, "move"), json!({ "ply": 0, "move": "a1-b1/e1" }));
    let game = server.get(&route(&game, ""));
    assert_eq!((&game["position"]["ending"]["result"], &game["score"]), (&json!("W+1"), &Value::Null));
    assert_eq!(server.refuse(&route(&game, "move"), json!({ "ply": 1, "move": "h1-g1/h1" })), "409 the game is over");
}

#[test]
fn the_daily_game_is_the_same_whatever_the_threads_and_the_instructions() {
    let folders = [Scratch::new(), Scratch::new()];
    let servers = [
        Server::with_simd(&folders[0], &["--threads", "1"], "scalar"),
        Server::with_simd(&folders[1], &["--threads", "3"], ""),
    ];
    // Midnight may come between the two.
    let games =
        std::iter::repeat_with(|| servers.each_ref().map(|server| server.post("games", json!({ "daily": true }))))
            .find(|[first, second]| first["date"] == second["date"])
            .unwrap();
    assert_eq!(plies(&games[0]), 2);
    let [first, second] = [0, 1].map(|which| servers[which].finish(games[which].clone()));
    // Some days the computer shuts this player in very early.
    assert!(plies(&first) > 10);
    assert_eq!(
        [&first["moves"], &first["score"], &first["engine"]],
        [&second["moves"], &second["score"], &second["engine"]]
    );
}

#[test]
fn only_a_finished_daily_game_is_entered_once_and_with_the_servers_score() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, &[]);
    let (game, name) = (server.post("games", json!({ "daily": true })), json!({ "name": " <b>A]'; -- " }));
    let entry = route(&game, "entry");
    assert_eq!(server.refuse(&entry, name.clone()), "409 the game is not over");
    let game = server.finish(game);
    let undo = server.refuse(&route(&game, "take-back"), json!({ "ply": plies(&game) }));
    assert_eq!(undo, "409 a Daily move cannot be taken back");
    assert!(server.refuse(&entry, json!({ "name": "A", "score": 999 })).contains("unknown field `score`"));
    for bad in [" ", "two\nlines", &"n".repeat(41)] {
        assert_eq!(server.refuse(&entry, json!({ "name": bad })), "400 a name is one line of 1 to 40 characters");
    }
    assert_eq!(server.post(&entry, name.clone()), server.post(&entry, name.clone()));
    assert_eq!(server.refuse(&entry, json!({ "name": "B" })), "409 this game is already entered");

    let board = server.get(&format!("boards/{}/{}", game["date"].as_str().unwrap(), game["engine"].as_str().unwrap()));
    assert_eq!(board["entries"], json!([{ "number": 1, "rank": 1, "name": "<b>A]'; --", "score": game["score"] }]));
    let sgf = text(server.open("entries/1/sgf"));
    assert!(sgf.contains(r"PW[<b>A\]'; --]") && sgf.matches("\n;").count() == plies(&game), "{sgf}");

    let casual = server.post("games", json!({ "start": "Q9*q w", "computer": "black" }));
    assert_eq!(casual["score"], 109);
    assert_eq!(server.refuse(&route(&casual, "entry"), name), "409 only the Daily game has a leaderboard");
}

#[test]
fn a_preview_is_not_stored_and_only_a_recent_daily_game_can_be_begun() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, &["--max-games", "1"]);
    let preview = server.post("games", json!({ "daily": true, "preview": true }));
    let game = server.post("games", json!({ "daily": true, "date": preview["date"] }));
    assert_eq!((&preview["id"], &preview["moves"]), (&Value::Null, &game["moves"]));
    assert!(server.refuse("games", json!({ "daily": true, "date": "2020-01-01" })).starts_with("409 only the Daily"));
    assert_eq!(server.refuse("games", json!({ "date": game["date"] })), "400 only the Daily game takes a date");
}

#[test]
fn a_score_is_confirmed_only_with_the_engines_own_replies() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, &[]);
    let game = server.finish(server.post("games", json!({ "daily": true })));
    let check = |moves: &[Value]| {
        let found = server.post("daily/check", json!({ "date": game["date"], "moves": moves }));
        json!([found["score"], found["differs_at"]])
    };
    let moves = game["moves"].as_array().unwrap();
    assert_eq!(check(moves), json!([game["score"], null]));
    assert_eq!(check(&moves[..5]), json!([null, null]));
    assert_eq!(check(&[&moves[..3], &moves[5..6]].concat()), json!([null, 4]));
    let refusal = server.refuse("daily/check", json!({ "date": "today", "moves": [] }));
    assert_eq!(refusal, "400 a date is written as 2027-01-31");
}
