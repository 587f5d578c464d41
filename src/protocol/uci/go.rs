//! The words after `go`.

use std::time::Duration;

use crate::engine::{Clock, Limits, MAX_PLIES, SearchRequest, Settings};
use crate::game::{Colour, Move, Position};
use crate::sys::line::quote;
use crate::sys::number::MAX_SECONDS;

/// The most time for a `go` whose own time cannot be read, since its clock may be nearly empty.
const HASTY_MOVETIME: Duration = Duration::from_millis(20);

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
        let (mut given, mut has_unread, mut has_unread_time) = (Limits::default(), false, false);
        let (mut is_infinite, mut is_pondering, mut moves_to_go) = (false, false, 0);
        let (mut times, mut increments) = ([None; 2], [Duration::ZERO; 2]);
        let [white, black] = [Colour::White, Colour::Black].map(Colour::index);
        let mut words = words.iter().peekable();
        while let Some(word) = words.next() {
            let read = |word: &str| word.parse::<f64>().ok().filter(|number| number.is_finite());
            // A host whose engine has overstepped can send a negative time, which the cast makes 0.
            let number =
                words.next_if(|word| read(word).is_some()).and_then(|word| read(word)).map(|number| number as u64);
            let time = |millis: u64| Duration::from_millis(millis.min(1000 * MAX_SECONDS));
            match (word.to_ascii_lowercase().as_str(), number) {
                ("infinite", None) => is_infinite = true,
                ("ponder", None) => is_pondering = true,
                ("wtime" | "p1time", Some(millis)) => times[white] = Some(time(millis)),
                ("btime" | "p2time", Some(millis)) => times[black] = Some(time(millis)),
                ("winc" | "p1inc", Some(millis)) => increments[white] = time(millis),
                ("binc" | "p2inc", Some(millis)) => increments[black] = time(millis),
                ("movestogo", Some(moves)) => moves_to_go = moves.min(u32::MAX.into()) as u32,
                ("movetime", Some(millis)) => given.movetime = Some(time(millis)),
                ("nodes", Some(nodes)) => given.nodes = Some(nodes.max(1)),
                ("depth", Some(plies)) => given.depth = Some(plies.clamp(1, MAX_PLIES.into()) as u32),
                ("searchmoves", None) => {
                    let legal = |word: &&&str| word.parse::<Move>().ok().filter(|&mv| position.play(mv).is_ok());
                    while let Some(word) = words.next_if(|word| word.parse::<Move>().is_ok()) {
                        match legal(&word) {
                            Some(mv) => request.among.push(mv),
                            None => warning = Some(format!("{} is not a legal move", quote(word))),
                        }
                    }
                }
                (name, _) => {
                    (has_unread, has_unread_time) = (true, has_unread_time || name.contains("time"));
                    warning.get_or_insert_with(|| format!("go: {} is unknown, or lacks its number", quote(word)));
                }
            }
        }
        request.among.sort();
        request.among.dedup();
        let mover = position.turn().index();
        let clock = times[mover].map(|left| Clock::new(left, increments[mover]).for_moves(moves_to_go));
        request.is_analysis = is_infinite || request.lines > 1 && clock.is_none();
        let Limits { movetime, nodes, depth, .. } = &mut settings.limits;
        (*movetime, *nodes, *depth) = (given.movetime.or(*movetime), given.nodes.or(*nodes), given.depth.or(*depth));
        let hints_at_clock = has_unread || times != [None; 2] || increments != [Duration::ZERO; 2] || moves_to_go > 0;
        let may_have_clock = has_unread_time || given == Limits::default() && hints_at_clock;
        if may_have_clock && clock.is_none() && given.movetime.is_none() {
            *movetime = Some(movetime.map_or(HASTY_MOVETIME, |time| time.min(HASTY_MOVETIME)));
        }
        (Go { limits: settings.move_limits(clock), request, is_infinite, is_pondering }, warning)
    }

    /// Whether `bestmove` has to wait for the host's word.
    pub fn is_endless(&self) -> bool {
        self.is_infinite || self.is_pondering
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn limits(go: &str) -> Limits {
        Go::read(&go.split_whitespace().collect::<Vec<_>>(), &Position::default(), &Settings::default()).0.limits
    }

    #[test]
    fn a_number_may_have_decimals_or_an_exponent() {
        assert_eq!(limits("wtime 400.5 btime 9.0 winc 1e3"), limits("wtime 400 btime 9 winc 1000"));
        assert_eq!(limits("movetime 250.0 nodes 1e4"), Limits { nodes: Some(10_000), ..limits("movetime 250") });
        assert_eq!(limits("wtime -0.5"), limits("wtime 0"));
    }

    #[test]
    fn a_clock_that_cannot_be_read_is_taken_for_an_empty_one() {
        for go in ["wtime 400,5 btime 400,5", "wtime=400", "btime 400", "winc 50", "wtime soon depth 30", "byoyomi 100"]
        {
            assert_eq!(limits(go).movetime, Some(HASTY_MOVETIME), "{go}");
        }
        for (go, plain) in [("depth 5 please", "depth 5"), ("wtime 9000 btime x", "wtime 9000")] {
            assert_eq!(limits(go), limits(plain), "{go}");
        }
        assert_eq!(limits("").movetime, Some(Duration::from_secs(3)));
    }
}
