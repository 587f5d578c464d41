//! What outlasts the server.

use std::fs;

use serde_json::json;

use super::server::{Server, route, text};
use crate::common::arena::Scratch;

const FORMAT_1: &[u8] = include_bytes!("../../fixtures/format-1.sqlite");

#[test]
fn a_killed_server_keeps_its_games_and_an_upgrade_mixes_no_scores() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, &["--weights", "classic"]);
    let daily = |server: &Server| server.post("games", json!({ "daily": true }));
    let (finished, begun) = (server.finish(daily(&server)), server.advance(&daily(&server)));
    drop(server);

    let (server, name) = (Server::start(&scratch, &[]), json!({ "name": "A" }));
    assert_eq!(server.get(&route(&begun, "")), begun);
    assert!(server.refuse(&route(&server.finish(begun), "entry"), name.clone()).contains("the engine changed"));
    let fresh = server.finish(daily(&server));
    for game in [&finished, &fresh] {
        server.post(&route(game, "entry"), name.clone());
    }
    let boards = [fresh, finished].map(|game| json!({ "date": game["date"], "engine": game["engine"], "entries": 1 }));
    assert_eq!(server.get("boards")["boards"], json!(boards));
}

#[test]
fn a_database_in_format_1_opens_whole() {
    let scratch = Scratch::new();
    fs::write(scratch.path("otrera.sqlite"), FORMAT_1).unwrap();
    let server = Server::start(&scratch, &[]);
    assert_eq!(
        server.get("boards")["boards"],
        json!([{ "date": "2026-12-26", "engine": "0.1.0-28c333fe-medium", "entries": 1 }])
    );
    let entries = json!([{ "number": 1, "rank": 1, "name": "Penthesilea", "score": 0 }]);
    assert_eq!(server.get("boards/2026-12-26/0.1.0-28c333fe-medium")["entries"], entries);
    assert!(text(server.open("entries/1/sgf")).contains("RE[B+44]"));
    let game = server.get("games/7c0f5ba709429ec64273ea350ffe488f");
    assert_eq!((&game["moves"], &game["level"]), (&json!(["c1-c6/f6"]), &json!("easy")));
    assert_eq!(server.advance(&game)["position"]["turn"], "white");
}

#[test]
fn a_database_that_cannot_be_used_is_named_and_left_as_it_is() {
    let changed = |at: usize, bytes: &[u8]| [&FORMAT_1[..at], bytes, &FORMAT_1[at + bytes.len()..]].concat();
    for (bytes, cause) in [
        (b"a shopping list".repeat(99), "it is damaged"),
        (FORMAT_1[..FORMAT_1.len() / 2].to_vec(), "it is damaged"),
        (changed(4096, &[0xff; 64]), "it is damaged"),
        // The header holds the format at 60, and the application at 68.
        (changed(63, &[2]), "its format is 2"),
        (changed(68, b"Else"), "another program's"),
    ] {
        let scratch = Scratch::new();
        fs::write(scratch.path("otrera.sqlite"), &bytes).unwrap();
        let (code, message) = scratch.run(&["serve", "--port", "0", "--data", "."]);
        assert!(code == 1 && message.contains("otrera.sqlite") && message.contains(cause), "{message}");
        assert!(fs::read(scratch.path("otrera.sqlite")).unwrap() == bytes, "{cause}");
    }
}
