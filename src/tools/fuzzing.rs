//! What `tests/fuzz` calls with arbitrary bytes. Besides not panicking, whatever is read must survive being written.

use std::io;

use super::reduction::{self, Formula, Problem};
use crate::engine::{Options, Settings};
use crate::game::{Move, Position};
use crate::protocol::{self, Dialect};
use crate::record::{self, Record, Source};

pub fn moves(bytes: &[u8]) {
    if let Ok(mv) = String::from_utf8_lossy(bytes).parse::<Move>() {
        assert_eq!(mv.to_string().parse(), Ok(mv));
        Position::default().play(mv).ok();
    }
}

pub fn fen(bytes: &[u8]) {
    if let Ok(position) = String::from_utf8_lossy(bytes).parse::<Position>() {
        assert_eq!(position.to_string().parse(), Ok(position));
    }
}

/// The dialect is detected, so this reaches all but staged GTP.
pub fn protocols(bytes: &[u8]) {
    // These would touch the user's files, take the machine's memory, or think for as long as they are told.
    let kept: Vec<u8> = bytes.iter().filter(|byte| !byte.is_ascii_control()).map(u8::to_ascii_lowercase).collect();
    let avoided = ["sgf", "weights", "book", "hash", "threads", "nodes", "level", "solve", "perft"];
    if avoided.iter().any(|word| String::from_utf8_lossy(&kept).contains(word)) {
        return;
    }
    let options = Options { threads: 1, hash_mb: 1, ..Options::default() };
    let mut settings = Settings { options, ..Settings::default() };
    settings.limits.nodes = Some(100);
    let (dialect, input) = Dialect::detect(io::Cursor::new(bytes.to_vec()), &mut io::sink()).unwrap();
    let served = protocol::serve(dialect, settings, Default::default(), Box::new(input), &mut io::sink());
    assert!(served.is_ok() || matches!(dialect, Dialect::Botzone | Dialect::Sau));
}

pub fn dimacs(bytes: &[u8]) {
    if let Ok(formula) = Source::read(bytes).unwrap().text().parse::<Formula>()
        && formula.size() < 30
    {
        [Problem::Sat, Problem::Game].into_iter().for_each(|problem| _ = reduction::compile(formula.clone(), problem));
    }
}

pub fn records(bytes: &[u8]) {
    let game = |record: &Record| (record.start, record.plays().collect::<Vec<_>>());
    let reread =
        |text: String| Source::read_as(text.as_bytes(), Some(encoding_rs::UTF_8)).unwrap().first_game().unwrap();
    for parsed in Source::read(bytes).unwrap().games(None).flatten() {
        let record = parsed.record;
        for text in [Ok(record::sgf::write(&record)), record::text::write(&record)].into_iter().flatten() {
            assert_eq!(game(&reread(text).record), game(&record));
        }
        record.write(record::Format::Championship).ok();
    }
}
