//! A match on disk.
//!
//! A game counts once its line is in `results.jsonl`. Its other files are written first, so no line lacks them.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};

use super::plan::{MAX_GAMES, Plan};
use super::result::FinishedGame;
use crate::engine::openings::Opening;
use crate::sys::store::{self, Log};

/// The version of all of a folder's files.
const FORMAT: u64 = 1;

const PLAN: &str = "match.json";
const OPENINGS: &str = "openings.jsonl";
const RESULTS: &str = "results.jsonl";
const GAMES: &str = "games";

/// The endings of a game's files: its record, the report of a fault, and the transcript.
const GAME_FILES: [&str; 3] = ["sgf", "fault.txt", "transcript.txt"];

/// One for each of [`GAME_FILES`].
pub type GameFiles = [Option<Vec<u8>>; 3];

#[derive(Serialize, Deserialize)]
struct Versioned {
    format: u64,
    #[serde(flatten)]
    plan: Plan,
}

#[derive(Serialize, Deserialize)]
struct RoundOpening {
    /// From 1, as in the records.
    round: u32,
    #[serde(flatten)]
    opening: Opening,
}

/// What a folder holds.
#[derive(Default)]
pub struct Contents {
    pub plan: Option<Plan>,
    /// By round, from 0.
    pub openings: BTreeMap<u32, Opening>,
    /// In the order in which the games ended.
    pub results: Vec<FinishedGame>,
}

impl Contents {
    /// The folder may be in use.
    pub fn read(path: &Path) -> anyhow::Result<Contents> {
        ensure!(is_match_folder(path), "{} is not the folder of a match: it has no {PLAN}", path.display());
        // The results come first, so that a running match cannot add one whose opening is not seen.
        let results = Log::read(&path.join(RESULTS))?;
        Contents::of(path, Log::read(&path.join(OPENINGS))?, results)
    }

    fn of(path: &Path, openings: Vec<RoundOpening>, results: Vec<FinishedGame>) -> anyhow::Result<Contents> {
        let plan = read_plan(&path.join(PLAN)).with_context(|| format!("cannot read {}", path.join(PLAN).display()))?;
        let openings = openings.into_iter().map(|line| (line.round.saturating_sub(1), line.opening)).collect();
        Ok(Contents { plan, openings, results })
    }
}

fn read_plan(path: &Path) -> anyhow::Result<Option<Plan>> {
    let value: serde_json::Value = match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        bytes => serde_json::from_slice(&bytes?)?,
    };
    let format = &value["format"];
    ensure!(*format == FORMAT, "its format is {format}, and this Otrera reads format {FORMAT}");
    let Versioned { plan, .. } = serde_json::from_value(value)?;
    ensure!(
        plan.names.len() == plan.settings.engines.len() && plan.names.len() > 1,
        "it must name two engines or more"
    );
    ensure!(plan.games <= MAX_GAMES, "it has more than {MAX_GAMES} games");
    Ok(Some(plan))
}

/// Whether a result is of the game that the plan has under its number.
pub fn fits(plan: &Plan, result: &FinishedGame) -> bool {
    (1..=plan.games).contains(&result.game)
        && plan.settings.scheduled_game(result.game).engines.map(|engine| &plan.names[engine])
            == [&result.white, &result.black]
}

/// A folder that this process alone may write.
pub struct Folder {
    path: PathBuf,
    openings: Log<RoundOpening>,
    results: Log<FinishedGame>,
}

impl Folder {
    pub fn open(path: &Path) -> anyhow::Result<(Folder, Contents)> {
        fs::create_dir_all(path.join(GAMES)).with_context(|| format!("cannot create {}", path.display()))?;
        let is_foreign = !path.join(PLAN).exists() && fs::metadata(path.join(RESULTS)).is_ok_and(|file| file.len() > 0);
        ensure!(!is_foreign, "{} has {RESULTS} but no {PLAN}: choose another folder", path.display());
        let (results, finished) = Log::resume(&path.join(RESULTS))?;
        let (openings, drawn) = Log::resume(&path.join(OPENINGS))?;
        let contents = Contents::of(path, drawn, finished)?;
        let mut seen = HashSet::new();
        for result in &contents.results {
            let is_sound = contents.plan.iter().all(|plan| fits(plan, result)) && seen.insert(result.game);
            ensure!(is_sound, "{}: game {} is repeated, or is not of this match", path.display(), result.game);
        }
        Ok((Folder { path: path.to_owned(), openings, results }, contents))
    }

    pub fn save_plan(&self, plan: &Plan) -> anyhow::Result<()> {
        let json = serde_json::to_string_pretty(&Versioned { format: FORMAT, plan: plan.clone() })? + "\n";
        save(&self.path.join(PLAN), json.as_bytes())
    }

    pub fn add_openings<'a>(
        &mut self,
        openings: impl IntoIterator<Item = (&'a u32, &'a Opening)>,
    ) -> anyhow::Result<()> {
        let line = |(round, opening): (&u32, &Opening)| RoundOpening { round: round + 1, opening: opening.clone() };
        Ok(self.openings.append(&openings.into_iter().map(line).collect::<Vec<_>>())?)
    }

    pub fn add_game(&mut self, result: &FinishedGame, files: &GameFiles) -> anyhow::Result<()> {
        for (ending, bytes) in GAME_FILES.iter().zip(files) {
            let path = game_file(&self.path, result.game, ending);
            match bytes {
                Some(bytes) => save(&path, bytes)?,
                // It may be left from a try at this game that was cut off.
                None => drop(fs::remove_file(path)),
            }
        }
        Ok(self.results.append([result])?)
    }
}

pub fn is_match_folder(path: &Path) -> bool {
    path.join(PLAN).exists()
}

pub fn read_results(path: &Path) -> anyhow::Result<Vec<FinishedGame>> {
    Ok(Contents::read(path)?.results)
}

/// A rating's folder holds a match for each round, from 1.
pub fn round_folder(rating: &Path, round: u32) -> PathBuf {
    rating.join(format!("round-{round:03}"))
}

/// Where the records of a match or a rating are. Any other folder holds its records itself.
pub fn game_folders(path: &Path) -> Vec<PathBuf> {
    let rounds = (1..).map(|round| round_folder(path, round));
    let matches =
        is_match_folder(path).then(|| path.to_owned()).into_iter().chain(rounds.take_while(|it| is_match_folder(it)));
    let folders: Vec<PathBuf> = matches.map(|folder| folder.join(GAMES)).collect();
    if folders.is_empty() { vec![path.to_owned()] } else { folders }
}

/// Whether a file is among those that a match in `folder` writes.
pub fn is_in_folder(file: &Path, folder: &Path) -> bool {
    [PLAN, OPENINGS, RESULTS].iter().any(|name| store::is_same_file(file, &folder.join(name)))
        || file
            .canonicalize()
            .is_ok_and(|file| file.parent().is_some_and(|games| store::is_same_file(games, &folder.join(GAMES))))
}

pub fn read_game_files(folder: &Path, game: u32) -> GameFiles {
    GAME_FILES.map(|ending| fs::read(game_file(folder, game, ending)).ok())
}

fn game_file(folder: &Path, game: u32, ending: &str) -> PathBuf {
    folder.join(GAMES).join(format!("{game:06}.{ending}"))
}

fn save(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    store::save(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}
