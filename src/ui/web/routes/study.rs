//! Records and positions to be studied. The page keeps a study as SGF, and the server keeps nothing.

use std::num::NonZero;

use axum::Json;
use axum::body::Bytes;
use axum::extract::rejection::BytesRejection;
use encoding_rs::{Encoding, UTF_8};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Body, InQuery, Reply, Shared, read_position};
use crate::engine::analysis;
use crate::game::Colour;
use crate::record::{Parsed, Record, Source, Tag, sgf};
use crate::ui::web::ending::Ending;
use crate::ui::web::error::{ApiError, Result};
use crate::ui::web::game_tree::{Edit, GameTree};
use crate::ui::web::view;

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
}

pub async fn position(server: Shared, named: Body<PositionRequest>) -> Reply {
    let position = read_position(&named?.position)?;
    server.cpu_work.run(move || Ok(Json(view::position(&position, Ending::of(&position).as_ref())))).await
}

pub async fn open(server: Shared, query: InQuery<GameNumber>, file: File) -> Reply {
    let (number, file) = (query?.game.map_or(1, usize::from), file?);
    let read = move || {
        let source = source(&file, None)?;
        let games = source.games(None).count();
        let parsed = source.games(None).nth(number - 1).ok_or_else(|| ApiError::missing("game in the file"))?;
        let parsed = parsed.or_else(|error| lone_fen(source.text()).unwrap_or(Err(ApiError::invalid(error))))?;
        let garbled = source.is_garbled().then(|| "some characters could not be read".to_owned());
        let warnings: Vec<_> = parsed.warnings.into_iter().chain(garbled).collect();
        let mut study = study(&parsed.record, &[])?;
        (study["games"], study["warning"]) = (json!(games), json!((!warnings.is_empty()).then(|| warnings.join("; "))));
        Ok(Json(study))
    };
    server.cpu_work.run(read).await
}

pub async fn edit(server: Shared, change: Body<EditRequest>) -> Reply {
    let Json(EditRequest { sgf, node, edit }) = change?;
    let apply = move || {
        let mut record = reread(&sgf)?;
        // A result that only the last position gives must not outlast a change to the moves.
        if record.result().is_some_and(|result| record.result_on_board() == Some(result)) {
            record.tags.remove(Tag::RESULT.sgf);
        }
        let mut tree = GameTree::of(&record)?;
        let node = tree.edit(node, edit)?;
        Ok(Json(study(&tree.record(), &tree.path(node))?))
    };
    server.cpu_work.run(apply).await
}

/// In a record, `4/4 w` could be prose. Alone it is meant as a FEN, right or wrong.
fn lone_fen(text: &str) -> Option<Result<Parsed>> {
    let [_, turn] = text.split_whitespace().collect::<Vec<_>>()[..] else { return None };
    let parsed = |start| Parsed { record: Record { start, ..Record::default() }, warnings: Vec::new() };
    Colour::from_name(turn).map(|_| text.parse().map(parsed).map_err(ApiError::invalid))
}

/// The nodes are numbered as the next edit will find them in the SGF.
fn study(record: &Record, path: &[usize]) -> Result<Value> {
    let record = reread(&sgf::write(record))?;
    let (sgf, tree) = (sgf::write(&record), GameTree::of(&record)?);
    let solution = analysis::puzzle::solution(&record);
    let title = solution.and(record.tags.text("GN")).unwrap_or_else(|| analysis::title(&record));
    Ok(json!({ "sgf": sgf, "title": title, "node": tree.follow(path), "nodes": tree, "solution": solution }))
}

fn reread(sgf: &str) -> Result<Record> {
    Ok(source(sgf.as_bytes(), Some(UTF_8))?.first_game().map_err(ApiError::invalid)?.record)
}

fn source(bytes: &[u8], encoding: Option<&'static Encoding>) -> Result<Source> {
    Source::read_as(bytes, encoding).map_err(ApiError::invalid)
}
