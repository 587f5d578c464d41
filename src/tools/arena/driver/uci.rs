//! An engine that speaks UCI as Fairy-Stockfish does.

use super::{Answer, Driver, EngineSetup, Identity, Started, read_move, word_after};
use crate::game::{Clock, Game, Position};
use crate::protocol::uci::write_move;
use crate::tools::arena::fault::{Fault, IGNORES_BOARD, quote};
use crate::tools::arena::pipes::{Deadline, Pipes};
use crate::tools::arena::result::Reason;
use crate::tools::arena::time_limit::{TimeLimit, game_time_ms};

const TRIAL_GO: &str = "go movetime 50";

pub struct Uci {
    setup: EngineSetup,
    pipes: Pipes,
}

impl Uci {
    pub fn start(setup: &EngineSetup) -> Started {
        let mut uci = Uci { setup: setup.clone(), pipes: setup.open()? };
        let (mut name, mut offered, mut has_amazons) = (None, Vec::new(), true);
        uci.exchange("uci", "uciok", setup.deadline(), |line| {
            name = line.strip_prefix("id name ").map(str::to_owned).or(name.take());
            if let Some((option, rest)) = line.strip_prefix("option name ").and_then(|rest| rest.split_once(" type ")) {
                has_amazons &= option != "UCI_Variant" || rest.split_whitespace().any(|word| word == "amazons");
                offered.push(option.to_lowercase());
            }
        })?;

        if !has_amazons {
            return Err(Fault::new(Reason::ProtocolError, "does not offer the variant amazons"));
        }
        uci.pipes.send("setoption name UCI_Variant value amazons");
        for (option, value) in &setup.spec.options {
            // UCI has no refusals, so a misspelt option would go unnoticed.
            if !offered.contains(&option.to_lowercase()) {
                return Err(Fault::new(Reason::ProtocolError, format!("has no option {}", quote(option))));
            }
            uci.pipes.send(&format!("setoption name {option} value {value}"));
        }
        uci.exchange("isready", "readyok", setup.deadline(), |_| {})?;
        Ok((Box::new(uci), Identity { name, ..Identity::default() }))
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

    fn go(&self, clocks: &[Option<Clock>; 2]) -> String {
        let mut words = vec!["go".to_owned()];
        match self.setup.spec.time_limit {
            Some(TimeLimit::PerMove { ms }) => words.push(format!("movetime {ms}")),
            Some(TimeLimit::PerGame { .. }) => {
                words.extend(["w", "b"].iter().zip(clocks).filter_map(|(side, clock)| {
                    let (left, increment) = (game_time_ms((*clock)?)?, (*clock)?.control().increment.as_millis());
                    // To Stockfish, a time of 0 is no clock at all.
                    Some(format!("{side}time {} {side}inc {increment}", left.max(1)))
                }))
            }
            None => {}
        }
        words.extend(self.setup.spec.go.clone());
        words.join(" ")
    }
}

fn position(game: &Game) -> String {
    let start = match *game.start() {
        start if start == Position::default() => "startpos".to_owned(),
        start => format!("fen {start} - - 0 1"),
    };
    let moves: String = game.moves().map(|mv| format!(" {}", write_move(mv))).collect();
    format!("position {start}{}{moves}", if moves.is_empty() { "" } else { " moves" })
}

fn score(info: &str) -> Option<String> {
    let number = |key| word_after(info, key)?.parse::<i32>().ok();
    let mate = || number("mate").map(|moves| format!("{}M{}", if moves > 0 { '+' } else { '-' }, moves.unsigned_abs()));
    number("cp").map(|hundredths| format!("{:+.2}", f64::from(hundredths) / 100.0)).or_else(mate)
}

impl Driver for Uci {
    fn begin(&mut self, _: &Game) -> Result<(), Fault> {
        if self.setup.spec.time_limit.is_none() && self.setup.spec.go.is_none() {
            let advice = "would think for ever: give --movetime, --tc, or a setting such as go='nodes 10000'";
            return Err(Fault::new(Reason::ProtocolError, advice));
        }
        self.pipes.send("ucinewgame");
        self.exchange("isready", "readyok", self.setup.deadline(), |_| {}).map(drop)
    }

    /// UCI has no way to refuse a FEN, and Fairy-Stockfish sets any on its own 10x10 board. Only a move can show that.
    fn examine(&mut self, start: &Position, _: &mut Identity) -> Result<(), Fault> {
        if *start == Position::default() {
            return Ok(());
        }
        self.pipes.send(&position(&Game::new(*start)));
        // Any other fault is left for the games to count.
        let line = self.exchange(TRIAL_GO, "bestmove", self.setup.deadline(), |_| {}).unwrap_or_default();
        let Some(mv) = word_after(&line, "bestmove").and_then(|word| word.parse().ok()) else { return Ok(()) };
        let fault = |error| Fault::new(Reason::IllegalMove, format!("played {mv} in {start}: {error}{IGNORES_BOARD}"));
        start.play(mv).map(drop).map_err(fault)
    }

    fn choose(&mut self, game: &Game, clocks: &[Option<Clock>; 2]) -> Result<Answer, Fault> {
        let (clock, mut answer) = (clocks[game.position().turn().index()], Answer::default());
        self.pipes.send(&position(game));
        let deadline = self.setup.move_deadline(clock);
        let line = self.exchange(&self.go(clocks), "bestmove", deadline, |info| {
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

    fn quit(&mut self) {
        self.pipes.close(Some("quit"));
    }
}
