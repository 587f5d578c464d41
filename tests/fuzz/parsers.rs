//! Fuzzes the parser that `PARSER` names.
#![no_main]

use std::sync::LazyLock;

use otrera::fuzzing;

static PARSER: LazyLock<fn(&[u8])> = LazyLock::new(|| match std::env::var("PARSER").as_deref() {
    Ok("moves") => fuzzing::moves,
    Ok("fen") => fuzzing::fen,
    Ok("protocols") => fuzzing::protocols,
    Ok("dimacs") => fuzzing::dimacs,
    Ok("records") => fuzzing::records,
    _ => panic!("set PARSER to moves, fen, protocols, dimacs or records"),
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| PARSER(bytes));
