//! Records and positions to be studied. The page keeps a study as SGF, and the host keeps nothing.

use std::collections::BTreeMap;
use std::num::NonZero;

use axum::Json;
use axum::body::Bytes;
use axum::extract::rejection::BytesRejection;
use encoding_rs::{Encoding, UTF_8};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Body, InQuery, Reply, Shared, read_position};
use crate::engine::analysis::{self, MoveReview};
use crate::game::Colour;
use crate::record::{Parsed, ReadError, Record, Source, Tag, sgf};
use crate::ui::web::ending::Ending;
use crate::ui::web::error::{ApiError, Result};
use crate::ui::web::game_tree::{Edit, GameTree};
use crate::ui::web::host::Host;
use crate::ui::web::view;

const MAX_GAMES: usize = 10_000;

type File = std::result::Result<Bytes, BytesRejection>;

#[derive(Deserialize)]
pub struct PositionRequest {
    position: String,
}

#[derive(Deserialize)]
pub struct GameNumber {
    game: Option<NonZero<usize>>,
}

#[derive(Deserialize)]
pub struct EditRequest {
    sgf: String,
    node: usize,
    edit: Edit,
    /// By node. They are put in before the edit is made.
    #[serde(default)]
    comments: BTreeMap<usize, String>,
    #[serde(default)]
    reviews: BTreeMap<usize, MoveReview>,
}

pub async fn position<H: Host>(host: Shared<H>, named: Body<PositionRequest>) -> Reply {
    let position = read_position(&named?.position)?;
    host.compute(move || Ok(Json(view::position(&position, Ending::of(&position).as_ref())))).await
}

pub async fn open<H: Host>(host: Shared<H>, query: InQuery<GameNumber>, file: File) -> Reply {
    let (number, file) = (query?.game.map_or(1, usize::from), file?);
    let read = move || {
        let source = source(&file, None)?;
        let games = source.games(None).count();
        let parsed = source.games(None).nth(number - 1).ok_or_else(|| ApiError::missing("game in the file"))?;
        let (record, warning) = accept(&source, parsed)?;
        let mut study = study(&record, &[])?.0;
        (study["games"], study["warning"]) = (json!(games), json!(warning));
        Ok(Json(study))
    };
    host.compute(read).await
}

/// Every game of a file as SGF, or why it cannot be read.
pub async fn split<H: Host>(host: Shared<H>, file: File) -> Reply {
    let file = file?;
    let read = move || {
        let source = source(&file, None)?;
        let describe = |parsed| {
            let (record, warning) = accept(&source, parsed)?;
            GameTree::of(&record)?;
            Ok(
                json!({ "sgf": sgf::write(&record), "title": title(&record), "plies": record.plays().count(), "warning": warning }),
            )
        };
        let games: Vec<Result<Value>> = source.games(None).take(MAX_GAMES + 1).map(describe).collect();
        match &games[..] {
            _ if games.len() > MAX_GAMES => Err(ApiError::invalid(format!("the file has more than {MAX_GAMES} games"))),
            [Err(first), ..] if games.iter().all(Result::is_err) => Err(ApiError::invalid(first)),
            _ => {
                let games =
                    games.into_iter().map(|game| game.unwrap_or_else(|error| json!({ "error": error.to_string() })));
                Ok(Json(json!({ "games": games.collect::<Value>(), "checksum": crc32fast::hash(&file) })))
            }
        }
    };
    host.compute(read).await
}

pub async fn edit<H: Host>(host: Shared<H>, change: Body<EditRequest>) -> Reply {
    let Json(EditRequest { sgf, node, edit, comments, reviews }) = change?;
    let apply = move || {
        let mut record = reread(&sgf)?;
        // A result that only the last position gives must not outlast a change to the moves.
        if record.result().is_some_and(|result| record.result_on_board() == Some(result)) {
            record.tags.remove(Tag::RESULT.sgf);
        }
        let mut tree = GameTree::of(&record)?;
        let old_nodes = 0..tree.len();
        comments.into_iter().try_for_each(|(node, text)| tree.edit(node, Edit::Comment(text)).map(drop))?;
        reviews.into_iter().try_for_each(|(node, review)| tree.set_review(node, review))?;
        let node = tree.edit(node, edit)?;
        let (mut study, new_tree) = study(&tree.record(), &tree.path(node))?;
        study["renumbered"] = json!(tree.numbers_in(&new_tree)[old_nodes]);
        Ok(Json(study))
    };
    host.compute(apply).await
}

/// One of the source's games, with its warnings.
fn accept(source: &Source, parsed: std::result::Result<Parsed, ReadError>) -> Result<(Record, Option<String>)> {
    let parsed = parsed.or_else(|error| lone_fen(source.text()).unwrap_or(Err(ApiError::invalid(error))))?;
    let garbled = source.is_garbled().then(|| "some characters could not be read".to_owned());
    let warnings: Vec<_> = parsed.warnings.into_iter().chain(garbled).collect();
    Ok((parsed.record, (!warnings.is_empty()).then(|| warnings.join("; "))))
}

/// In a record, `4/4 w` could be prose. Alone it is meant as a FEN, right or wrong.
fn lone_fen(text: &str) -> Option<Result<Parsed>> {
    let [_, turn] = text.split_whitespace().take(3).collect::<Vec<_>>()[..] else { return None };
    let parsed = |start| Parsed { record: Record { start, ..Record::default() }, warnings: Vec::new() };
    Colour::from_name(turn).map(|_| text.parse().map(parsed).map_err(ApiError::invalid))
}

/// The nodes are numbered as the next edit will find them in the SGF.
fn study(record: &Record, path: &[usize]) -> Result<(Value, GameTree)> {
    let record = reread(&sgf::write(record))?;
    let (sgf, tree) = (sgf::write(&record), GameTree::of(&record)?);
    let (title, solution) = (title(&record), analysis::puzzle::solution(&record));
    let study = json!({
        "sgf": sgf,
        "title": title,
        "node": tree.follow(path),
        "nodes": tree,
        "solution": solution,
        "given_plies": record.given_plies(),
    });
    Ok((study, tree))
}

/// A puzzle goes by its name, and a game by its players.
fn title(record: &Record) -> String {
    analysis::puzzle::solution(record).and(record.tags.text("GN")).unwrap_or_else(|| analysis::title(record))
}

fn reread(sgf: &str) -> Result<Record> {
    Ok(source(sgf.as_bytes(), Some(UTF_8))?.first_game().map_err(ApiError::invalid)?.record)
}

fn source(bytes: &[u8], encoding: Option<&'static Encoding>) -> Result<Source> {
    Source::read_as(bytes, encoding).map_err(ApiError::invalid)
}
