//! A reviewed game for programs. `docs/analysis.md` lists the keys.

use serde_json::json;

use super::collection::SourceGame;
use crate::engine::analysis::Review;
use crate::engine::analysis::json::move_review;
use crate::game::Colour;
use crate::record::Tag;

pub fn game(entry: &SourceGame, review: &Review) -> String {
    let tag = |tag: Tag| entry.record.tags.text(tag.sgf);
    let costliest = |colour| review.costliest(colour).iter().map(|reviewed| reviewed.ply).collect::<Vec<_>>();
    let object = json!({
        "file": entry.file.to_string_lossy(),
        "game": entry.number,
        "white": tag(Tag::player(Colour::White)),
        "black": tag(Tag::player(Colour::Black)),
        "result": tag(Tag::RESULT),
        "start": entry.record.start,
        "moves": review.moves.iter().map(move_review).collect::<Vec<_>>(),
        "turning_points": review.turning_points().map(|reviewed| reviewed.ply).collect::<Vec<_>>(),
        "costliest": { "white": costliest(Colour::White), "black": costliest(Colour::Black) },
        "proved": review.proved.map(|(winner, ply)| json!({ "winner": winner, "ply": ply })),
    });
    object.to_string()
}
