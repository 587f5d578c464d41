//! Lists the games of a record file in any format, with each one's result as recorded and as counted.
//!
//! `cargo run --release --example read_records -- games.sgf`

use std::error::Error;

use otrera::engine::adjudicate;
use otrera::game::{Colour, GameResult};
use otrera::record::{Source, Tag};

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).ok_or("give a record file")?;
    let show = |result: Option<GameResult>| result.map_or("nothing".to_owned(), |result| result.to_string());
    for parsed in Source::open(path)?.games(None) {
        let parsed = parsed?;
        parsed.warnings().for_each(|warning| eprintln!("warning: {warning}"));
        let name = |colour| parsed.record.tag(Tag::player(colour)).unwrap_or(colour.to_string());
        let game = parsed.record.game();
        println!("{} against {}, {} moves", name(Colour::White), name(Colour::Black), game.history().len());
        println!("  recorded {}, counted {}", show(parsed.record.result()), show(adjudicate(game.position())));
    }
    Ok(())
}
