//! UCI and UGI, as a host drives them.

use crate::common::{Host, otrera, stdout};
use otrera::game::{Colour, Position};

const FLAGS: [&str; 2] = ["--hash", "1"];

fn greet(dialect: &str) -> Host {
    let mut host = Host::start(&FLAGS);
    host.send(dialect);
    host.until(&format!("{dialect}ok"));
    host
}

/// All that the engine had left to say.
fn drain(host: &mut Host) -> Vec<String> {
    host.send("isready");
    host.until("readyok").1
}

fn said(input: &str) -> String {
    stdout(otrera(&FLAGS).write_stdin(format!("uci\n{input}"))).split_once("uciok\n").unwrap().1.to_owned()
}

#[test]
fn two_whole_games_are_played_with_pondering() {
    for (dialect, clocks) in [("uci", "wtime 60000 btime 60000 winc 0"), ("ugi", "p1time 60000 p2time 60000 p2inc 5")] {
        let mut host = greet(dialect);
        host.send("setoption name Ponder value true");
        for start in [Position::default(), Position::start(6, 5).unwrap()] {
            host.send(&format!("{dialect}newgame"));
            let (mut position, mut moves) = (start, Vec::new());
            loop {
                host.send(&format!("position fen {start} - - 0 1 moves {}", moves.join(" ")));
                host.send("stop");
                assert_eq!(drain(&mut host), Vec::<String>::new(), "a stop when idle says nothing");
                let ending = [None, Some("ponderhit"), Some("stop")][moves.len() % 3];
                host.send(&format!("go {} {clocks} nodes 2000", ending.map_or("", |_| "ponder")));
                let mut lines = Vec::new();
                if let Some(ending) = ending {
                    lines = drain(&mut host);
                    assert!(lines.iter().all(|line| line.starts_with("info depth")), "{lines:?}");
                    host.send(ending);
                }
                let (answer, later) = host.until("bestmove ");
                let last = lines.into_iter().chain(later).last().unwrap();
                if !position.can_move() {
                    assert_eq!((last.as_str(), answer.as_str()), ("info depth 0 score mate 0", "(none)"));
                    break;
                }
                let best = answer.split(' ').next().unwrap();
                position = position.play(best.parse().unwrap()).unwrap();
                assert_eq!(last.contains("score mate 1 "), !position.can_move(), "{last}");
                assert!(last.contains(" score ") && !last.contains("cp 0 "), "{last}");
                moves.push(best.to_owned());
            }
            host.send("query gameover\nquery result");
            let winner = if position.turn() == Colour::Black { "p1win" } else { "p2win" };
            assert_eq!(drain(&mut host), ["response true".to_owned(), format!("response {winner}")]);
        }
        assert!(host.end_input().success());
    }
}

#[test]
fn a_finished_search_holds_its_move_while_pondering() {
    let mut host = greet("uci");
    host.send("position fen Q1*/**q w\ngo ponder");
    host.until("info depth 1 multipv 1 score mate 1");
    assert!(drain(&mut host).iter().all(|line| !line.contains("bestmove")));
    host.send("stop\nstop");
    assert_eq!(drain(&mut host).iter().filter(|line| line.starts_with("bestmove a2b2,b2a2")).count(), 1);
}

#[test]
fn each_go_gets_one_move_however_the_input_is_cut_short() {
    let output =
        said("go depth 2\ngo infinite\nposition startpos\ngo ponder\nucinewgame\ngo depth x nodes 1\ngo infinite");
    assert_eq!(output.matches("bestmove ").count(), 5, "{output}");
    assert!(output.contains("info depth 2 ") && output.contains("info string error: go: \"depth\""), "{output}");
    assert_eq!(said("go infinite\nquit\ngo").matches("bestmove ").count(), 1);
    assert_eq!(said("go wtime -5 btime 99999999999999999999 movestogo 0").matches("bestmove ").count(), 1);
}

#[test]
fn a_bad_position_gets_no_move() {
    for (position, cause) in
        [("startpos moves d1d7,d7d7", "must leave d7"), ("fen Q2/2 w", "2 squares"), ("", "startpos")]
    {
        let output = said(&format!("position {position}\ngo depth 1"));
        assert!(output.contains(cause) && output.ends_with("\nbestmove (none)\n"), "{output}");
    }
}

#[test]
fn multipv_and_searchmoves_shape_the_answer() {
    let output = said("setoption name multipv value 3\nsetoption name Contempt value 5\ngo depth 2");
    assert!(output.contains("info depth 2 multipv 3 ") && !output.contains("multipv 4") && !output.contains("error"));
    assert!(said("go searchmoves a4a3,a3a2 depth 2").ends_with("bestmove a4a3,a3a2\n"));
}

#[test]
fn lines_before_the_greeting_do_not_settle_the_dialect() {
    for before in ["xboard\nprotover 2", "setoption name Hash value 2", "isready"] {
        let output = stdout(otrera(&FLAGS).write_stdin(format!("{before}\nuci\ngo nodes 1\n")));
        assert!(output.contains("\nuciok\n") && output.contains("\nbestmove "), "{output}");
        assert_eq!(output.contains("Hash type spin default 2 "), before.contains("Hash"));
    }
}

#[test]
fn perft_counts_each_move_and_all() {
    let output = said("position fen Q2/**q w\ngo perft 1\nposition startpos\ngo perft 2\ngo perft\n");
    assert!(output.starts_with("a2b2,b2a2: 1\n") && output.contains("\n\nNodes searched: 4\n"), "{output:.200}");
    assert!(output.contains("\nNodes searched: 4307152\ninfo string error: the depth") && !output.contains("bestmove"));
}

#[test]
fn only_uci_names_a_move_to_ponder_on() {
    for (dialect, words) in [("uci", 3), ("ugi", 1)] {
        let mut host = greet(dialect);
        host.send("setoption name Ponder value true\nposition startpos moves d1d7,P@g7 a7c5 P@c3\ngo depth 2");
        assert_eq!(host.until("bestmove ").0.split(' ').count(), words);
    }
}

#[cfg(unix)]
#[test]
fn a_closed_stdout_ends_an_endless_search_that_has_nothing_more_to_write() {
    use std::io::{BufRead, BufReader, Write};

    for commands in ["uci\nposition fen Q*q w\ngo infinite\n", "amazons-position Q*q w\namazons-analyze\n"] {
        let mut child = crate::common::spawn(&FLAGS);
        child.stdin.as_mut().unwrap().write_all(commands.as_bytes()).unwrap();
        assert!(BufReader::new(child.stdout.take().unwrap()).lines().any(|line| line.unwrap().starts_with("info")));
        assert!(crate::common::wait(&mut child).success());
    }
}
