//! An engine that speaks UCI as Fairy-Stockfish does.

use super::{Answer, Driver, Identity, Seat, read_move, word_after};
use crate::game::{Game, Position};
use crate::protocol::uci::write_move;
use crate::tools::arena::clock::{Clock, Pace};
use crate::tools::arena::fault::{Fault, quote};
use crate::tools::arena::pipes::{Deadline, Pipes};
use crate::tools::arena::result::Reason;

pub struct Uci {
    seat: Seat,
    pipes: Pipes,
    identity: Identity,
}

impl Uci {
    pub fn start(seat: &Seat) -> Result<Uci, Fault> {
        let mut uci = Uci { seat: seat.clone(), pipes: seat.open()?, identity: Identity::default() };
        let (mut name, mut offered, mut has_amazons) = (None, Vec::new(), true);
        uci.exchange("uci", "uciok", seat.deadline(), |line| {
            name = line.strip_prefix("id name ").map(str::to_owned).or(name.take());
            if let Some((option, rest)) = line.strip_prefix("option name ").and_then(|rest| rest.split_once(" type ")) {
                has_amazons &= option != "UCI_Variant" || rest.split_whitespace().any(|word| word == "amazons");
                offered.push(option.to_lowercase());
            }
        })?;
        uci.identity.name = name;
        if !has_amazons {
            return Err(Fault::new(Reason::ProtocolError, "does not offer the variant amazons"));
        }
        uci.pipes.send("setoption name UCI_Variant value amazons");
        for (option, value) in &seat.contestant.options {
            // UCI has no refusals, so a misspelt option would go unnoticed.
            if !offered.contains(&option.to_lowercase()) {
                return Err(Fault::new(Reason::ProtocolError, format!("has no option {}", quote(option))));
            }
            uci.pipes.send(&format!("setoption name {option} value {value}"));
        }
        uci.exchange("isready", "readyok", seat.deadline(), |_| {})?;
        Ok(uci)
    }

    /// Returns the first line that begins with the word `awaited`, and shows `observe` those before it.
    fn exchange(
        &mut self,
        command: &str,
        awaited: &str,
        deadline: Deadline,
        mut observe: impl FnMut(&str),
    ) -> Result<String, Fault> {
        self.pipes.send(command);
        loop {
            let line = self.pipes.line(deadline).map_err(|fault| fault.after(command))?;
            if line.split_whitespace().next() == Some(awaited) {
                return Ok(line);
            }
            observe(&line);
        }
    }

    fn go(&self, clock: &Clock, clocks: &[Clock; 2]) -> String {
        let mut words = vec!["go".to_owned()];
        match clock.pace {
            Some(Pace::PerMove { ms }) => words.push(format!("movetime {ms}")),
            Some(Pace::PerGame { .. }) => words.extend(["w", "b"].iter().zip(clocks).filter_map(|(side, clock)| {
                let Pace::PerGame { increment_ms, .. } = clock.pace? else { return None };
                // To Stockfish, a time of 0 is no clock at all.
                Some(format!("{side}time {} {side}inc {increment_ms}", clock.left_ms().max(1)))
            })),
            None => {}
        }
        words.extend(self.seat.contestant.go.clone());
        words.join(" ")
    }
}

fn position(game: &Game) -> String {
    let start = match *game.start() {
        start if start == Position::default() => "startpos".to_owned(),
        start => format!("fen {start} - - 0 1"),
    };
    let moves: String = game.plays().iter().map(|&(_, mv)| format!(" {}", write_move(mv))).collect();
    format!("position {start}{}{moves}", if moves.is_empty() { "" } else { " moves" })
}

fn score(info: &str) -> Option<String> {
    let number = |key| word_after(info, key)?.parse::<i32>().ok();
    let mate = || number("mate").map(|moves| format!("{}M{}", if moves > 0 { '+' } else { '-' }, moves.unsigned_abs()));
    number("cp").map(|hundredths| format!("{:+.2}", f64::from(hundredths) / 100.0)).or_else(mate)
}

impl Driver for Uci {
    fn identity(&self) -> Identity {
        self.identity.clone()
    }

    fn begin(&mut self, _: &Game, clock: &Clock) -> Result<(), Fault> {
        if clock.pace.is_none() && self.seat.contestant.go.is_none() {
            let advice = "would think for ever: give --movetime, --tc, or a setting such as go='nodes 10000'";
            return Err(Fault::new(Reason::ProtocolError, advice));
        }
        self.pipes.send("ucinewgame");
        self.exchange("isready", "readyok", self.seat.deadline(), |_| {}).map(drop)
    }

    fn choose(&mut self, game: &Game, clocks: &[Clock; 2]) -> Result<Answer, Fault> {
        let (clock, mut answer) = (&clocks[game.position().turn().index()], Answer::default());
        self.pipes.send(&position(game));
        let deadline = self.seat.move_deadline(clock.allowance());
        let line = self.exchange(&self.go(clock, clocks), "bestmove", deadline, |info| {
            if let Some(score) = score(info).filter(|_| word_after(info, "multipv").is_none_or(|line| line == "1")) {
                answer.score = Some(score);
                answer.depth = word_after(info, "depth").and_then(|depth| depth.parse().ok());
            }
        })?;
        let choice = match word_after(&line, "bestmove").unwrap_or_default() {
            "(none)" | "0000" | "resign" => None,
            text => Some(read_move(text)?),
        };
        Ok(Answer { choice, time: deadline.elapsed(), ..answer })
    }

    fn dismiss(&mut self) {
        self.pipes.close(Some("quit"));
    }
}
