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
use crate::record::{Parsed, Record, Source, sgf};
use crate::ui::web::ending::Ending;
use crate::ui::web::refusal::{Refusal, Result};
use crate::ui::web::tree::{Edit, Tree};
use crate::ui::web::view;

#[derive(Deserialize)]
pub struct Named {
    position: String,
}

#[derive(Deserialize)]
pub struct Choice {
    game: Option<NonZero<usize>>,
}

#[derive(Deserialize)]
pub struct Change {
    sgf: String,
    node: usize,
    edit: Edit,
}

pub async fn position(server: Shared, named: Body<Named>) -> Reply {
    let position = read_position(&named?.position)?;
    server.chores.run(move || Ok(Json(view::position(&position, Ending::of(&position).as_ref())))).await
}

pub async fn open(server: Shared, choice: InQuery<Choice>, file: std::result::Result<Bytes, BytesRejection>) -> Reply {
    let (number, file) = (choice?.game.map_or(1, usize::from), file?);
    let read = move || {
        let source = source(&file, None)?;
        let games = source.games(None).count();
        let parsed = source.games(None).nth(number - 1).ok_or_else(|| Refusal::missing("game in the file"))?;
        let parsed = parsed.or_else(|error| lone_fen(source.text()).unwrap_or(Err(Refusal::invalid(error))))?;
        let garbled = source.is_garbled.then(|| "some characters could not be read".to_owned());
        let mut study = study(&parsed.record, &[])?;
        (study["games"], study["warning"]) = (json!(games), json!(parsed.warning.or(garbled)));
        Ok(Json(study))
    };
    server.chores.run(read).await
}

pub async fn edit(server: Shared, change: Body<Change>) -> Reply {
    let Json(Change { sgf, node, edit }) = change?;
    let apply = move || {
        let mut tree = Tree::of(&reread(&sgf)?)?;
        let node = tree.edit(node, edit)?;
        Ok(Json(study(&tree.record(), &tree.path(node))?))
    };
    server.chores.run(apply).await
}

/// In a record, `4/4 w` could be prose. Alone it is meant as a FEN, right or wrong.
fn lone_fen(text: &str) -> Option<Result<Parsed>> {
    let [_, turn] = text.split_whitespace().collect::<Vec<_>>()[..] else { return None };
    let parsed = |start| Parsed { record: Record { start, ..Record::default() }, warning: None };
    Colour::from_name(turn).map(|_| text.parse().map(parsed).map_err(Refusal::invalid))
}

/// The nodes are numbered as the next edit will find them in the SGF.
fn study(record: &Record, path: &[usize]) -> Result<Value> {
    let sgf = sgf::write(record);
    let tree = Tree::of(&reread(&sgf)?)?;
    Ok(json!({ "sgf": sgf, "title": analysis::title(record), "node": tree.follow(path), "nodes": tree }))
}

fn reread(sgf: &str) -> Result<Record> {
    Ok(source(sgf.as_bytes(), Some(UTF_8))?.first_game().map_err(Refusal::invalid)?.record)
}

fn source(bytes: &[u8], encoding: Option<&'static Encoding>) -> Result<Source> {
    Source::read(bytes, encoding).map_err(Refusal::invalid)
}
