//! What a match says to engines, and how it deals with faulty ones.

use std::process::{Command, Stdio};

use crate::common::arena::{Scratch, arguments, mock, real, wait_until};

const FROM_THE_START: &str = "--size 8 --opening-plies 0 --out m";
const FIRST: &str = r#"{"x0":2,"y0":0,"x1":2,"y1":1,"x2":2,"y2":0}"#;
const KEEP: &str = ">>>BOTZONE_REQUEST_KEEP_RUNNING<<<";

fn pids(log: &str) -> Vec<&str> {
    log.lines().filter_map(|line| line.strip_prefix("pid ")).collect()
}

/// A zombie is dead: it only waits for a parent to notice.
fn is_running(pid: &&str) -> bool {
    let state = Command::new("ps").args(["-o", "stat=", "-p", pid]).output().unwrap().stdout;
    state.trim_ascii().first().is_some_and(|&state| state != b'Z')
}

/// What the mock was sent since the process `starts` from the last began, with `|` between lines.
fn sent(log: &str, starts: usize) -> String {
    let runs: Vec<&str> = log.split("pid ").collect();
    runs[runs.len() - starts..].iter().flat_map(|run| run.lines().skip(1)).collect::<Vec<_>>().join("|")
}

#[test]
fn each_fault_loses_its_game_and_the_engine_is_restarted() {
    for (behaviour, reason, result, evidence) in [
        ("hang", "time", "B+T", "no answer within 0.300 s"),
        ("crash", "crash", "B+F", "assertion failed"),
        ("flood-lines", "flood", "B+F", "8 MB to stdout"),
        ("flood-line", "flood", "B+F", "line of more than 64 KB"),
        ("flood-reply", "flood", "B+F", "reply of more than 64 KB"),
        ("flood-stderr", "flood", "B+F", "8 MB to stderr"),
        ("illegal", "illegal move", "B+F", "white has no amazon on a1"),
        ("gibberish", "illegal move", "B+F", "\\u{1b}[2J"),
        ("refuse", "protocol error", "B+F", "< ? busy"),
    ] {
        let scratch = Scratch::new();
        let time = if behaviour == "hang" { "movetime=50 " } else { "" };
        scratch.play(&[format!("{time}{}", mock(behaviour)), real(1000)], &format!("--games 2 {FROM_THE_START}"));
        let (results, log) = (scratch.results("m"), scratch.read(behaviour));
        let facts = [&results[0]["reason"], &results[0]["result"], &results[1]["reason"], &results[1]["winner"]];
        assert_eq!(facts, [reason, result, reason, "white"], "{behaviour}");
        let report = scratch.read("m/games/000001.fault.txt");
        assert!(report.contains(evidence) && report.len() < 40_000, "{behaviour}: {report:.500}");
        assert_eq!(log.matches("\nname\n").count(), 3, "one start to try it, and one for each game");
        wait_until(|| !pids(&log).iter().any(is_running));
    }
}

#[test]
fn an_engine_with_no_clock_cannot_hang_the_match() {
    let scratch = Scratch::new();
    scratch.play(&[mock("hang"), mock("play")], &format!("--games 1 --timeout 1 {FROM_THE_START}"));
    assert_eq!(scratch.results("m")[0]["reason"], "hang");
}

#[test]
fn an_engine_that_cannot_start_stops_the_match() {
    for (engine, cause) in [
        (mock("stillborn"), "no weights file"),
        ("./absent; touch shell-ran".to_owned(), "absent"),
        (format!("dialect=uci {}", mock("play")), "would think for ever"),
        (format!("dialect=uci option.Hsah=1 {}", mock("play")), "no option \"Hsah\""),
        (format!("dialect=botzone {}", mock("play")), "--size 8"),
    ] {
        let scratch = Scratch::new();
        let (code, text) = scratch.run(&arguments(&[real(1), engine], "--games 2 --out m"));
        assert!(code == 1 && text.contains("engine 2 cannot start") && text.contains(cause), "{text}");
        assert!(!scratch.path("shell-ran").exists());
        // Nothing was begun, so the corrected command is not a change of settings.
        scratch.play(&[real(1), real(1)], "--games 1 --size 4 --out m");
    }
}

#[test]
fn no_child_outlives_a_killed_match() {
    let (scratch, engines) = (Scratch::new(), [mock("hang"), real(1)]);
    let mut command = Command::new(crate::common::PROGRAM);
    command.args(arguments(&engines, "--games 1 --out m")).current_dir(scratch.path("")).stderr(Stdio::null());
    let mut referee = command.spawn().unwrap();
    wait_until(|| pids(&scratch.read("hang")).len() == 3);
    assert!(pids(&scratch.read("hang"))[1..].iter().all(is_running));
    referee.kill().unwrap();
    referee.wait().unwrap();
    wait_until(|| !pids(&scratch.read("hang")).iter().any(is_running));
}

