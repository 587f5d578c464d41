//! The library, as a program that depends on it sees it.

use otrera::engine::{Engine, Event, Limits, Options};
use otrera::game::{Colour, Game, GameResult, Position, Victory};
use otrera::record::{Format, Record, Source, Tag};
use otrera::workload;

fn engine() -> Engine {
    Engine::new(Options::default()).unwrap()
}

#[test]
fn a_stop_handle_ends_every_search_until_it_is_reset() {
    let (mut engine, (sender, events)) = (engine(), std::sync::mpsc::channel());
    engine.start(&Position::default(), Limits::default(), move |event| _ = sender.send(event));
    let handle = engine.stop_handle();
    handle.stop();
    assert!(matches!(events.iter().last(), Some(Event::Finished(_))));
    assert_eq!(engine.search(&Position::default(), Limits::depth(4)).depth, 1);
    handle.reset();
    assert_eq!(engine.search(&Position::default(), Limits::depth(4)).depth, 4);
}

#[test]
fn the_longest_time_is_no_limit() {
    let report = engine().search(&"Q3q w".parse().unwrap(), Limits::movetime(std::time::Duration::MAX));
    assert_eq!(report.score.proved_win(), Some(true));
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
    assert_eq!(workload::search(7).unwrap()(), 1_262_487);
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

#[test]
#[cfg(debug_assertions)]
#[should_panic(expected = "the search panicked: planted")]
fn a_panic_during_a_search_still_ends_in_a_legal_move_and_is_then_raised() {
    let (sender, finished) = std::sync::mpsc::channel();
    let mut engine = engine();
    engine.start(&Position::default(), Limits::nodes(100_000), move |event| match event {
        Event::Finished(report) => sender.send(report).unwrap(),
        _ => panic!("planted"),
    });
    assert!(Position::default().play(finished.recv().unwrap().line[0]).is_ok());
    engine.new_game();
}

#[test]
#[cfg(debug_assertions)]
#[should_panic(expected = "the search panicked: planted")]
fn a_panic_in_the_last_call_of_a_listener_reaches_the_caller() {
    let mut engine = engine();
    engine.start(&Position::default(), Limits::nodes(1000), |event| {
        assert!(matches!(event, Event::Progress(_)), "planted")
    });
    engine.new_game();
}
