//! A running server, and a player who knows only what it says.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};
use ureq::http::Response;
use ureq::{Agent, Body};

use crate::common::arena::Scratch;
use crate::common::{PATIENCE, PROGRAM};

pub struct Server {
    child: Child,
    pub url: String,
    pub agent: Agent,
}

impl Server {
    /// Its data is in `scratch`.
    pub fn start(scratch: &Scratch, flags: &[&str]) -> Server {
        Server::with_simd(scratch, flags, "")
    }

    pub fn with_simd(scratch: &Scratch, flags: &[&str], simd: &str) -> Server {
        Server::by_command(Command::new(PROGRAM).env("OTRERA_SIMD", simd), scratch, flags)
    }

    /// `command` runs the program with the arguments that are added to it.
    pub fn by_command(command: &mut Command, scratch: &Scratch, flags: &[&str]) -> Server {
        command.args(["serve", "--port", "0", "--data", ".", "--hash", "1"]).args(flags);
        let mut child =
            command.current_dir(scratch.path("")).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let url = BufReader::new(child.stdout.take().unwrap()).lines().next().expect("the server starts").unwrap();
        let config = Agent::config_builder().http_status_as_error(false).proxy(None).timeout_global(Some(PATIENCE));
        Server { child, url, agent: config.build().into() }
    }

    pub fn open(&self, route: &str) -> Response<Body> {
        self.agent.get(format!("{}/api/{route}", self.url)).call().unwrap()
    }

    pub fn send(&self, route: &str, body: impl AsRef<[u8]>) -> Response<Body> {
        let request = self.agent.post(format!("{}/api/{route}", self.url));
        request.content_type("application/json").send(body.as_ref()).unwrap()
    }

    #[track_caller]
    pub fn get(&self, route: &str) -> Value {
        granted(self.open(route))
    }

    #[track_caller]
    pub fn post(&self, route: &str, body: Value) -> Value {
        granted(self.send(route, body.to_string()))
    }

    /// The status and the message.
    pub fn refuse(&self, route: &str, body: Value) -> String {
        refusal(self.send(route, body.to_string()))
    }

    /// One ply: the computer's, or the first that is legal.
    pub fn advance(&self, game: &Value) -> Value {
        if game["position"]["turn"] == game["computer"] {
            return self.post(&route(game, "reply"), json!({ "ply": plies(game) }));
        }
        let (from, steps) = game["position"]["legal"].as_object().unwrap().iter().next().unwrap();
        let (to, arrows) = steps.as_object().unwrap().iter().next().unwrap();
        let arrow = arrows.as_str().unwrap().split(' ').next().unwrap();
        self.post(&route(game, "move"), json!({ "ply": plies(game), "move": format!("{from}-{to}/{arrow}") }))
    }

    pub fn finish(&self, mut game: Value) -> Value {
        while game["position"]["ending"].is_null() {
            game = self.advance(&game);
        }
        game
    }
}

/// As `kill -9` does.
impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

pub fn route(game: &Value, action: &str) -> String {
    format!("games/{}/{action}", game["id"].as_str().unwrap()).trim_end_matches('/').to_owned()
}

pub fn plies(game: &Value) -> usize {
    game["moves"].as_array().unwrap().len()
}

pub fn text(mut response: Response<Body>) -> String {
    response.body_mut().read_to_string().unwrap()
}

#[track_caller]
pub fn granted(response: Response<Body>) -> Value {
    let (status, text) = (response.status(), text(response));
    assert_eq!(status, 200, "{text}");
    serde_json::from_str(&text).unwrap()
}

pub fn refusal(response: Response<Body>) -> String {
    let (status, reply) = (response.status().as_u16(), serde_json::from_str::<Value>(&text(response)).unwrap());
    format!("{status} {}", reply["error"].as_str().unwrap_or("granted"))
}
