//! Text that looks like a part of a game is used, or else there is a warning or an error.

use super::*;

/// One game in each format, in pieces between which other text may come.
const FILES: [&[&str]; 5] = [
    &["[White \"a\"]", "1. d1-d7/g7", "a7-c5/c3", "2. g1-g5/e5", "1-0"],
    &["3q2q3/10/10/q8q/10/10/Q8Q/10/10/3Q2Q3 w", "d1d7,d7g7", "a7c5,c5c3"],
    &["#[AM][a][b][先手胜][][];", "1 d1d7(g7)", "a7c5(c3)"],
    &["(;GM[18]", "PW[a]", ";W[djddgd]", ";B[adcfch]", ")"],
    &[r#"{"log":[{"0":{"response":"2 0 2 5 5 5"}}"#, "]}"],
];

/// A piece of a game, and what shows in the record if it is used.
const STRAYS: [(&str, &str); 11] = [
    ("j4-h4/h3", "jghghh"),
    ("J4 H4 H3", "jghghh"),
    ("j4h4,P@h3", "jghghh"),
    ("Qjh4,h3", "jghghh"),
    ("JGHGHH", "jghghh"),
    (";W[jghghh]", "jghghh"),
    ("[Site \"Oslo\"]", "[Oslo]"),
    ("[Site “Oslo”]", "[Oslo]"),
    ("[Site Oslo]", "[Oslo]"),
    ("PC[Oslo]", "[Oslo]"),
    ("q3/4/Q3 w", "SZ[4:3]"),
];

proptest! {
    #![proptest_config(arbitrary::seeded(5000))]

    #[test]
    fn a_stray_move_or_tag_is_used_or_reported(
        file in prop::sample::select(&FILES[..]),
        (stray, trace) in prop::sample::select(&STRAYS[..]),
        place in any::<prop::sample::Index>(),
        separators in prop::collection::vec(prop::sample::select(&[" ", "\n", "\n\n", "\r", "; "][..]), 6),
        before in prop::sample::select(&["", "Then ", "* ", "Note: ", "3. ", "> ", "moves "][..]),
        after in prop::sample::select(&["", " is next", ".", " *"][..]),
    ) {
        let (mut pieces, stray) = (file.to_vec(), format!("{before}{stray}{after}"));
        pieces.insert(place.index(file.len() + 1), &stray);
        let text: String = pieces.iter().zip(separators).flat_map(|(&piece, separator)| [piece, separator]).collect();
        let accounts_for_it = |game: &Result<Parsed, String>| {
            game.as_ref().map_or(true, |game| !game.warnings.is_empty() || sgf::write(&game.record).contains(trace))
        };
        prop_assert!(read(&text).iter().any(accounts_for_it), "{:?}", text);
    }
}

#[test]
fn a_clean_file_and_ordinary_prose_get_no_warning() {
    for file in FILES {
        let text =
            format!("From: Ann <ann@example.org>\nRound 2, board b3 [see below]\n\n{}\n\nThanks!", file.join("\n"));
        assert_eq!(warnings(&text), [""; 0], "{text}");
    }
}

#[test]
fn what_is_overruled_or_swallowed_is_reported() {
    for (text, warning) in [
        ("[White \"a\"]\n[White \"b\"]\n1. d1-d7/g7", r#"the tag White comes again, and "a" is not read"#),
        ("[FEN \"Q2 w\"]\n[FEN \"Q3 w\"]", "two FENs"),
        ("[Result \"1-0\"]\n1. d1-d7/g7 0-1", "the moves end in B+"),
        ("(;GM[18]PW[Ann;W[djddgd];B[adcfch])", "PW[Ann;W[djddgd may have lost its `]`"),
        ("(;GM[18] Then [Site Oslo];W[djddgd])", "[Site Oslo] looks like a tag, but is kept only in T"),
        ("1. d1-d7/g7 1-0 j4-h4/h3 is next", r#""j4-h4/h3 is next" looks like a move, but is not read"#),
        ("1. d1-d7/g7\n[Result \"0-1\"]", "it has no moves"),
        ("White: Ann\n1. d1-d7/g7", r#""White: Ann" looks like a tag"#),
        ("1. d1-d7/g7\nａ７-ｃ５/ｃ３", r#""a7-c5/c3" looks like a move"#),
        ("(;GM[18]RE[?];W[djddgd];RE[B+R])", r#"RE comes again, and "B+R" is not used"#),
        ("(;GM[18]PL[2])", "PL[2] is neither W nor B"),
        ("q2/3/Q2 w bm a1b1,b1c1;", r#""a1b1,b1c1;" looks like a move, but is not read"#),
        ("1. d1-d7/g7\n\nThen a7-c5/c3 came", "looks like a move, but is kept only as a comment"),
    ] {
        assert!(matches!(&warnings(text)[..], [only] if only.contains(warning)), "{text}\n{:?}", warnings(text));
    }
}
