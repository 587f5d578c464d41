//! Telling the dialects apart, and each one's default settings.

use std::io::{self, BufRead, Chain, Cursor, Read, Write};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::gtp;
use crate::engine::Settings;
use crate::sys::line::{self, LineEnd, MAX_LINE_BYTES};

/// Botzone allows a second, which must also cover the start of the process.
const BOTZONE_MOVETIME: Duration = Duration::from_millis(850);

/// A second's search cannot fill more, and each fresh page costs time.
const BOTZONE_HASH_MB: usize = 32;

/// A line that has been read already, and then the rest of the input.
type Reread<R> = Chain<Cursor<Vec<u8>>, R>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Dialect {
    /// The Go Text Protocol, as Quarry speaks it
    #[default]
    Gtp,
    /// KataGomo's GTP, with three commands to a turn
    #[value(alias = "katagomo", alias = "staged-gtp")]
    Staged,
    /// As Fairy-Stockfish speaks it
    Uci,
    /// The Universal Game Interface
    Ugi,
    /// Simple or JSON, as the input is
    Botzone,
    /// The platform of the Chinese computer games championship
    Sau,
}

impl Dialect {
    /// Reads as far as the first command of any dialect, and gives back the input with that line still in it. A line
    /// before it is refused as in GTP, whose controllers wait for a reply, while other hosts pass over one.
    pub fn detect<R: BufRead>(mut input: R, output: &mut dyn Write) -> io::Result<(Dialect, Reread<R>)> {
        let (mut dialect, mut first) = (Dialect::Gtp, Vec::new());
        for line in line::lines(&mut input, MAX_LINE_BYTES) {
            let line = line?;
            match (Dialect::other_than_gtp(&line.bytes), gtp::refusal(&line)) {
                (None, Some(reply)) => {
                    line::log_input(&line.bytes);
                    line::send(output, &reply)?;
                }
                (other, _) => {
                    (dialect, first) = (other.unwrap_or_default(), line.bytes);
                    first.extend((line.end == LineEnd::LineFeed).then_some(b'\n'));
                    break;
                }
            }
        }
        Ok((dialect, Cursor::new(first).chain(input)))
    }

    fn other_than_gtp(line: &[u8]) -> Option<Dialect> {
        let line = String::from_utf8_lossy(line::trimmed(line)).to_ascii_lowercase();
        let is_integer = |word: &str| word.parse::<i128>().is_ok();
        match line.split_whitespace().take(3).collect::<Vec<_>>()[..] {
            ["uci" | "isready" | "ucinewgame" | "go", ..] | ["setoption", "name", _] => Some(Dialect::Uci),
            ["position", "startpos" | "fen", ..] => Some(Dialect::Uci),
            ["ugi" | "uginewgame", ..] => Some(Dialect::Ugi),
            ["name?"] | ["new", "black" | "white"] => Some(Dialect::Sau),
            [word] if is_integer(word) => Some(Dialect::Botzone),
            _ => line.starts_with('{').then_some(Dialect::Botzone),
        }
    }

    /// The settings before any file or flag changes them.
    pub fn defaults(self) -> Settings {
        let mut settings = Settings::default();
        match self {
            Dialect::Gtp | Dialect::Staged | Dialect::Sau => {}
            // Their hosts run several engines at once, and set `Threads` when they want more.
            Dialect::Uci | Dialect::Ugi => settings.options.threads = 1,
            Dialect::Botzone => {
                (settings.options.threads, settings.options.hash_mb) = (1, BOTZONE_HASH_MB);
                settings.usual_movetime = BOTZONE_MOVETIME;
            }
        }
        settings
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_line_picks_the_dialect_and_is_kept() {
        for (input, expected) in [
            ("\u{feff}UCI\r\nisready\n", Dialect::Uci),
            ("\n \r\nugi\n", Dialect::Ugi),
            ("name?\n", Dialect::Sau),
            ("12\n", Dialect::Botzone),
            ("{}\n", Dialect::Botzone),
            ("12 name\n", Dialect::Gtp),
            ("", Dialect::Gtp),
        ] {
            let (dialect, rest) = Dialect::detect(input.as_bytes(), &mut io::sink()).unwrap();
            assert_eq!((dialect, io::read_to_string(rest).unwrap().as_str()), (expected, input.trim_start()));
        }
    }

    #[test]
    fn a_line_that_no_dialect_knows_is_refused_and_settles_nothing() {
        for (command, expected) in [
            ("uci\n", Dialect::Uci),
            ("setoption name Hash value 1\n", Dialect::Uci),
            ("\0name?\n", Dialect::Sau),
            ("new white\n", Dialect::Sau),
            ("name\n", Dialect::Gtp),
        ] {
            let (input, mut replies) = (format!("xboard\n# hello\n7 protover 2\n{command}"), Vec::new());
            let (dialect, rest) = Dialect::detect(input.as_bytes(), &mut replies).unwrap();
            assert_eq!((dialect, io::read_to_string(rest).unwrap().as_str()), (expected, command));
            assert_eq!(replies, b"? unknown command\n\n?7 unknown command\n\n");
        }
    }
}
