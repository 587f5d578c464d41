//! Whole games, bad input and the ends of a GTP session.

use std::io::Write;

use crate::common::{Host, otrera, replies};
use otrera::game::{Move, Position};

const QUICK: [&str; 4] = ["--threads", "1", "--nodes", "3000"];
/// Only an interrupt ends a search under these flags within the tests' patience.
const ENDLESS: [&str; 4] = ["--threads", "2", "--movetime", "3600000"];

/// Lets the engine play both sides to the end, checking each move.
fn play_out(engine: &mut Host) -> Vec<Move> {
    let mut position: Position = engine.ask("amazons-position").parse().unwrap();
    let mut moves = Vec::new();
    while position.can_move() {
        let mv = engine.ask(&format!("genmove {}", position.turn())).parse().unwrap();
        position = position.play(mv).unwrap();
        moves.push(mv);
    }
    assert_eq!(engine.ask(&format!("genmove {}", position.turn())), "resign");
    assert_eq!(engine.ask("amazons-position"), position.to_string());
    moves
}

#[test]
fn whole_games_are_played_on_boards_of_every_kind() {
    let mut engine = Host::start(&["--threads", "2", "--nodes", "1000", "--no-resign"]);
    for setup in ["boardsize 4", "boardsize 10", "boardsize 11 7", "boardsize 25", "amazons-position Q23q w"] {
        engine.ask(setup);
        assert!(!play_out(&mut engine).is_empty());
    }
    engine.ask("amazons-position 3/3 w");
    assert!(play_out(&mut engine).is_empty());
}

#[test]
fn games_are_played_under_every_kind_of_clock_while_pondering() {
    let mut engine = Host::start(&["--threads", "2", "--ponder", "--no-resign", "--hash", "1"]);
    for clock in ["time_settings 0.5 0 0", "time_settings 0 0.02 1", "time_settings 0.1 0.1 5", "time_settings 0 0 0"] {
        engine.ask("boardsize 6");
        engine.ask(clock);
        assert!(!play_out(&mut engine).is_empty());
    }
}

#[test]
fn clear_board_forgets_the_last_game() {
    let mut engine = Host::start(&["--threads", "1", "--nodes", "20000", "--no-resign"]);
    let first = play_out(&mut engine);
    engine.ask("clear_board");
    assert_eq!(play_out(&mut engine), first);
}

#[test]
fn a_colour_may_move_twice_and_undo_restores_the_turn() {
    let mut engine = Host::start(&QUICK);
    engine.ask("play b d10-d8/d9");
    engine.ask("genmove b");
    engine.ask("undo");
    engine.ask("undo");
    assert_eq!(engine.ask("amazons-position").parse::<Position>().unwrap(), Position::default());
}

#[test]
fn bad_input_is_refused_and_changes_nothing() {
    let long_line = format!("9 play white {}", "d1".repeat(1 << 20));
    let cases: [(&[u8], &str); 9] = [
        (b"play white \xff\xfe", "? syntax error: the line is not UTF-8"),
        (long_line.as_bytes(), "?9 syntax error: the line is longer than 1 MB"),
        (b"boardsize 99999999999999999999999", "? unacceptable size"),
        (b"boardsize -8", "? unacceptable size"),
        (b"boardsize 8 8 8", "? syntax error: too many arguments"),
        (b"time_left white 1e400 0", "? syntax error: the time must be"),
        (b"time_settings 1 1 99999999999", "? syntax error: the number of moves must be"),
        (b"amazons-option threads 2 3", "? syntax error: too many arguments"),
        (b"amazons-option hash 18446744073709551615", "? cannot allocate"),
    ];
    let state = b"\namazons-position\namazons-option\n".as_slice();
    for (line, failure) in cases {
        let replies = replies(&QUICK, [state, line, state].concat());
        assert!(replies[2].starts_with(failure), "{}", replies[2]);
        assert_eq!(replies[..2], replies[3..]);
    }
}

