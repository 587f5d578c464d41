//! A GTP engine, whose moves are whole or in KataGomo's three stages.

use super::{Answer, Driver, EngineSetup, Identity, Started, read_move, staged, word_after};
use crate::game::{Clock, Colour, Game, Move, Position};
use crate::protocol::Dialect;
use crate::tools::arena::fault::{Fault, quote};
use crate::tools::arena::pipes::{Deadline, MAX_REPLY_BYTES, Pipes};
use crate::tools::arena::result::Reason;
use crate::tools::arena::time_limit::{Seconds, TimeLimit, game_time_ms};

pub struct Gtp {
    setup: EngineSetup,
    pipes: Pipes,
    commands: String,
    /// How many of the game's moves the engine knows.
    known_plies: usize,
    /// GTP's times are whole seconds, so an engine is sent decimals only once it has taken some.
    takes_decimals: bool,
}

/// The text after `=`, or after `?`.
type Reply = Result<String, String>;

impl Gtp {
    pub fn start(setup: &EngineSetup) -> Started {
        let (pipes, commands) = (setup.open()?, String::new());
        let mut gtp = Gtp { setup: setup.clone(), pipes, commands, known_plies: 0, takes_decimals: false };
        let name = gtp.ask("name")?.ok();
        gtp.commands = gtp.ask("list_commands")?.unwrap_or_default();
        gtp.ask_if_known("set_game Amazons")?;
        // The grace covers the pipes, so Otrera's own allowance for them would only shorten its thinking.
        if let Some(TimeLimit::PerMove { .. }) = setup.spec.time_limit {
            gtp.ask_if_known("amazons-option overhead 0")?;
        }
        for (name, value) in &setup.spec.options {
            gtp.order(&format!("amazons-option {name} {value}"))?;
        }
        let options = gtp.ask_if_known("amazons-option")?;
        let threads = word_after(&options, "threads").and_then(|threads| threads.parse().ok());
        Ok((Box::new(gtp), Identity { name, threads, ..Identity::default() }))
    }

    /// Lines before a reply, such as a banner, are passed over.
    fn exchange(&mut self, command: &str, deadline: Deadline) -> Result<Reply, Fault> {
        self.pipes.send(command);
        let mut next_line = |hint: &str| {
            let hinted = |fault: Fault| Fault::new(fault.reason, format!("{}{hint}", fault.after(command)));
            self.pipes.line(deadline).map_err(hinted)
        };
        let mut reply = String::new();
        while !reply.starts_with(['=', '?']) {
            reply = next_line(if reply.is_empty() { "" } else { "; a reply must begin with = or ?" })?;
        }
        while let line = next_line("; a reply must end with an empty line")?
            && !line.is_empty()
        {
            reply.extend(["\n", &line]);
            if reply.len() > MAX_REPLY_BYTES {
                return Err(Fault::new(Reason::Flood, "gave a reply of more than 64 KB"));
            }
        }
        let text = reply[1..].trim().to_owned();
        Ok(if reply.starts_with('=') { Ok(text) } else { Err(text) })
    }

    fn ask(&mut self, command: &str) -> Result<Reply, Fault> {
        self.exchange(command, self.setup.deadline())
    }

    /// The reply is empty if the engine does not list the command, or refuses it.
    fn ask_if_known(&mut self, command: &str) -> Result<String, Fault> {
        let is_known = self.commands.split_whitespace().any(|known| command.split(' ').next() == Some(known));
        Ok(if is_known { self.ask(command)?.unwrap_or_default() } else { String::new() })
    }

    /// A command that must succeed.
    fn order(&mut self, command: &str) -> Result<(), Fault> {
        self.ask(command)?.map(drop).map_err(|reason| refusal(command, &reason))
    }

    fn catch_up(&mut self, game: &Game) -> Result<(), Fault> {
        let unknown = game.history().iter().skip(std::mem::replace(&mut self.known_plies, game.history().len()));
        unknown.into_iter().try_for_each(|&(colour, mv)| match self.is_staged() {
            true => staged::plays(game.start(), colour, mv).iter().try_for_each(|play| self.order(play)),
            false => self.order(&format!("play {colour} {mv}")),
        })
    }

