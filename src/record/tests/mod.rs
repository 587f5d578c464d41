mod lists;
mod nothing_dropped;
mod sites;

use proptest::prelude::*;

use super::*;
use crate::game::{Colour, MAX_SIDE, Position, arbitrary};

const OPENING: &str = "d1-d7/g7 a7-c5/c3 g1-g5/e5";

fn read(bytes: impl AsRef<[u8]>) -> Vec<Result<Parsed, String>> {
    let source = Source::read(bytes.as_ref()).unwrap();
    source.games(None).map(|game| game.map_err(|error| error.to_string())).collect()
}

#[track_caller]
fn only(bytes: impl AsRef<[u8]>) -> Record {
    match &read(&bytes)[..] {
        [Ok(parsed)] => parsed.record.clone(),
        other => panic!("{}\n{other:?}", bytes.as_ref().escape_ascii()),
    }
}

fn moves(record: &Record) -> String {
    record.plays().map(|(_, mv)| mv.to_string()).collect::<Vec<_>>().join(" ")
}

fn all_moves(text: &str) -> Vec<Option<String>> {
    read(text).iter().map(|game| game.as_ref().ok().map(|game| moves(&game.record))).collect()
}

fn warnings(text: &str) -> Vec<String> {
    read(text).into_iter().flat_map(|game| game.unwrap().warnings).collect()
}

fn tag(record: &Record, tag: Tag) -> String {
    record.tag(tag).unwrap_or_default()
}

#[test]
fn every_way_of_saving_a_game_gives_its_moves() {
    for text in [
        OPENING,
        "1. d1d7,d7g7 a7c5,c5c3 2. g1g5,g5e5 *",
        "1.D1–D7 x G7;\r\n2.A7–C5 x C3;\r\n\r\n3.G1–G5 x\r\nE5",
        "d1 d7 g7\ra7 c5 c3\rg1 g5 e5",
        "1) d1d7(g7)! 1... a7c5(c3)?! $4 (1... a7a8(a9)) 2) g1g5(e5) ; a quiet move",
        "1. d1d7 { [%clk 0:05:00] } P@g7 a7c5 p@c3\n2. g1g5\nP@e5 1-0",
        "Subject: d1-d6/g6 again?\n\nd1-d6/g6 was bad :( so (; see\n2 games, 1. lost\n\n> 1. d1-d7/g7 a7-c5/c3\n> 2. g1-g5/e5\n\nAnn",
        "My game: 1. d1-d7/g7 a7-c5/c3 2. g1-g5/e5 Black resigns.",
        "```\n1,d1->d7/g7,a7->c5/c3\n2,g1->g5/e5\n```\n谢谢",
        "#[AM][a][b][先手胜][][];1 d1d7(g7) a7c5(c3)\n2 g1g5(e5)",
        "[White \"(;GM[18])\"]\nd1-d7/g7 a7-c5/c3 g1-g5/e5",
        "> (;GM[18];W[djddgd]\n> ;B[adcfch];W[gjgfef])",
        "Moves: d1-d7/g7, a7-c5/c3, g1-g5/e5",
        "White: d1-d7/g7\nBlack: a7-c5/c3\nWhite: g1-g5/e5",
        "1. d1-d7/g7 {not (;W[djddgd])} a7-c5/c3 2. g1-g5/e5",
        "#[am][a][b][先手胜]2024/8/4 北京[x]；好\n1 DJDDGD adcfch\n2 G1G5(E5)\n3",
        "Hi (;\n(;GM[18]FF[4];W[djddgd]\r\n\r\n;B[adcfch];W[gjgfef])\n-- \nAnn",
        "( ;gm[18]AddWhite[ag][dj][gj][jg]ab[ad][da][ga][jd] ; w [djddgd] b[adcfch];w[gjgfef];b[])",
        "1. Qdd7,g7 Qc5,c3 2. Qgg5,e5 *",
        "1.qd1d7,g7+ Q7c5,c3!? 2.QG5,E5",
        "* d1-d7(g7)\n* a7-c5(c3)\n  * g1-g5(e5)\n* White wins.",
        "- d1-d7/g7\n• a7-c5/c3\n+ g1-g5/e5",
        "1. d1-d7/g7± a7-c5/c3 ∓ 2. g1-g5/e5?{hm} +/- ⩲ = ‼ ∞",
        "1. d1-d7/g7 ; better than d1-d6/g6 {\na7-c5/c3 ; a7-a6/a5 is bad }\n2. g1-g5/e5",
        "d1d7,P@g7 a7c5,P@c3 g1g5,P@e5",
        "position startpos moves d1d7,d7g7 a7c5,c5c3 g1g5,g5e5",
        "> position fen 3q2q3/10/10/q8q/10/10/Q8Q/10/10/3Q2Q3 w - - 0 1 moves d1d7,d7g7 a7c5,c5c3 g1g5,g5e5",
        "3q2q3/10/10/q8q/10/10/Q8Q/10/10/3Q2Q3 w 1. d1-d7/g7 a7-c5/c3\n2. g1-g5/e5",
        "[Event \"x\"]\nWhite wins\n1. d1-d7/g7 a7-c5/c3 2. g1-g5/e5",
        "(;PW[a];W[d1-d7/g7];B[A7-C5/C3];W[g1-g5/e5];B[resign])",
    ] {
        let record = only(text);
        assert_eq!((moves(&record).as_str(), record.start), (OPENING, Position::default()), "{text}");
    }
}

