//! `otrera convert`.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::bail;
use encoding_rs::Encoding;

use super::input::{self, GameFlag};
use super::position::{self, PositionArg};
use crate::record::{Format, Record, WriteError};

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// SGF, a championship record, a Botzone log, PGN or any list of moves; `-` is stdin
    file: PathBuf,
    /// The format to print
    #[arg(long, value_enum, ignore_case = true, default_value_t = OutputFormat::Sgf)]
    to: OutputFormat,
    /// Where games start if they do not say: a FEN, a board size or `cross`
    #[arg(long, value_name = "POSITION", value_parser = position::parse)]
    start: Option<PositionArg>,
    #[command(flatten)]
    game: GameFlag,
    /// The file's encoding, such as gbk or latin1 [default: detected]
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    encoding: Option<&'static Encoding>,
}

const EXAMPLES: &str = "\
Examples:
  otrera convert game.txt --to sgf > game.sgf
  otrera convert moves.txt --start 8 --to fen";

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum OutputFormat {
    /// Smart Game Format, with variations
    Sgf,
    /// Tags and numbered moves, as in PGN
    Text,
    /// The Chinese championship's record, in GBK
    Am,
    /// Each game's last position
    Fen,
}

fn encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(name.as_bytes()).ok_or("not an encoding: try utf-8, utf-16le, gbk or latin1")
}

/// A bad game is reported, and fails the run only at the end, so that it does not cost the rest of a collection.
pub fn run(args: &Args) -> anyhow::Result<()> {
    let file = args.file.display();
    let source = input::read(&args.file, args.encoding)?;
    let start = args.start.as_ref().map(|start| start.position(GameFlag::default()));
    let mut output = BufWriter::new(io::stdout().lock());
    let (mut written, mut refused, mut last_error) = (0, 0, None);
    for (number, game) in args.game.games(&args.file, &source, start) {
        let record = game.map_err(|error| error.to_string());
        let bytes =
            record.and_then(|record| write(&record, args.to).map_err(|error| format!("game {number}: {error}")));
        match bytes {
            Ok(bytes) => {
                output.write_all(if written > 0 && args.to == OutputFormat::Text { b"\n" } else { b"" })?;
                output.write_all(&bytes)?;
                written += 1;
            }
            Err(error) => {
                refused += 1;
                if let Some(earlier) = last_error.replace(error) {
                    writeln!(io::stderr(), "error: {file}: {earlier}")?;
                }
            }
        }
    }
    output.flush()?;
    match last_error {
        Some(error) if written + refused > 1 => bail!("{file}: {error}\n{refused} left out, {written} converted"),
        Some(error) => bail!("{file}: {error}"),
        None => Ok(()),
    }
}

fn write(record: &Record, format: OutputFormat) -> Result<Vec<u8>, WriteError> {
    match format {
        OutputFormat::Sgf => record.write(Format::Sgf),
        OutputFormat::Text => record.write(Format::Text),
        OutputFormat::Am => record.write(Format::Championship),
        OutputFormat::Fen => Ok(format!("{}\n", record.last_position()).into()),
    }
}
