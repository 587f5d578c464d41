//! A Botzone bot on 8x8, in simple or JSON mode. The site's Black moves first, and is our White.

use std::io::{BufRead, Write};
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use serde::Deserialize;

use crate::engine::{Player, SearchRequest};
use crate::game::Position;
use crate::record::botzone::{Coordinates, SIDE};
use crate::sys::line::{self, Input, LINE_TOO_LONG, Line, LineEnd, MAX_LINE_BYTES, quote};

pub const KEEP_RUNNING: &str = ">>>BOTZONE_REQUEST_KEEP_RUNNING<<<";

/// A public runner polls the pipe before each line that it reads, and so misses a line that came with the one before.
const BETWEEN_LINES: Duration = Duration::from_millis(20);

/// Each move burns one of the 56 empty squares, so a side's 29th turn is the last that can be asked for.
const MAX_TURN: usize = 29;

enum Request {
    /// Every move so far, the opponent's and ours in turn.
    History(Vec<Coordinates>),
    /// For a bot that was kept running: the opponent's last move.
    Reply(Coordinates),
}

#[derive(Deserialize)]
struct History {
    requests: Vec<Coordinates>,
    #[serde(default)]
    responses: Vec<Coordinates>,
}

/// Answers one request or, if it `keeps_running`, each until the input ends. It never ponders, since Botzone charges
/// that to the next turn.
pub fn serve(mut player: Player, keeps_running: bool, mut input: Input, output: &mut dyn Write) -> anyhow::Result<()> {
    let mut known = None;
    while let Some(first) = next_line(&mut input)? {
        let is_json = first.starts_with('{');
        let position = match if is_json { read_json(&first)? } else { read_simple(&first, &mut input)? } {
            Request::History(history) => replay(&history)?,
            Request::Reply(reply) => play(&known.context("the first request must give the whole game")?, reply)?,
        };
        let best = player.think(&position, SearchRequest::BEST).best();
        let answer = Coordinates::of(best);
        let answer = if is_json { serde_json::json!({ "response": answer }).to_string() } else { answer.line() };
        line::send(output, &format!("{answer}\n"))?;
        if !keeps_running {
            return Ok(());
        }
        known = Some(best.map_or(Ok(position), |mv| position.play(mv))?);
        std::thread::sleep(BETWEEN_LINES);
        line::send(output, &format!("{KEEP_RUNNING}\n"))?;
    }
    known.map(drop).context("the input ended before a request")
}

/// The next that is not blank.
fn next_line(input: &mut impl BufRead) -> anyhow::Result<Option<String>> {
    for line in line::lines(input, MAX_LINE_BYTES) {
        let Line { bytes, end } = line?;
        ensure!(end != LineEnd::TooLong, LINE_TOO_LONG);
        line::log_input(&bytes);
        if let text @ [_, ..] = line::trimmed(&bytes) {
            return Ok(Some(String::from_utf8_lossy(text).into_owned()));
        }
    }
    Ok(None)
}

fn read_simple(first: &str, input: &mut impl BufRead) -> anyhow::Result<Request> {
    if let Some(reply) = Coordinates::read(first) {
        return Ok(Request::Reply(reply));
    }
    let Some(turn) = first.parse().ok().filter(|turn| (1..=MAX_TURN).contains(turn)) else {
        bail!("{} is neither a turn's number, from 1 to {MAX_TURN}, nor six coordinates", quote(first));
    };
    let lines = 2 * turn - 1;
    let read = |done| {
        let line = next_line(input)?.with_context(|| format!("turn {turn} needs {lines} lines, but has {done}"))?;
        Coordinates::read(&line).with_context(|| format!("{} is not six coordinates", quote(&line)))
    };
    (0..lines).map(read).collect::<Result<_, _>>().map(Request::History)
}

fn read_json(line: &str) -> anyhow::Result<Request> {
    let value: serde_json::Value = serde_json::from_str(line).context("the request is not one line of JSON")?;
    if value.get("x0").is_some() {
        return Ok(Request::Reply(serde_json::from_value(value).context("bad request")?));
    }
    let History { requests, responses } = serde_json::from_value(value).context("bad request")?;
    ensure!(requests.len() == responses.len() + 1, "there must be one more of the requests than of the responses");
    let pairs = requests.iter().zip(&responses).flat_map(|(&request, &response)| [request, response]);
    Ok(Request::History(pairs.chain(requests.last().copied()).collect()))
}

/// The first mover's history begins with no move.
fn replay(history: &[Coordinates]) -> anyhow::Result<Position> {
    let moves = history.strip_prefix(&[Coordinates::of(None)]).unwrap_or(history);
    moves.iter().try_fold(Position::start(SIDE, SIDE)?, |position, &coordinates| play(&position, coordinates))
}

fn play(position: &Position, coordinates: Coordinates) -> anyhow::Result<Position> {
    let played = coordinates.to_move().context("it is off the board").and_then(|mv| Ok(position.play(mv)?));
    played.with_context(|| format!("illegal move {}", coordinates.line()))
}
