//! The words after `go`.

use std::time::Duration;

use crate::engine::{Clock, Limits, MAX_PLIES, SearchRequest, Settings};
use crate::game::{Colour, Move, Position};
use crate::sys::line::quote;
use crate::sys::number::MAX_SECONDS;

pub struct Go {
    /// For `ponder`, those that hold after `ponderhit`.
    pub limits: Limits,
    pub request: SearchRequest,
    pub is_infinite: bool,
    pub is_pondering: bool,
}

impl Go {
    /// A word that cannot be read is passed over with a warning, since the host waits for a move regardless.
    pub fn read(words: &[&str], position: &Position, settings: &Settings) -> (Go, Option<String>) {
        let (mut settings, mut request, mut warning) = (settings.clone(), SearchRequest::lines(settings.multipv), None);
        let (mut is_infinite, mut is_pondering, mut moves_to_go) = (false, false, 0);
        let (mut times, mut increments) = ([None; 2], [Duration::ZERO; 2]);
        let [white, black] = [Colour::White, Colour::Black].map(Colour::index);
        let mut words = words.iter().peekable();
        while let Some(word) = words.next() {
            // A host whose engine has overstepped can send a negative time.
            let number = words.next_if(|word| word.parse::<i128>().is_ok()).and_then(|word| word.parse().ok());
            let number = number.map(|number: i128| number.clamp(0, u64::MAX.into()) as u64);
            let time = |millis: u64| Duration::from_millis(millis.min(1000 * MAX_SECONDS));
            match (word.to_ascii_lowercase().as_str(), number) {
                ("infinite", None) => is_infinite = true,
                ("ponder", None) => is_pondering = true,
                ("wtime" | "p1time", Some(millis)) => times[white] = Some(time(millis)),
                ("btime" | "p2time", Some(millis)) => times[black] = Some(time(millis)),
                ("winc" | "p1inc", Some(millis)) => increments[white] = time(millis),
                ("binc" | "p2inc", Some(millis)) => increments[black] = time(millis),
                ("movestogo", Some(moves)) => moves_to_go = moves.min(u32::MAX.into()) as u32,
                ("movetime", Some(millis)) => settings.limits.movetime = Some(time(millis)),
                ("nodes", Some(nodes)) => settings.limits.nodes = Some(nodes.max(1)),
                ("depth", Some(plies)) => settings.limits.depth = Some(plies.clamp(1, MAX_PLIES.into()) as u32),
                ("searchmoves", None) => {
                    let legal = |word: &&&str| word.parse::<Move>().ok().filter(|&mv| position.play(mv).is_ok());
                    while let Some(word) = words.next_if(|word| word.parse::<Move>().is_ok()) {
                        match legal(&word) {
                            Some(mv) => request.among.push(mv),
                            None => warning = Some(format!("{} is not a legal move", quote(word))),
                        }
                    }
                }
                _ => _ = warning.get_or_insert_with(|| format!("go: {} is unknown, or lacks its number", quote(word))),
            }
        }
        request.among.sort();
        request.among.dedup();
        let mover = position.turn().index();
        let clock = times[mover].map(|left| Clock::new(left, increments[mover]).for_moves(moves_to_go));
        (Go { limits: settings.move_limits(clock), request, is_infinite, is_pondering }, warning)
    }

    /// Whether `bestmove` has to wait for the host's word.
    pub fn is_endless(&self) -> bool {
        self.is_infinite || self.is_pondering
    }
}
