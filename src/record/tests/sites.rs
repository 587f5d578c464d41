//! SGF as it is specified and as sites write it, and Botzone's logs.

use encoding_rs::{BIG5, GBK, SHIFT_JIS, UTF_8, WINDOWS_1251};

use super::*;

fn white(record: &Record) -> String {
    tag(record, Tag::player(Colour::White))
}

#[test]
fn each_game_is_read_in_the_charset_that_it_declares() {
    // The second byte of the first two names is a backslash. The last two files were saved again by an editor.
    let games = [
        ("Shift_JIS", SHIFT_JIS, "表"),
        ("Big5", BIG5, "功"),
        ("gb2312", GBK, "北"),
        ("windows-1251", WINDOWS_1251, "Я"),
        ("GB2312", UTF_8, "南"),
        ("UTF-8", GBK, "东北大学计算机博弈队"),
    ];
    let files = games.map(|(label, encoding, name)| encoding.encode(&format!("(;PW[{name}]CA[{label}])")).0.to_vec());
    assert_eq!(files.each_ref().map(|file| white(&only(file))), games.map(|(.., name)| name));
    let names: Vec<_> = read(files[..4].concat()).into_iter().map(|game| white(&game.unwrap().record)).collect();
    assert_eq!(names, ["表", "功", "北", "Я"]);
}

#[test]
fn a_games_facts_may_be_in_any_node_of_its_main_line() {
    let record = only("(;GM[18];PW[Ann]DT[2031-07-09];W[djddgd]PB[Bob];B[adcfch]RE[B+R])");
    let facts = [Tag::player(Colour::White), Tag::player(Colour::Black), Tag::DATE, Tag::RESULT];
    assert_eq!(facts.map(|fact| tag(&record, fact)), ["Ann", "Bob", "2031-07-09", "B+R"]);
}

#[test]
fn a_later_pl_gives_the_turn() {
    assert_eq!(only("(;GM[18]PL[W];C[x];PL[B])").start.turn(), Colour::Black);
    let record = only("(;GM[18];W[djddgd];PL[W])");
    assert_eq!([0, 1].map(|plies| record.game_until(plies).position().turn()), [Colour::White; 2]);
    assert_eq!(only(sgf::write(&record)), record);
    assert_eq!(text::write(&record), Err(WriteError::OutOfTurn(2)));
}

#[test]
fn a_bare_bracket_in_a_value_loses_nothing() {
    for name in ["Ann [3d]", "[BOT] Ann", "Ann [3d] (FR)", "Ann (JP [3d])", "a]b", "Ann [1] and [2]; ok"] {
        let games = read(format!("(;GM[18]PW[{name}] PB[Bob]\n;W[djddgd])(;GM[18];W[gjgfef])"));
        let [Ok(first), Ok(second)] = &games[..] else { panic!("{name}: {games:?}") };
        assert_eq!([white(&first.record), moves(&first.record), moves(&second.record)], [name, "d1-d7/g7", "g1-g5/e5"]);
        assert_eq!(only(sgf::write(&first.record)), first.record);
    }
    assert_eq!(only("(;GM[18]IP[q2/1p1/Q2[PPpp] b - - 0 1]\n;B[aabaca])").start.to_string(), "q2/1*1/Q2 b");
}

#[test]
fn little_golems_event_names_the_start() {
    // This move is legal from both.
    for (event, start) in [
        ("amzn.ld.CROSS", Position::cross()),
        ("amzn.CROSS.mc.2031.mar.1.2", Position::cross()),
        ("amzn.ld.DEFAULT", Position::default()),
        ("Red Cross cup", Position::default()),
    ] {
        assert_eq!(only(format!("(;EV[{event}];W[g1-c5/c2])")).start, start, "{event}");
    }
}

fn botzone_log(responses: [&str; 2], finish: &str) -> String {
    let request = r#"{"output":{"command":"request","content":{"0":{"x0":-1}}}}"#;
    let [first, second] = responses.map(|response| format!(r#"{{"response":{response},"verdict":"OK"}}"#));
    format!(
        r#"{{"players":[{{"bot":"Ann"}},{{"bot":"Bob"}}],"log":[{request},{{"0":{first}}},{request},{{"1":{second}}}{finish}]}}"#
    )
}

#[test]
fn a_botzone_log_gives_its_players_moves_and_winner() {
    let first = r#"{"x0":2,"y0":0,"x1":2,"y1":5,"x2":5,"y2":5}"#;
    let finish = r#",{"output":{"command":"finish","content":{"0":2,"1":0}}}"#;
    let whole = botzone_log([first, r#""0 5 0 3 1 3""#], "");
    let both = Some("c1-c6/f6 a6-a4/b4".to_owned());
    let pretty = format!("{:#}", serde_json::from_str::<serde_json::Value>(&whole).unwrap());
    for text in [format!("Our games\r\n{whole}\r\n\r\n{whole}"), format!("[{whole},{whole}]"), pretty.repeat(2)] {
        assert_eq!(all_moves(&text), [both.clone(), both.clone()], "{text}");
    }
    assert_eq!(all_moves(&format!("{}\n{whole}", &whole[..150])), [None, both]);
    assert_eq!((white(&only(&whole)).as_str(), only(&whole).start), ("Ann", Position::start(8, 8).unwrap()));

    for (last, result, warned) in [(first, "W+F", 1), ("null", "W+F", 1), (r#""-1 -1 -1 -1 -1 -1""#, "W+", 0)] {
        let log = botzone_log([first, last], finish);
        assert_eq!([moves(&only(&log)), tag(&only(&log), Tag::RESULT)], ["c1-c6/f6", result]);
        assert_eq!(warnings(&log).len(), warned);
    }
    assert!(read(botzone_log([first, first], ""))[0].as_ref().is_err_and(|error| error.contains("move 2")));
}

#[test]
fn samples_are_games_with_values_and_a_damaged_one_is_named() {
    let samples = include_str!("../../../tests/fixtures/format-1.samples");
    let read = |text: &str| crate::record::Source::of_text(text).games(None).collect::<Vec<_>>();
    let joined = read(&[samples, "\r\n", samples].concat());
    assert_eq!((joined.len(), &joined[0]), (2, &joined[1]));
    let record = &joined[0].as_ref().unwrap().record;
    assert_eq!((record.values(), record.result()), (vec![None, Some(3.0)], "B+2".parse().ok()));
    for (text, cause) in [
        (&samples[..samples.len() - 9], "from line 2: the file ends inside the game"),
        (&samples.replace("g1-f1/c1", "g1-f1/a1"), "move 2, \"g1-f1/a1\", is illegal"),
        (&samples.replace("\"format\":1", "\"format\":2"), "its format is 2"),
    ] {
        let [Err(error)] = &read(text)[..] else { panic!("{text} is read") };
        assert!(error.to_string().contains(cause), "{error}");
    }
}
