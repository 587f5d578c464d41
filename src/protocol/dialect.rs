//! Telling the dialects apart, and each one's default settings.

use std::io::{self, BufRead, Cursor, Read};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::engine::Settings;
use crate::sys::line::{Line, LineEnd, MAX_LINE_BYTES, lines, trimmed};

/// Botzone allows a second, which must also cover the start of the process.
const BOTZONE_MOVETIME: Duration = Duration::from_millis(850);

/// A second's search cannot fill more, and each fresh page costs time.
const BOTZONE_HASH_MB: usize = 32;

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
    /// Reads as far as the first line that is not blank. It gives back the input with that line still in it.
    pub fn detect(mut input: impl BufRead) -> io::Result<(Dialect, impl BufRead)> {
        let is_blank = |line: &Line| line.end != LineEnd::TooLong && trimmed(&line.bytes).is_empty();
        let first = lines(&mut input, MAX_LINE_BYTES).find(|line| !line.as_ref().is_ok_and(is_blank)).transpose()?;
        let first = first.map_or(Vec::new(), |Line { mut bytes, end }| {
            bytes.extend((end == LineEnd::LineFeed).then_some(b'\n'));
            bytes
        });
        Ok((Dialect::of_first_line(&first), Cursor::new(first).chain(input)))
    }

    fn of_first_line(line: &[u8]) -> Dialect {
        let line = trimmed(line).to_ascii_lowercase();
        let digits = line.strip_prefix(b"-").unwrap_or(&line);
        match &line[..] {
            b"uci" => Dialect::Uci,
            b"ugi" => Dialect::Ugi,
            b"name?" => Dialect::Sau,
            [b'{', ..] => Dialect::Botzone,
            _ if !digits.is_empty() && digits.iter().all(u8::is_ascii_digit) => Dialect::Botzone,
            _ => Dialect::Gtp,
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
            let (dialect, rest) = Dialect::detect(input.as_bytes()).unwrap();
            assert_eq!((dialect, io::read_to_string(rest).unwrap().as_str()), (expected, input.trim_start()));
        }
    }
}