#[test]
fn the_encoding_does_not_change_a_name() {
    let text = "#[AM][东北大学][北京理工][后手胜][2023.7.9 14:00 重庆][全国赛];\r\n1 d1d7(g7)\r\n";
    let utf16: Vec<u8> = [0xfeff].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let record = only(text);
    assert_eq!(only(utf16), record);
    assert_eq!(only(encoding_rs::GBK.encode(text).0), record);
    let facts = [Tag::player(Colour::White), Tag::RESULT, Tag::DATE, Tag::PLACE].map(|fact| tag(&record, fact));
    assert_eq!(facts, ["东北大学", "B+", "2023-07-09", "重庆"]);
    assert_eq!(tag(&only(b"(;GM[18]PW[J\xfcrgen M\xfcller])"), Tag::player(Colour::White)), "Jürgen Müller");
}

#[test]
fn a_fault_is_named_with_its_move() {
    for (text, message) in [
        ("1. d1-d7/g7 a7-e7/e8", r#"game 1, from line 1: move 2, "a7-e7/e8", is illegal: d7 is occupied"#),
        ("Hello\n\n1. d1-d7/g7\n2. banana", r#"game 1, from line 3: move 2, "banana", cannot be read"#),
        ("d1-d7/g7\nbanana\n", r#"move 2, "banana", cannot"#),
        ("d1-d7/g\na7-c5/c3", r#"move 1, "d1-d7/g", cannot"#),
        ("dl-d7/g7 j7-h5/h8\ng1-g6/c6", r#"move 1, "dl-d7/g7", cannot"#),
        ("d1-d7 j7-h5\ng1-g6/c6", r#"move 1, "d1-d7", cannot"#),
        ("d1-d7/g7\ndl0-d8/e8 and he lost", r#"move 2, "dl0-d8/e8", cannot"#),
        ("1. d1-d7/g7 j7-h5/h8\n3. a4-d4/e5", r#"move 3, "a4-d4/e5", is numbered 3"#),
        ("1. d1-d7/g7 (good\n2. j7-h5/h8 :)", r#"move 2, "(good", cannot"#),
        ("(;GM[18];W[djddgd]);B[adcfch])", "moves follow the game's closing bracket"),
        ("1. banana a7-c5/c3", r#"move 1, "banana", cannot"#),
        ("1. d1-d7/g7 a7-c5", r#"move 2, "a7-c5", cannot be read: a move is three squares"#),
        ("(;GM[18];W[djddgd];B[adcf];W[gjgfef])", r#"move 2, "adcf", cannot"#),
        ("(;GM[18];W[DJDDGD])", "capital letters"),
        ("(;GM[18](;W[djddgd])(;W[djddee];B[adcfcf]))", r#"in a variation, move 2, "adcfcf", is illegal"#),
        ("(;GM[1];B[pd])", "another game"),
        ("(;GM[18]SZ[26])", "not a board size"),
        ("(;GM[18]AW[kk])", "AW[kk] is not on the board"),
        ("(;GM[18];W[djddgd];AA[aa])", "not supported"),
        ("(;GM[18];W[djdd", "the file ends inside the game"),
        ("(;GM[18]C[a]b;W[djddgd];B[adcfch])", r#"expected a value in `[ ]` at ";W[djddgd]"#),
        ("1. Qe4,e5", "it could be a4-e4/e5 or j4-e4/e5"),
        ("1. Qd7,g7", "it could be d1-d7/g7 or a4-d7/g7"),
        ("1. d1-d7/g7 Qb1,b2", "black has no such amazon that can step to b1 and shoot at b2"),
        ("1. b1-b2/b3", "use `convert --start`"),
        ("q2/3/Q2 w moves a1b1,b1c1 banana", r#"move 2, "banana", cannot"#),
        ("3q2x3/10/10/q8q w", "'x' is not Q"),
        ("[FEN \"Q2/q3 w\"]\n[White \"a\"]\n1. a2-b2/c2", "rank 1 has 4 squares"),
        ("Dear Ann,\nsee you soon.", "no game found"),
    ] {
        let games = read(text);
        assert!(matches!(&games[..], [Err(error)] if error.contains(message)), "{text}\n{games:?}");
    }
}

#[test]
fn limits_are_refused_and_what_is_within_them_is_read() {
    let nested = |depth| format!("(;GM[18]{}{})", "(;C[a])(;C[b]".repeat(depth), ")".repeat(depth));
    let deepest = only(nested(error::MAX_DEPTH - 1));
    assert!(only(sgf::write(&deepest)) == deepest);
    let long = "x".repeat(error::MAX_GAME_BYTES);
    for (text, message) in [
        (nested(error::MAX_DEPTH), "nested more than"),
        (format!("(;GM[18]C[{long}])"), "longer than 8 MB"),
        (format!("d1-d7/g7 {{{long}}}"), "longer than 8 MB"),
    ] {
        assert!(read(text)[0].as_ref().is_err_and(|error| error.contains(message)));
    }
}

#[test]
fn games_follow_one_another_and_a_bad_one_spoils_no_other() {
    for text in [
        "1. d1-d7/g7\n1. d1-d1/d1\nAnother:  1. g1-g5/e5",
        "d1-d7/g7 1-0 d1-d1/d1 0-1\ng1-g5/e5",
        "[White \"a\"]\nd1-d7/g7\n\n[White \"b\"]\nwhat-ever\nd1-d1/d1\n[White \"c\"]\ng1-g5/e5",
        "#[AM][a][b]\n1 d1d7(g7)\n#[AM][a][b]\n1 d1d1(d1)\n#[AM]\n1 g1g5(e5)",
        "(;W[djddgd])(;W[djdjdj]) and (;W[gjgfef])",
        "(;GM[18];W[djddgd])(;GM[18];W[djddgd]?(;B[adcfch])(;B[adaeaf]))(;EV[x];W[gjgfef])",
        "(;GM[18];W[djddgd])(;GM[18];W[djddgd]\n(;GM[18];W[gjgfef])",
        "d1-d7/g7\n\nd1-d6/g6 a7-a7/a7\n\ng1-g5/e5",
    ] {
        assert_eq!(all_moves(text), [Some("d1-d7/g7".to_owned()), None, Some("g1-g5/e5".to_owned())], "{text}");
    }
}

#[test]
fn the_start_is_the_setup_or_else_the_one_that_fits_the_moves() {
    for (text, start) in [
        ("(;GM[18];B[djddgd])", "3Q2Q3/10/10/Q8Q/10/10/q8q/10/10/3q2q3 b"),
        ("(;GM[18];B[adcfch])", "3q2q3/10/10/q8q/10/10/Q8Q/10/10/3Q2Q3 b"),
        ("(;EV[x];W[d1-d2/d3];B[a4-b4/c4])", "3Q2Q3/10/10/q8q/10/10/q8q/10/10/3Q2Q3 w"),
        ("(;GM[18]SZ[4:2]AW[ab]AB[da]AA[ba:cb]PL[B])", "1**q/Q**1 b"),
        ("(;GM[18]IP[q2/1p1/Q2[PPp\\] b - - 0 1])", "q2/1*1/Q2 b"),
        ("q2/3/Q2 w\na1-b1/c1", "q2/3/Q2 w"),
    ] {
        assert_eq!(only(text).start.to_string(), start, "{text}");
    }
    let source = Source::read(&b"(;EV[x];W[d1-d2/d3])"[..]).unwrap();
    assert_eq!(source.games(Some(Position::cross())).next().unwrap().unwrap().record.start, Position::cross());
}

#[test]
fn a_result_may_be_written_out_but_is_not_read_into_a_sentence() {
    for (end, result) in
        [("Result: 0-1", "B+"), ("resigns", "W+R"), ("White resigns.", "B+R"), ("White resigns often", "")]
    {
        assert_eq!(tag(&only(format!("1. d1-d7/g7\n{end}")), Tag::RESULT), result, "{end}");
    }
}

#[test]
fn a_last_half_turn_is_dropped_with_a_warning() {
    for text in ["(;GM[18]RE[1-0];W[djddgd];B[adcf])", "1. d1d7 P@g7 a7c5 1-0"] {
        let Parsed { record, warnings } = read(text).remove(0).unwrap();
        assert_eq!((moves(&record).as_str(), record.winner()), ("d1-d7/g7", Some(Colour::White)));
        assert!(warnings[0].starts_with("move 2"));
    }
}

#[test]
fn sgf_keeps_variations_and_unknown_properties() {
    let written =
        sgf::write(&only(r"(;GM[18]ZZ[a\:b][c\]];W[djddgd]C[x](;B[adcfch](;W[gjgfef])(;LB[aa:y]))(;B[adaeaf]))"));
    let expected = r"(;GM[18]FF[4]CA[UTF-8]SZ[10]ZZ[a\:b][c\]]AW[dj][gj][ag][jg]AB[ad][jd][da][ga]PL[W]
                     ;W[djddgd]C[x](;B[adcfch](;W[gjgfef])(;LB[aa:y]))(;B[adaeaf]))";
    assert_eq!(written.replace('\n', ""), expected.replace(char::is_whitespace, ""));
}

/// A game of random moves, with names and comments that need every kind of escape.
fn record(start: impl Strategy<Value = Position>) -> impl Strategy<Value = Record> {
    let words = || r#"[a-z][a-z0-9 \]\[\\:;"(胜é#]{0,12}[a-z]"#;
    let picks = prop::collection::vec((any::<prop::sample::Index>(), prop::option::weighted(0.2, words())), 0..30);
    (start, picks, words(), words(), "W\\+7|B\\+R|").prop_map(|(start, picks, name, remark, result)| {
        let (mut record, mut position) = (Record { start, ..Record::default() }, start);
        tags::import(&mut record.tags, "White", &name);
        tags::import(&mut record.tags, "Result", &result);
        for (pick, remark) in picks {
            if position.can_move() {
                let mv = *pick.get(&position.legal_moves());
                let mut node = Node::of(position.turn(), mv);
                node.properties.remark(&remark.unwrap_or_default());
                record.line.push(node);
                position = position.play(mv).unwrap();
            }
        }
        if let Some(result) = record.result_on_board() {
            record.set_result(result);
        }
        record.tags.remark(&remark);
        record
    })
}

proptest! {
    #![proptest_config(arbitrary::seeded(100))]

    #[test]
    fn sgf_and_text_keep_whole_games(records in prop::collection::vec(record(arbitrary::position(MAX_SIDE)), 1..3)) {
        for write in [sgf::write, |record: &Record| text::write(record).unwrap()] {
            let file: String = records.iter().map(write).collect();
            let again: Vec<_> = read(&file).into_iter().map(|game| game.map(|game| game.record)).collect();
            prop_assert_eq!(again, records.iter().cloned().map(Ok).collect::<Vec<_>>(), "{}", file);
        }
    }

    #[test]
    fn a_championship_record_keeps_the_moves_and_the_winner(record in record(Just(Position::default()))) {
        let bytes = championship::write(&record).unwrap();
        let again = Source::read_as(&bytes[..], Some(encoding_rs::GBK)).unwrap().first_game().unwrap().record;
        prop_assert_eq!((moves(&again), again.winner()), (moves(&record), record.winner()));
    }
}
