//! What the server refuses.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::json;

use super::server::{Server, plies, refusal, route};
use crate::common::PATIENCE;
use crate::common::arena::{Scratch, wait_until};

#[test]
fn a_foreign_host_or_origin_is_refused() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, &["--allow-host", "club.example"]);
    assert!(server.url.starts_with("http://127.0.0.1:"));
    let status = |name, value| server.agent.get(&server.url).header(name, value).call().unwrap().status().as_u16();
    assert_eq!(["localhost:1", "club.example", "other.example"].map(|host| status("Host", host)), [200, 200, 403]);
    let origins = [server.url.as_str(), "http://127.0.0.1:1", "http://other.example", "null"];
    assert_eq!(origins.map(|origin| status("Origin", origin)), [200, 403, 403, 403]);
}

#[test]
fn each_limit_is_named_when_it_is_reached() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, &["--max-games", "1"]);
    let game = server.post("games", json!({}));
    assert!(server.refuse("games", json!({})).starts_with("507 the server holds its limit of 1 games"));
    assert_eq!(plies(&server.advance(&game)), 1);
    assert!(refusal(server.send("games", "{")).starts_with("400 Failed to parse"));
    assert_eq!(refusal(server.send("record", vec![b' '; (4 << 20) + 1])), "413 that is larger than the limit of 4 MB");

    let server = Server::start(&scratch, &["--rate", "1"]);
    wait_until(|| refusal(server.open("about")).starts_with("429 too many requests: the limit is 1 a second"));
}

#[test]
fn a_search_blocks_no_game_and_ends_when_its_request_goes_away() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, &["--searches", "1", "--threads", "1", "--movetime", "600000"]);
    let analyse =
        |seconds| server.send("analysis", json!({ "position": "10", "lines": 1, "seconds": seconds }).to_string());
    let endless = analyse(600);
    assert!(refusal(analyse(0)).starts_with("503 the server is busy"));
    let game = server.post("games", json!({ "computer": "white", "level": "medium" }));
    assert_eq!(plies(&server.advance(&game)), 1);
    drop(endless);
    wait_until(|| analyse(0).status() == 200);

    let game = server.post("games", json!({ "computer": "white", "level": "max" }));
    let reply = server.agent.post(format!("{}/api/{}", server.url, route(&game, "reply")));
    let impatient = reply.config().timeout_global(Some(std::time::Duration::from_millis(1500))).build();
    assert!(impatient.content_type("application/json").send(r#"{"ply": 0}"#).is_err());
    wait_until(|| analyse(0).status() == 200);
    assert_eq!(server.get(&route(&game, "")), game);
}

#[test]
fn a_port_in_use_is_named() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, &[]);
    let port = server.url.rsplit(':').next().unwrap();
    let (code, message) = scratch.run(&["serve", "--port", port, "--data", "other"]);
    assert!(code == 1 && message.contains(&format!("port {port} is in use")), "{message}");
}

/// Requests that never arrive: nothing, half a head, and half a body.
const STALLS: [&str; 3] =
    ["", "GET / HTTP/1.1\r\nHo", "POST /api/games HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{"];

fn connect(server: &Server, text: &str) -> TcpStream {
    let mut stream = TcpStream::connect(server.url.trim_start_matches("http://")).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream.write_all(text.as_bytes()).unwrap();
    stream
}

#[test]
fn idle_and_slow_connections_are_closed_but_a_long_search_is_not() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, &["--timeout", "1", "--threads", "1", "--movetime", "2500"]);
    let [idle, slow_head, slow_body] = STALLS;
    let streams = [idle, slow_head, slow_body, "GET /api/about HTTP/1.1\r\nHost: localhost\r\n\r\n"];
    let streams = streams.map(|text| connect(&server, text));
    assert_eq!(plies(&server.advance(&server.post("games", json!({ "computer": "white", "level": "max" })))), 1);
    let [idle, _, slow_body, answered] = streams.map(|mut stream| {
        let mut text = String::new();
        stream.read_to_string(&mut text).expect("the server closes it");
        text
    });
    assert!(idle.is_empty() && answered.starts_with("HTTP/1.1 200"), "{idle}{answered}");
    assert!(slow_body.contains("the request took more than 4 s to arrive"), "{slow_body}");
}

#[cfg(unix)]
#[test]
fn more_stalled_connections_than_it_has_files_keep_nobody_out() {
    let scratch = Scratch::new();
    for text in STALLS {
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", r#"ulimit -n 256 && exec "$0" "$@""#, crate::common::PROGRAM]);
        let server = Server::by_command(&mut shell, &scratch, &["--timeout", "86400"]);
        let _stalled: Vec<TcpStream> = (0..300).map(|_| connect(&server, text)).collect();
        assert_eq!(plies(&server.advance(&server.post("games", json!({})))), 1);
    }
}