#[test]
fn the_largest_times_do_not_overflow() {
    let input = "amazons-option overhead 2147483647000\namazons-increment 2147483647\n\
                 time_settings 2147483647 2147483647 2147483647\ngenmove w\ntime_left b 2147483647 1\ngenmove b";
    assert!(replies(&QUICK, input).iter().all(|reply| reply.starts_with('=')));
}

#[test]
fn the_end_of_input_does_not_cut_a_search_short() {
    let flags = ["--threads", "1", "--nodes", "2000000"];
    let waited_for = Host::start(&flags).ask("genmove w");
    assert_eq!(replies(&flags, "\r\n\n# hello\r\n1 genmove w"), [format!("=1 {waited_for}")]);
}

#[test]
fn an_interrupt_ends_the_searches_before_it() {
    let mut engine = Host::start(&ENDLESS);
    for line in ["genmove w", "name", "genmove b", "# interrupt"] {
        engine.send(line);
    }
    let first = engine.reply()[2..].parse().unwrap();
    assert_eq!(engine.reply(), "= Otrera");
    let second = engine.reply()[2..].parse().unwrap();
    Position::default().play(first).unwrap().play(second).unwrap();
}

#[test]
fn an_interrupt_while_idle_does_not_touch_the_next_search() {
    let flags = ["--threads", "1", "--nodes", "2000000"];
    assert_eq!(replies(&flags, "# interrupt\ngenmove w"), replies(&flags, "genmove w"));
}

#[test]
fn analysis_streams_until_the_next_line() {
    let mut engine = Host::start(&ENDLESS);
    engine.send("4 amazons-analyze");
    assert_eq!(engine.line(), "=4 ");
    assert!(engine.line().starts_with("info depth 1 "));
    assert!(engine.line().starts_with("info depth "));
    engine.send("name");
    assert!(engine.reply().lines().all(|line| line.starts_with("info ")));
    assert_eq!(engine.reply(), "= Otrera");
}

#[test]
fn the_end_of_input_stops_pondering_and_analysis() {
    let mut pondering = Host::start(&["--ponder", "--nodes", "1000"]);
    pondering.ask("genmove w");
    assert!(pondering.end_input().success());

    let mut analysing = Host::start(&ENDLESS);
    analysing.send("amazons-analyze");
    analysing.line();
    assert!(analysing.end_input().success());
}

#[test]
fn a_closed_output_ends_the_process_cleanly() {
    let mut child = crate::common::spawn(&["--ponder", "--nodes", "1000"]);
    drop(child.stdout.take());
    child.stdin.as_mut().unwrap().write_all(b"genmove w\n").unwrap();
    assert!(crate::common::wait(&mut child).success());
}

#[test]
fn the_log_holds_both_sides_of_the_conversation() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("otrera.log");
    replies(&["--log", path.to_str().unwrap()], "name");
    let log = std::fs::read_to_string(path).unwrap();
    assert!(log.contains("< name") && log.contains("> = Otrera"), "{log}");
}

#[test]
fn a_hash_that_cannot_be_allocated_is_reported_to_the_controller() {
    let failure = "cannot allocate 999999999999 MB for the hash table";
    let outcome = otrera(&["--hash", "999999999999"]).assert();
    outcome.code(1).stdout(format!("? {failure}\n\n")).stderr(format!("error: {failure}\n"));
}

#[test]
fn a_negative_time_left_is_no_time() {
    let nodes = |left: &str| {
        let input = format!("time_settings 3600 0 0\ntime_left w {left} 0\ngenmove w\namazons-last_search\n");
        let replies = replies(&["--threads", "1", "--book", "none"], input);
        assert!(replies.iter().all(|reply| reply.starts_with('=')), "{replies:?}");
        replies[3].split(" time ").next().unwrap().to_owned()
    };
    assert_eq!([nodes("-1"), nodes("-0.25")], [nodes("0"), nodes("0")]);
}
