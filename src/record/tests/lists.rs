//! Lists of moves as people type them.

use super::*;

const BLACK_FIRST: &str = "3q2q3/10/10/q8q/10/10/Q8Q/10/10/3Q2Q3 b";

#[test]
fn tags_may_have_any_quotes_and_playstrategys_names() {
    for tags in [
        "[White “Ann”] [Black „Bob“]",
        "[white 'Ann']\n[BLACK «Bob»]",
        "[P1 \"Ann\"]\n[P2 \"Bob\"]",
        "[White \"Ann”]\n[Black ‘Bob’]",
    ] {
        let record = only(format!("{tags}\n\n1. d1-d7/g7"));
        assert_eq!(
            [Colour::White, Colour::Black].map(|side| tag(&record, Tag::player(side))),
            ["Ann", "Bob"],
            "{tags}"
        );
    }
    assert_eq!(tag(&only("[Event \"The \"A\" final\"]\n1. d1-d7/g7"), Tag::EVENT), "The \"A\" final");
}

#[test]
fn a_result_may_be_a_sentence() {
    for (words, result) in [
        ("Black wins", "B+"),
        ("White won by 12 moves.", "W+12"),
        ("BLACK WINS BY RESIGNATION!", "B+R"),
        ("White lost on time", "B+T"),
        ("Winner: white", "W+"),
        ("Black wins (0-1)", "B+"),
        ("White forfeits on time", "B+T"),
        ("White forfeits", "B+F"),
        ("Black wins, White resigns", "B+R"),
        ("P2 wins", "B+"),
    ] {
        for text in [format!("1. d1-d7/g7\n{words}"), format!("d1-d7/g7; {words}"), format!("(;RE[{words}])")] {
            assert_eq!(tag(&only(&text), Tag::RESULT), result, "{text}");
        }
    }
    assert_eq!(only("1. d1-d7/g7\nBlack wins most of these").result(), None);
}

#[test]
fn a_game_that_is_played_out_gets_its_result() {
    for text in
        ["Q1*/**q w\na2-b2/a2", "Q1*/**q w\n1. Qb2,a2# *", "(;SZ[3:2]AW[aa]AB[cb]AA[ca][ab][bb]RE[?];W[aabaaa])"]
    {
        assert_eq!(tag(&only(text), Tag::RESULT), "W+", "{text}");
    }
    assert_eq!(tag(&only("[Result \"W+1\"]\nQ1*/**q w\na2-b2/a2"), Tag::RESULT), "W+1");
    assert_eq!(only("Q2/**q w\na2-b2/a2").result(), None);
    assert!(warnings("Q1*/**q w\na2-b2/a2 0-1")[0].contains("black wins, but it is left with no move"));
}

#[test]
fn a_blank_line_parts_two_games_only_if_the_moves_say_so() {
    let lists = ["g1-j1/g4 j7-d7/d4 a4-a2/e2", "d1-f1/f7 a7-a9/a5 a4-d7/d6 a9-c9/b10", OPENING];
    let book = ["d1-d7/g7 j7-h5/h8", "g1-g6/c6 a7-b6/b3", "d1-d2/d3 d10-d9/d8", "a4-a5/a6 j7-j8/j9"];
    let expected = |lists: &[&str]| lists.iter().map(|&list| Some(list.to_owned())).collect::<Vec<_>>();
    assert_eq!(all_moves(&lists.join("\n\n")), expected(&lists));
    assert_eq!(all_moves(&lists.join("\r\n \r\nAnother game\r\n")), expected(&lists));
    assert_eq!(all_moves(&lists.join(" ").replace(' ', "\n\n")), expected(&lists));
    for gap in ["\n\n", "\nNext game\n", "\n-----\n"] {
        assert_eq!(all_moves(&book.join(gap)), expected(&book), "{gap}");
    }

    let spaced = OPENING.replace(' ', "\n\n");
    assert_eq!(moves(&only(&spaced)), OPENING);
    assert!(read(spaced + "\n\nc5-c4/c3")[0].as_ref().is_err_and(|error| error.contains("move 4")));
    assert!(warnings(&book[..2].join("\n\n"))[0].contains("could part these moves into several games"));
}

