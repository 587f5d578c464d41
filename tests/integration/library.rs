//! The library, as a program that depends on it sees it.

use otrera::engine::{Engine, Limits, Options};
use otrera::game::{Colour, Game, GameResult, Position, Victory};
use otrera::record::{Format, Record, Source, Tag};
use otrera::workload;

fn engine() -> Engine {
    Engine::new(Options::default()).unwrap()
}

fn nodes(count: u64) -> Limits {
    let mut limits = Limits::default();
    limits.nodes = Some(count);
    limits
}

#[test]
fn a_stop_handle_ends_only_the_next_search() {
    let mut options = Options::default();
    options.threads = 1;
    let mut engine = Engine::new(options).unwrap();
    let handle = engine.stop_handle();
    handle.stop();
    assert!(engine.search(&Position::default(), nodes(100_000)).nodes < 50_000);
    handle.stop();
    assert!(engine.search(&Position::default(), nodes(100_000)).nodes >= 100_000);
}

#[test]
fn the_static_evaluation_is_for_the_side_to_move() {
    // White has the lower six ranks, and Black the top three.
    let walled = "q2q2q2q/10/10/**********/10/10/10/10/10/Q2Q2Q2Q";
    let evaluate = |fen: &str| engine().evaluate(&fen.parse().unwrap());
    assert!(evaluate(&format!("{walled} w")).value() > 1000);
    assert!(evaluate(&format!("{walled} b")).value() < -1000);
    assert_eq!(evaluate("Q*q1 w").proved_win(), Some(false));
    assert_eq!(evaluate("Q3 w").value(), 300);
}

#[test]
fn the_bench_counts_the_same_nodes_on_every_machine() {
    assert_eq!(workload::search(7).unwrap()(), 1_239_366);
}

#[test]
fn a_side_that_cannot_move_has_lost() {
    let mut game = Game::new("Q1*q w".parse().unwrap());
    assert_eq!(game.result(), None);
    game.play("a1-b1/a1".parse().unwrap()).unwrap();
    assert_eq!(game.result().map(|result| result.winner), Some(Colour::White));
}

#[test]
fn every_format_keeps_the_moves_the_players_and_the_winner() {
    let mut game = Game::default();
    game.play("d1-d7/g7".parse().unwrap()).unwrap();
    game.end(GameResult::new(Colour::Black, Victory::Time));
    let mut record = Record::from(&game);
    record.set_tag(Tag::player(Colour::Black), "Invader");
    for format in [Format::Sgf, Format::Text, Format::Championship] {
        let read = Source::read(&record.write(format).unwrap()[..]).unwrap().first_game().unwrap().record;
        assert_eq!(read.game().history(), game.history(), "{format:?}");
        assert_eq!(read.tag(Tag::player(Colour::Black)).as_deref(), Some("Invader"), "{format:?}");
        assert_eq!(read.result().map(|result| result.winner), Some(Colour::Black), "{format:?}");
    }
}

#[test]
fn a_result_reads_back_as_it_is_written() {
    for text in ["W+7", "B+0", "W+", "B+R", "W+T", "B+F"] {
        assert_eq!(text.parse::<GameResult>().unwrap().to_string(), text);
    }
    assert!(["", "W", "X+1", "W+-1", "W+x"].iter().all(|text| text.parse::<GameResult>().is_err()));
}
