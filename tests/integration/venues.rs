//! Staged GTP, Botzone and SAU as their hosts drive them, and the settings file.

use std::fs;

use crate::common::arena::{Scratch, real};
use crate::common::{Host, PROGRAM, otrera, refusal, stdout};
use otrera::game::{Move, Position, Square};

const FLAGS: [&str; 6] = ["--threads", "1", "--hash", "1", "--nodes", "2000"];

fn with_flags<'a>(args: &[&'a str]) -> Vec<&'a str> {
    [args, &FLAGS].concat()
}

fn squares(mv: Move) -> [Square; 3] {
    [mv.from(), mv.to(), mv.arrow()]
}

fn move_of(points: &[(usize, usize)]) -> Move {
    let square = |stage: usize| Square::new(points[stage].0, points[stage].1).unwrap();
    Move::new(square(0), square(1), square(2))
}

/// The opponent's choice, which is poor but varied.
fn some_move(position: &Position) -> Option<Move> {
    let moves = position.legal_moves();
    moves.get(moves.len() / 3).copied()
}

#[test]
fn staged_gtp_plays_two_whole_games_and_honours_fixed_stages() {
    const FILES: &str = "ABCDEFGHJK";
    let mut host = Host::start(&with_flags(&["gtp", "-config", "engine.cfg", "-model", "none.gz", "--ponder"]));
    for _ in 0..2 {
        host.ask("clear_board");
        host.send("# interrupt");
        let (mut position, mut plies) = (Position::default(), 0);
        while let Some(fixed) = some_move(&position) {
            let stage = |(stage, square): (usize, Square)| {
                let word = format!("{}{}", &FILES[square.file()..][..1], 10 - square.rank());
                let word = match stage < plies % 4 {
                    true => host.ask(&format!("play b {word}")) + &word,
                    false => host.ask("genmove w"),
                };
                (FILES.find(&word[..1]).unwrap(), 10 - word[1..].parse::<usize>().unwrap())
            };
            let points: Vec<_> = squares(fixed).into_iter().enumerate().map(stage).collect();
            (position, plies) = (position.play(move_of(&points)).unwrap(), plies + 1);
        }
        assert_eq!(host.ask("amazons-position"), position.to_string());
        assert_eq!([host.ask("genmove b"), host.ask("play b pass")], ["pass", ""]);
        (0..3 * plies).for_each(|_| drop(host.ask("undo")));
        assert_eq!(host.ask("amazons-position"), Position::default().to_string());
    }
    otrera(&["gtp", "-model", "x"]).assert().success().stderr("GTP ready, beginning main protocol loop\n");
}

