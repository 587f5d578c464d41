//! What the referee costs a move, and how converting grows with the number of games.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{fs, io};

const PROGRAM: &str = env!("CARGO_BIN_EXE_otrera");
const GAMES: usize = 200;

fn seconds(folder: &Path, args: &[&str]) -> io::Result<f64> {
    let started = Instant::now();
    assert!(Command::new(PROGRAM).args(args).current_dir(folder).stdout(Stdio::null()).status()?.success());
    Ok(started.elapsed().as_secs_f64())
}

fn main() -> io::Result<()> {
    let scratch = tempfile::tempdir()?;
    let (folder, engine) = (scratch.path(), format!("'{PROGRAM}' --threads 1 --hash 1 --nodes 1"));
    let games = GAMES.to_string();
    let time = seconds(folder, &["match", "--engine", &engine, "--engine", &engine, "--games", &games, "--out", "m"])?;
    let records = (1..=GAMES).map(|game| fs::read_to_string(folder.join(format!("m/games/{game:06}.sgf"))));
    let records = records.collect::<io::Result<String>>()?;
    // Each move that an engine made has a comment with its time.
    let moves = records.matches("s]").count();
    println!("match: {:.3} ms a move over {moves} moves, the engines' own time included", 1e3 * time / moves as f64);

    for games in [10_000, 100_000] {
        let collection = records.repeat(games / GAMES);
        fs::write(folder.join("all.sgf"), &collection)?;
        let time = seconds(folder, &["convert", "all.sgf", "--to", "text"])?;
        println!("convert: {games} games, {} MB, in {time:.2} s", collection.len() >> 20);
    }
    Ok(())
}
