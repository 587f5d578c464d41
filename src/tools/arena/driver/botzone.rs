//! A Botzone bot, which is started afresh for each move unless it asks to be kept.

use serde_json::{Map, Value, json};

use super::{Answer, Driver, EngineSetup, Identity, Started};
use crate::game::{Clock, Game, Move, Position};
use crate::protocol::botzone::KEEP_RUNNING;
use crate::record::botzone::{Coordinates, SIDE};
use crate::tools::arena::fault::{Fault, quote};
use crate::tools::arena::pipes::{Deadline, EXIT_WAIT, MAX_REPLY_BYTES, Pipes};
use crate::tools::arena::result::Reason;
use crate::tools::arena::time_limit::TimeLimit;

/// On the site these are a bot's settings. Here its trial has to find them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mode {
    is_json: bool,
    /// Any other bot has its input closed, since it may read to the end.
    keeps_running: bool,
}

pub struct Botzone {
    setup: EngineSetup,
    /// A process that knows the game but for the opponent's last move.
    kept: Option<Pipes>,
    has_moved: bool,
    /// The `data` and `globaldata` that a bot in JSON mode has asked to be given back.
    saved: Map<String, Value>,
}

impl Botzone {
    /// There is no handshake, so all that can be checked is that the program runs.
    pub fn start(setup: &EngineSetup) -> Started {
        drop(setup.open()?);
        let botzone = Botzone { setup: setup.clone(), kept: None, has_moved: false, saved: Map::new() };
        Ok((Box::new(botzone), Identity::default()))
    }

    /// Every request and response so far, and in simple mode the turn's number first.
    fn history(&self, game: &Game, is_json: bool) -> Vec<String> {
        let opener = game.history().len().is_multiple_of(2).then_some(None);
        let moves = opener.into_iter().chain(game.moves().map(Some)).map(Coordinates::of);
        if !is_json {
            return [(game.history().len() / 2 + 1).to_string()]
                .into_iter()
                .chain(moves.map(Coordinates::line))
                .collect();
        }
        let [requests, responses] = [0, 1].map(|first| moves.clone().skip(first).step_by(2).collect::<Vec<_>>());
        let mut request = json!({ "requests": requests, "responses": responses, "data": "", "globaldata": "" });
        self.saved.iter().for_each(|(key, value)| request[key] = value.clone());
        vec![request.to_string()]
    }

    /// `None` to resign.
    fn read_answer(&mut self, pipes: &mut Pipes, is_json: bool, deadline: Deadline) -> Result<Option<Move>, Fault> {
        let mut text = String::new();
        // JSON may be laid out over several lines.
        let is_cut_short =
            |text: &str| is_json && serde_json::from_str::<Value>(text).is_err_and(|error| error.is_eof());
        while text.is_empty() || text.len() < MAX_REPLY_BYTES && is_cut_short(&text) {
            text += &pipes.line(deadline)?;
        }
        let coordinates = match serde_json::from_str::<Value>(&text) {
            Ok(answer) if is_json => {
                let saved = ["data", "globaldata"].map(|key| Some((key.to_owned(), answer.get(key)?.clone())));
                self.saved.extend(saved.into_iter().flatten());
                Coordinates::from_json(&answer["response"])
            }
            _ => Coordinates::read(&text).filter(|_| !is_json),
        };
        let fault = || Fault::new(Reason::IllegalMove, format!("played {}: a move is six coordinates", quote(&text)));
        coordinates
            .filter(|read| read.is_none() || read.to_move().is_some())
            .map(Coordinates::to_move)
            .ok_or_else(fault)
    }
}

fn send(pipes: &mut Pipes, request: &[String], mode: Mode) {
    request.iter().for_each(|line| pipes.send(line));
    if !mode.keeps_running {
        pipes.end_input();
    }
}

/// Lines of debugging text may come between the move and the request.
fn asks_to_be_kept(pipes: &mut Pipes) -> bool {
    let deadline = Deadline::after(EXIT_WAIT, Reason::Hang);
    std::iter::from_fn(|| pipes.line(deadline).ok()).any(|line| line == KEEP_RUNNING)
}

impl Driver for Botzone {
    fn begin(&mut self, game: &Game) -> Result<(), Fault> {
        if Position::start(SIDE, SIDE) != Ok(*game.start()) {
            return Err(Fault::new(Reason::ProtocolError, "plays only from the standard 8x8 start: give --size 8"));
        }
        (self.kept, self.has_moved) = (None, false);
        self.saved.remove("data");
        Ok(())
    }

    /// Asks for the first move in each mode in turn. If neither works, the games count the fault.
    fn examine(&mut self, start: &Position, identity: &mut Identity) -> Result<(), Fault> {
        for is_json in [false, true] {
            let (mut pipes, deadline) = (self.setup.open()?, self.setup.deadline());
            send(&mut pipes, &self.history(&Game::new(*start), is_json), Mode::default());
            if self.read_answer(&mut pipes, is_json, deadline).is_ok() {
                identity.botzone = Mode { is_json, keeps_running: asks_to_be_kept(&mut pipes) };
                break;
            }
        }
        Ok(())
    }

    fn choose(&mut self, game: &Game, clocks: &[Option<Clock>; 2]) -> Result<Answer, Fault> {
        let mode = self.setup.known.botzone;
        let last = game.history().last().map(|&(_, mv)| Coordinates::of(Some(mv)));
        let (mut pipes, request) = match self.kept.take().zip(last) {
            Some((pipes, last)) => (pipes, vec![if mode.is_json { json!(last).to_string() } else { last.line() }]),
            None => (self.setup.open()?, self.history(game, mode.is_json)),
        };

        // Botzone gives twice the time on the first turn, and bots count on it.
        let clock = match self.setup.spec.time_limit {
            Some(TimeLimit::PerMove { ms }) if !self.has_moved => Some(TimeLimit::PerMove { ms: 2 * ms }.clock()),
            _ => clocks[game.position().turn().index()],
        };
        self.has_moved = true;
        let deadline = self.setup.move_deadline(clock);
        send(&mut pipes, &request, mode);
        let choice = self.read_answer(&mut pipes, mode.is_json, deadline)?;
        let answer = Answer { choice, time: deadline.elapsed(), ..Answer::default() };
        // The wait also lets a bot finish writing its own files.
        self.kept = (asks_to_be_kept(&mut pipes) && mode.keeps_running).then_some(pipes);
        Ok(answer)
    }

    fn quit(&mut self) {
        self.kept = None;
    }
}
