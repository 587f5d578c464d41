//! Prints the three best lines in a position. Another thread stops the search after a second.
//!
//! `cargo run --release --example best_lines -- "3q2q3/10/10/q8q/10/10/Q8Q/10/10/3Q2Q3 w"`

use std::error::Error;
use std::thread;
use std::time::Duration;

use otrera::engine::{Engine, Limits, Options};
use otrera::game::Position;

fn main() -> Result<(), Box<dyn Error>> {
    let position = std::env::args().nth(1).map_or(Ok(Position::default()), |fen| fen.parse())?;
    let mut engine = Engine::new(Options::default())?;
    println!("static evaluation {}", engine.evaluate(&position));

    let handle = engine.stop_handle();
    thread::spawn(move || {
        thread::sleep(Duration::from_secs(1));
        handle.stop();
    });
    for variation in engine.search_lines(&position, Limits::default(), 3).variations() {
        let moves: Vec<String> = variation.line.iter().map(ToString::to_string).collect();
        println!("{} {}", variation.score, moves.join(" "));
    }
    Ok(())
}
