//! Building an opening book, and playing from one.

use std::collections::BTreeSet;
use std::fs;

use crate::common::arena::Scratch;
use crate::common::replies;

const BOOK: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/format-1.book");
const CLOCK: &str = "time_settings 60 0 0\n";

fn last_reply(flags: &[&str], commands: &str) -> String {
    let flags = [&["--book", BOOK, "--nodes", "3000"], flags].concat();
    replies(&flags, commands.to_owned()).pop().unwrap().trim_start_matches("= ").to_owned()
}

#[test]
fn the_seed_chooses_among_the_good_moves_of_a_book() {
    let first = |seed: u32| last_reply(&["--seed", &seed.to_string()], &format!("{CLOCK}genmove w\n"));
    assert_eq!((0..8).map(first).collect::<BTreeSet<_>>(), ["a4-a1/b1", "a4-a2/b1"].map(String::from).into());
}

#[test]
fn the_games_of_one_process_differ() {
    let answers = replies(&["--book", BOOK], format!("clear_board\n{CLOCK}genmove w\n").repeat(8));
    assert_eq!(answers.iter().skip(2).step_by(3).collect::<BTreeSet<_>>().len(), 2);
}

#[test]
fn a_book_serves_mirror_images_but_only_in_play_on_a_clock() {
    let turn = "play w j4-j1/i1\ngenmove b\n";
    assert_eq!(last_reply(&[], &format!("{CLOCK}{turn}")), "j7-j10/i10");
    for before in
        [String::new(), format!("{CLOCK}amazons-option book none\n"), format!("{CLOCK}amazons-option level hard\n")]
    {
        assert_ne!(last_reply(&[], &format!("{before}{turn}")), "j7-j10/i10");
    }
}

#[test]
fn the_built_in_book_is_the_default_and_knows_three_starts() {
    for start in ["boardsize 10", "boardsize 8", "amazons-position 3Q2Q3/10/10/q8q/10/10/q8q/10/10/3Q2Q3 w"] {
        let search = |flags: &[&str]| {
            let commands = format!("{start}\n{CLOCK}genmove w\namazons-last_search\n");
            replies(&[flags, &["--threads", "1", "--nodes", "60000"]].concat(), commands).pop().unwrap()
        };
        assert!(search(&[]).contains("depth 3 ") && !search(&["--book", "none"]).contains("depth 3 "), "{start}");
    }
}

#[test]
fn a_resumed_book_is_that_of_one_run() {
    let scratch = Scratch::new();
    let build = |flags: &str| {
        scratch.run(&format!("book --size 7 --nodes 2000 --threads 1 --hash 1 {flags}").split(' ').collect::<Vec<_>>())
    };
    for flags in ["--positions 9 --out whole", "--positions 4 --out parts"] {
        assert_eq!(build(flags).0, 0);
    }
    assert_eq!(build("--positions 9 --out parts"), (0, "9 positions in parts\n".to_owned()));
    assert_eq!((scratch.read("parts").lines().count(), scratch.read("parts")), (10, scratch.read("whole")));
}

#[test]
fn a_book_saved_on_windows_opens_and_a_faulty_one_says_why() {
    let (scratch, text) = (Scratch::new(), fs::read_to_string(BOOK).unwrap());
    let open = |text: String| {
        fs::write(scratch.path("book"), text).unwrap();
        scratch.run(&["book", "--positions", "2", "--out", "book"]).1
    };
    assert_eq!(open(format!("\u{feff}{}", text.replace('\n', "\r\n\r\n"))), "2 positions in book\n");
    assert_eq!(open(text.replace('\n', "\r")), "2 positions in book\n");
    for (text, cause) in [
        (text.replace("a7-a10", "a7-b10"), "line 3 is invalid: a7-b10/b10"),
        (text.replace("\"format\":1", "\"format\":2"), "its format is 2"),
        (format!("{text}{}", text.lines().last().unwrap()), "line 4 is invalid: an earlier line"),
        ("(;GM[18])".to_owned(), "not a book"),
    ] {
        assert!(open(text).contains(cause), "{cause}");
    }
}