    fn is_staged(&self) -> bool {
        self.setup.spec.dialect == Dialect::Staged
    }

    fn generate(&mut self, position: &Position, deadline: Deadline) -> Result<Option<Move>, Fault> {
        let is_staged = self.is_staged();
        let mut ask = |command: &str| self.exchange(command, deadline)?.map_err(|reason| refusal(command, &reason));
        if is_staged {
            return staged::generate(position, ask);
        }
        let reply = ask(&format!("genmove {}", position.turn()))?;
        (!reply.eq_ignore_ascii_case("resign")).then(|| read_move(&reply)).transpose()
    }

    fn set_clock(&mut self, time_limit: TimeLimit) -> Result<(), Fault> {
        // KataGomo takes the time for each stage, and Otrera for each turn.
        let is_per_stage = self.is_staged() && !self.commands.contains("amazons-option");
        let (settings, ms, increment_ms) = match time_limit {
            TimeLimit::PerMove { ms } if is_per_stage => {
                (format!("0 {} 1", Seconds(ms.div_ceil(3))), ms.div_ceil(3), 0)
            }
            TimeLimit::PerMove { ms } => (format!("0 {} 1", Seconds(ms)), ms, 0),
            TimeLimit::PerGame { main_ms, increment_ms } => {
                (format!("{} 0 0", Seconds(main_ms)), main_ms, increment_ms)
            }
        };
        self.takes_decimals = self.ask(&format!("time_settings {settings}"))?.is_ok() && ms % 1000 > 0;
        if increment_ms > 0 {
            self.takes_decimals |= self.ask(&format!("amazons-increment {}", Seconds(increment_ms)))?.is_ok();
        }
        self.takes_decimals |= self.commands.contains("amazons-increment");
        Ok(())
    }
}

fn refusal(command: &str, reason: &str) -> Fault {
    Fault::new(Reason::ProtocolError, format!("refused {}: {}", quote(command), quote(reason)))
}

impl Driver for Gtp {
    fn begin(&mut self, game: &Game) -> Result<(), Fault> {
        let (start, width, height) = (game.start(), game.start().width(), game.start().height());
        let standard = Position::start(width, height).ok();
        if standard.is_some() {
            let size = if width == height { width.to_string() } else { format!("{width} {height}") };
            self.order(&format!("boardsize {size}"))?;
        }
        self.order("clear_board")?;
        if standard != Some(*start) {
            self.order(&format!("amazons-position {start}"))?;
        }
        self.setup.spec.time_limit.into_iter().try_for_each(|time_limit| self.set_clock(time_limit))?;
        self.known_plies = 0;
        self.catch_up(game)
    }

    fn choose(&mut self, game: &Game, clocks: &[Option<Clock>; 2]) -> Result<Answer, Fault> {
        self.catch_up(game)?;
        let colour = game.position().turn();
        let clock = clocks[colour.index()];
        if let Some(left) = clock.and_then(game_time_ms) {
            let left = left - if self.takes_decimals { 0 } else { left % 1000 };
            // The stages of one turn are played under both colours.
            let colours = if self.is_staged() { &[Colour::White, Colour::Black][..] } else { &[colour] };
            for colour in colours {
                self.ask(&format!("time_left {colour} {} 0", Seconds(left)))?.ok();
            }
        }
        let deadline = self.setup.move_deadline(clock);
        let choice = self.generate(game.position(), deadline)?;
        let time = deadline.elapsed();
        self.known_plies += 1;

        let info = self.ask_if_known("amazons-last_search")?;
        let score = word_after(&info, "score").and_then(|score| score.parse::<f32>().ok());
        let depth = word_after(&info, "depth").and_then(|depth| depth.parse().ok());
        Ok(Answer { choice, time, score: score.map(|score| format!("{score:+.2}")), depth })
    }

    fn quit(&mut self) {
        self.pipes.close(Some("quit"));
    }
}