#[test]
fn a_list_is_read_from_the_usual_start_that_makes_it_legal() {
    for (text, start, result) in [
        ("1. d10-e10/f9 d1-c1/g5 resigns", BLACK_FIRST, "W+R"),
        ("c1-c6/f6 a6-a4/b4 resigns", "2q2q2/8/q6q/8/8/Q6Q/8/2Q2Q2 w", "B+R"),
        ("c8-c3/f3 1-0", "2q2q2/8/q6q/8/8/Q6Q/8/2Q2Q2 b", "W+"),
    ] {
        assert_eq!((only(text).start.to_string().as_str(), tag(&only(text), Tag::RESULT).as_str()), (start, result));
        assert!(warnings(text)[0].contains(start));
    }
    assert!(Source::of_text("c1-c6/f6").games(Some(Position::default())).all(|game| game.is_err()));
}

#[test]
fn black_moves_first_in_san_if_the_list_says_so() {
    for text in ["1... Qb6,b3 2. Qd2,d3 Qb7,b6 3. Qe2,e3", "Black: Qb6,b3 White: Qd2,d3 Qb7,b6 Qde2,e3"] {
        let record = only(text);
        assert_eq!(moves(&record), "a7-b6/b3 d1-d2/d3 b6-b7/b6 d2-e2/e3", "{text}");
        assert_eq!(record.start.to_string(), BLACK_FIRST);
    }
}

#[test]
fn a_tag_that_comes_again_after_a_blank_line_begins_a_game() {
    let games = read("[White \"a\"]\n[Result \"1-0\"]\n\n[White \"b\"]\n\n1. d1-d7/g7");
    let results: Vec<_> = games.into_iter().map(|game| game.unwrap().record.winner()).collect();
    assert_eq!(results, [Some(Colour::White), None]);
    for above in ["", "[Event \"a\"]\n", "[SetUp \"1\"]\n", "[Puzzle \"a\"]\n"] {
        let games = read(format!("{above}[FEN \"Q2 w\"]\n\n{above}[fen \"Q3 w\"]\n"));
        let starts: Vec<_> = games.into_iter().map(|game| game.unwrap().record.start.to_string()).collect();
        assert_eq!(starts, ["Q2 w", "Q3 w"], "{above}");
    }
}

#[test]
fn each_fen_of_a_list_is_a_game() {
    let text = "FEN: q2/Q2 w\n2. q1/Q1 b - - 0 1\n\"q3/Q3 w\",17\n4/4 w\nQ1*q b ; a note";
    let starts: Vec<_> = read(text).into_iter().map(|game| game.unwrap().record.start.to_string()).collect();
    assert_eq!(starts, ["q2/Q2 w", "q1/Q1 b", "q3/Q3 w", "4/4 w", "Q1*q b"]);
}

#[test]
fn a_comment_may_begin_with_a_fen() {
    for comment in ["{q2/3/3/Q2 w - - 0 1} ", "#q2/3/3/Q2 w\n"] {
        assert_eq!(moves(&only(format!("{comment}1. d1-d7/g7"))), "d1-d7/g7", "{comment}");
    }
}

#[test]
fn a_championships_date_may_be_spaced_in_any_way() {
    for occasion in ["2031 / 7 / 9 9:5:30 北京", "2031年 7月9日9 : 5 : 30北京", "2031.07.09 9:5:30  北京"] {
        let record = only(format!("#[AM][a][b][先手胜][{occasion}][x];\n1 d1d7(g7)"));
        let facts = [tag(&record, Tag::DATE), tag(&record, Tag::PLACE), record.tags.text(Tag::OTHER).unwrap()];
        assert_eq!(facts, ["2031-07-09", "北京", "Time:9:5:30"], "{occasion}");
    }
}