#[test]
fn a_gtp_engine_is_sent_what_the_manual_says() {
    let scratch = Scratch::new();
    std::fs::write(scratch.path("book"), "1. a3-a4/a5 h6-h5/h4").unwrap();
    scratch
        .play(&[mock("play"), mock("other")], "--games 1 --size 8 --openings book --tc 60.5+2 --transcripts --out m");
    let sent = sent(&scratch.read("play"), 1);
    let expected = "name|list_commands|boardsize 8|clear_board|time_settings 60.5 0 0|amazons-increment 2|\
                    play white a3-a4/a5|play black h6-h5/h4|time_left white 60 0|genmove white|play black c8-c7/c8|";
    assert!(sent.starts_with(expected) && sent.ends_with(" 0|genmove white|quit"), "{sent}");
    let result = &scratch.results("m")[0];
    assert_eq!([&result["white"], &result["black"], &result["result"]], ["Mock] 1", "Mock] 2", "B+R"]);
    assert!(scratch.read("m/games/000001.transcript.txt").contains("> genmove black\n< = C8-C7-C8\n"));
    assert!(scratch.run(&["convert", "m/games/000001.sgf", "--to", "text"]).1.contains("[White \"Mock] 1\"]"));
}

#[test]
fn a_uci_engine_is_sent_what_the_manual_says() {
    let scratch = Scratch::new();
    let engine = format!("dialect=uci option.hash=2 movetime=60000 {}", mock("play"));
    scratch.play(&[engine, mock("other")], &format!("--games 1 {FROM_THE_START}"));
    let start = "position fen 2q2q2/8/q6q/8/8/Q6Q/8/2Q2Q2 w - - 0 1";
    let expected = format!(
        "uci|setoption name UCI_Variant value amazons|setoption name hash value 2|isready|ucinewgame|isready|\
         {start}|go movetime 60000|{start} moves c1c2,c2c1 c8c7,c7c8|go movetime 60000"
    );
    assert_eq!(sent(&scratch.read("play"), 1), expected);
    assert!(scratch.read("m/games/000001.sgf").contains(";W[chcgch]C[-0.50/3 "));
}

#[test]
fn a_botzone_bot_gets_the_whole_game_unless_it_stays_alive() {
    for (behaviour, starts, expected) in [
        ("keep", 1, "1|-1 -1 -1 -1 -1 -1|2 7 2 6 2 7"),
        // This one answers the first request that it knows, and reads no further.
        ("play", 2, "1|-1 -1 -1 -1 -1 -1|2|-1 -1 -1 -1 -1 -1"),
    ] {
        let scratch = Scratch::new();
        let engines = [format!("dialect=botzone {}", mock(behaviour)), mock("other")];
        scratch.play(&engines, &format!("--games 1 {FROM_THE_START}"));
        assert_eq!(sent(&scratch.read(behaviour), starts), expected);
        assert_eq!(scratch.results("m")[0]["moves"], serde_json::json!(["c1-c2/c1", "c8-c7/c8"]));
    }
}

#[test]
fn a_botzone_bot_may_read_to_the_end_of_its_input_or_speak_only_json() {
    // The mock's reply is fixed, and another network's first move might block it.
    let bot = format!("{} --weights classic --protocol botzone", real(100));
    for (script, expected) in [
        (format!("request=$(cat); echo \"$request\" | {bot}"), "\n> 2\n"),
        (
            format!("grep '^{{' | {bot} | sed 's/}}$/,\"data\":\"plan\"}}/' | tr , '\\n' | sed '$!s/$/,/'"),
            r#""data":"plan","#,
        ),
        (
            format!(
                "read -r first; [ \"$first\" = 1 ] && exit; echo '{{\"response\":{FIRST}}}'; echo '{KEEP}'; read -r _"
            ),
            "\n> {\"x0\":2,\"y0\":7,",
        ),
    ] {
        let scratch = Scratch::new();
        std::fs::write(scratch.path("bot"), &script).unwrap();
        let engines = ["dialect=botzone sh bot".to_owned(), mock("other")];
        scratch.play(&engines, &format!("--games 1 --transcripts {FROM_THE_START}"));
        let transcript = scratch.read("m/games/000001.transcript.txt");
        assert!(
            transcript.contains(expected) && scratch.results("m")[0]["moves"][1] == "c8-c7/c8",
            "{script}\n{transcript}"
        );
    }
}

#[test]
fn an_engine_that_forfeits_every_game_gets_no_elo() {
    let engines = [format!("name=Broken {}", mock("crash")), real(1)];
    let standings = Scratch::new().play(&engines, &format!("--games 4 --sprt 0,10 {FROM_THE_START}"));
    assert!(standings.starts_with("Broken forfeited every game: crash 4\n"), "{standings}");
    assert!(standings.contains("0-4, all by forfeit, so no Elo") && standings.contains("SPRT 0,10: void"));
    assert!(!standings.contains("Elo -") && !standings.contains(" to "), "{standings}");
}

#[test]
fn an_engine_that_ignores_its_board_is_caught_before_the_first_game() {
    let (scratch, engines) = (Scratch::new(), [real(1), format!("dialect=uci {}", mock("play"))]);
    std::fs::write(scratch.path("book"), "1. d1-d7/g7\n1q2q1/q4q/6/6/Q4Q/1Q2Q1 w").unwrap();
    for board in ["--size 6", "--openings book"] {
        let (code, text) = scratch.run(&arguments(&engines, &format!("--games 4 {board} --movetime 100 --out m")));
        assert!(code == 1 && text.contains("ignore the board") && scratch.results("m").is_empty(), "{text}");
    }
}