fn botzone_request(mv: Option<Move>, is_json: bool) -> String {
    let numbers = mv.map_or([[-1; 2]; 3], |mv| squares(mv).map(|square| [square.file() as i32, square.rank() as i32]));
    let [[x0, y0], [x1, y1], [x2, y2]] = numbers;
    match is_json {
        true => format!(r#"{{"y2":{y2},"x0":{x0},"y0":{y0},"x1":{x1},"y1":{y1},"x2":{x2}}}"#),
        false => format!("{x0} {y0} {x1} {y1} {x2} {y2}"),
    }
}

fn botzone_history(history: &[Option<Move>], is_json: bool) -> String {
    let lines: Vec<String> = history.iter().map(|&mv| botzone_request(mv, is_json)).collect();
    let side = |first| lines.iter().skip(first).step_by(2).cloned().collect::<Vec<_>>().join(",");
    match is_json {
        true => format!(r#"{{"data":"","responses":[{}],"requests":[{}]}}"#, side(1), side(0)),
        false => format!("{}\r\n{}", lines.len().div_ceil(2), lines.join("\r\n")),
    }
}

fn botzone_answer(line: &str) -> Option<Move> {
    let numbers: Vec<i64> = match serde_json::from_str::<serde_json::Value>(line) {
        Ok(json) => ["x0", "y0", "x1", "y1", "x2", "y2"].map(|key| json["response"][key].as_i64().unwrap()).into(),
        Err(_) => line.split(' ').map(|word| word.parse().unwrap()).collect(),
    };
    let points: Vec<_> = numbers.chunks(2).map(|pair| (pair[0] as usize, pair[1] as usize)).collect();
    (numbers != [-1; 6]).then(|| move_of(&points))
}

#[test]
fn botzone_plays_whole_games_in_each_mode() {
    for (is_json, is_kept) in [(false, false), (false, true), (true, false), (true, true)] {
        let mut kept = is_kept.then(|| Host::start(&with_flags(&["--keep-running"])));
        let mut ask = |history: &[Option<Move>], is_known: bool| {
            let whole = botzone_history(history, is_json);
            let Some(host) = &mut kept else {
                // Its input stays open, so it must neither wait for more nor linger.
                let mut bot = Host::start(&FLAGS);
                bot.send(&whole);
                let answer = bot.line();
                assert!(bot.wait().success());
                return botzone_answer(&answer);
            };
            host.send(&if is_known { botzone_request(*history.last().unwrap(), is_json) } else { whole });
            let answer = host.line();
            assert_eq!(host.line(), ">>>BOTZONE_REQUEST_KEEP_RUNNING<<<");
            botzone_answer(&answer)
        };
        for is_first in [true, false] {
            let (mut position, mut history) =
                (Position::start(8, 8).unwrap(), Vec::from_iter(is_first.then_some(None)));
            while position.can_move() {
                let mv = if history.len() % 2 == 1 { ask(&history, history.len() > 1) } else { some_move(&position) };
                position = position.play(mv.unwrap()).unwrap();
                history.push(mv);
            }
            // The same game as the loser is told it.
            let history = if is_first { history[1..].to_vec() } else { [&[None], &history[..]].concat() };
            assert_eq!((history.len() % 2, ask(&history, false)), (1, None));
        }
    }
}

#[test]
fn malformed_input_ends_a_dialect_that_has_no_errors() {
    for (input, cause) in [
        ("2\n-1 -1 -1 -1 -1 -1\n", "needs 3 lines, but has 1"),
        ("1\n0 2 0 3\n", "not six coordinates"),
        ("1\n0 2 0 5 0 4\n", "a6 is occupied"),
        ("1\n0 2 0 99999 0 4\n", "off the board"),
        ("99999999999999999999\n", "from 1 to 29"),
        ("{\"requests\":[\n", "not one line of JSON"),
        ("{\"requests\":[],\"responses\":[]}", "one more"),
        ("{\"requests\":[{\"x0\":1}]}", "missing field `y0`"),
        ("name?\nmove DJDDGD\n", "no game has begun"),
        ("name?\nnew white\nmove DJDAGD\n", "d10 is occupied"),
        ("name?\nnew white\nmove d1d10,P@g7\n", "d10 is occupied"),
        ("name?\nnew white\nmove é\n", "six letters"),
        ("name?\nnew white\nerror\n", "nothing to take back"),
        ("name?\nremove it\n", "the commands are"),
    ] {
        let message = refusal(otrera(&FLAGS).write_stdin(input), 1);
        assert!(message.contains(cause), "{input}: {message}");
        assert!(!input.starts_with("name?") || !message.contains("move "), "{message}");
    }
}

#[test]
fn sau_plays_two_whole_games_and_keeps_a_record_of_each() {
    let scratch = Scratch::new();
    let settings = "nodes = 2000\r\nPonder = true\r\nclock = '15:00'\r\nrecord = 'game.txt'\r\nname = '亚马逊 队'\r\nevent = '博弈大赛'";
    fs::write(scratch.path("otrera.toml"), format!("\u{feff}{settings}")).unwrap();
    let mut host = Host::start(&["--config", scratch.path("otrera.toml").to_str().unwrap(), "--threads", "1"]);
    host.send("name?");
    host.line();
    let letters =
        |mv| squares(mv).map(|square| [square.file(), 9 - square.rank()].map(|place| b'A' + place as u8)).concat();
    let read = |host: &mut Host| {
        let letters: Vec<usize> =
            host.line().strip_prefix("move ").unwrap().bytes().map(|letter| (letter - b'A').into()).collect();
        move_of(&letters.chunks(2).map(|pair| (pair[0], 9 - pair[1])).collect::<Vec<_>>())
    };
    for (colour, other, file, result) in
        [("black", "white", "game.txt", "先手胜"), ("white", "black", "game-2.txt", "后手胜")]
    {
        host.send(&format!("new {colour}"));
        let (mut position, mut is_ours) = (Position::default(), colour == "black");
        while let Some(mut mv) = some_move(&position) {
            if is_ours {
                mv = read(&mut host);
            } else {
                host.send(&format!("move {}", String::from_utf8(letters(mv)).unwrap()));
            }
            if position == Position::default() && is_ours {
                host.send("error");
                assert_ne!(std::mem::replace(&mut mv, read(&mut host)), mv);
            }
            (position, is_ours) = (position.play(mv).unwrap(), !is_ours);
        }
        assert!(!is_ours, "{other} should have lost");
        host.send(&format!("end {colour}\nend\nname?"));
        assert_eq!(host.line(), "name 亚马逊_队");
        let header = encoding_rs::GBK.decode(&fs::read(scratch.path(file)).unwrap()).0.into_owned();
        assert!(["[亚马逊 队]", result, "[博弈大赛]"].iter().all(|field| header.contains(field)), "{header}");
        assert!(scratch.run(&["convert", file, "--to", "fen"]).1.starts_with(&position.to_string()));
    }
    host.send("quit");
    assert!(host.wait().success());
}

#[test]
fn sau_is_silent_when_it_has_no_move() {
    let mut host = Host::start(&["--level", "easy"]);
    let mut rival = Host::start(&FLAGS);
    for (engine, colour) in [(&mut host, "white"), (&mut rival, "black")] {
        engine.send(&format!("name?\nnew {colour}"));
        engine.line();
    }
    loop {
        host.send(&(rival.line() + "\nname?"));
        match host.until("name ").1.as_slice() {
            [] => break,
            [reply] => rival.send(reply),
            more => panic!("{more:?}"),
        }
    }
    host.send("end black");
    assert!(host.end_input().success());
}

#[test]
fn a_match_drives_staged_and_sau_engines_to_the_end() {
    let scratch = Scratch::new();
    let staged = format!("dialect=staged '{PROGRAM}' gtp -config x --threads 1 --hash 1 --nodes 2000");
    let engines = [staged, format!("dialect=sau {}", real(500)), real(1000)];
    scratch.play(&engines, "--games 6 --tc 600 --play-out --out m");
    let results = scratch.results("m");
    assert!(results.iter().all(|game| game["reason"] == "no moves" || game["reason"] == "resignation"), "{results:?}");
    // Only games without the SAU engine have an opening.
    assert_eq!(results[2]["moves"][0], results[3]["moves"][0]);
    assert_ne!(results[0]["moves"][0], results[2]["moves"][0]);
    assert_eq!(scratch.run(&["merge", "m"]).0, 0);
}

#[test]
fn the_file_beside_the_program_is_read_and_flags_win() {
    let scratch = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let program = scratch.path().join(std::path::Path::new(PROGRAM).file_name().unwrap());
    fs::hard_link(PROGRAM, &program).unwrap();
    fs::write(scratch.path().join("otrera.toml"), "hash = 3\nseed = 9\nNO_RESIGN = true\nponder = true\nlog = 'a.log'")
        .unwrap();
    let options =
        stdout(assert_cmd::Command::new(program).args(["--seed", "4", "--ponder=false"]).write_stdin("amazons-option"));
    assert!(
        ["hash 3\n", "seed 4\n", "ponder false\n", "no-resign true\n"].iter().all(|line| options.contains(line)),
        "{options}"
    );
    assert!(scratch.path().join("a.log").exists());
}

#[test]
fn a_bad_setting_is_named() {
    let scratch = Scratch::new();
    for (text, cause) in [
        ("thraeds = 2", "unknown key \"thraeds\""),
        ("threads = 0", "threads = \"0\": must be a whole number from 1"),
        ("protocol = 'xboard'", "must be one of gtp, staged"),
        ("clock = 15", "as in 30:00"),
        ("hash = [1]", "hash must be a single value"),
        ("hash = 1\nHash = 2", "given twice"),
        ("seed = 1\nlevel = easy", "line 2"),
    ] {
        fs::write(scratch.path("bad.toml"), text).unwrap();
        let (code, message) = scratch.run(&["--config", "bad.toml"]);
        assert!(code == 1 && message.contains("bad.toml") && message.contains(cause), "{message}");
    }
}

#[test]
fn sau_commands_may_each_be_followed_by_a_nul() {
    let commands = ["name?\n", "name?\n", "new white\n", "move DJDDGD\n", "error\n", "end\n", "quit\n"];
    let [plain, with_nuls] =
        ["", "\0"].map(|nul| stdout(otrera(&["--threads", "1", "--nodes", "1"]).write_stdin(commands.join(nul))));
    assert_eq!((with_nuls.matches("move ").count(), &with_nuls), (2, &plain));
}
