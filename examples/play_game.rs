//! The engine plays itself until counting decides the game, and the record is printed as SGF.
//!
//! `cargo run --release --example play_game`

use std::error::Error;
use std::io::{self, Write};

use otrera::engine::{Engine, Limits, Options, adjudicate};
use otrera::game::Game;
use otrera::record::{Format, Record, Tag};

fn main() -> Result<(), Box<dyn Error>> {
    let mut engine = Engine::new(Options::default())?;
    let limits = Limits::nodes(100_000);

    let mut game = Game::default();
    while game.result().is_none() {
        game.play(engine.search(game.position(), limits).best().ok_or("there is no move")?)?;
        if let Some(result) = adjudicate(game.position()) {
            game.end(result);
        }
    }

    let mut record = Record::from(&game);
    record.set_tag(Tag::EVENT, "Otrera against itself");
    Ok(io::stdout().write_all(&record.write(Format::Sgf)?)?)
}
