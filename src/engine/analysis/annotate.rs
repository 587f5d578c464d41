//! A review written into its game, or drawn.

use super::assessment::Assessment;
use super::review::{MoveReview, Review};
use crate::game::Colour;
use crate::record::render::{Graph, Point};
use crate::record::{Node, Properties, Record, Tag};

/// The game with a comment on each move, and the better line as a variation of each mistake. All that it had is kept.
pub fn annotate(record: &Record, review: &Review) -> Record {
    let mut record = record.clone();
    remark_once(&mut record.tags, &review.proof());
    for (node, reviewed) in record.line.iter_mut().filter(|node| node.play.is_some()).zip(&review.moves) {
        remark_once(&mut node.properties, &format!("For white: {}", reviewed.for_white(&reviewed.played)));
        if reviewed.mark().is_empty() {
            continue;
        }
        let (name, emphasis) = if reviewed.mark() == "??" { ("Blunder", "2") } else { ("Mistake", "1") };
        let turn = if reviewed.is_turning_point() { ", and a turning point" } else { "" };
        remark_once(&mut node.properties, &format!("{name}{turn}. Better: {}", reviewed.best.spelt()));
        // SGF forbids a bad move to be marked as anything else too.
        if ["TE", "DO", "IT"].iter().all(|name| node.properties.text(name).is_none()) {
            node.properties.set("BM", emphasis);
        }
        let better = better_line(reviewed);
        if !node.variations.contains(&better) {
            node.variations.push(better);
        }
    }
    record
}

/// The game may have been annotated before.
fn remark_once(properties: &mut Properties, text: &str) {
    if !properties.texts(Properties::COMMENT).any(|comment| comment.lines().any(|line| line == text)) {
        properties.remark(text);
    }
}

fn better_line(reviewed: &MoveReview) -> Vec<Node> {
    let colours = [reviewed.colour, !reviewed.colour].into_iter().cycle();
    let mut line: Vec<Node> = colours.zip(&reviewed.best.moves).map(|(colour, &mv)| Node::of(colour, mv)).collect();
    if let Some(first) = line.first_mut() {
        first.properties.set(Properties::COMMENT, &format!("For white: {}", reviewed.for_white(&reviewed.best)));
    }
    line
}

pub fn graph(record: &Record, review: &Review) -> Graph {
    let point = |assessment: Assessment, label| Point { chance: assessment.chance, margin: assessment.margin, label };
    let start = review.moves.first().map(|first| point(first.for_white(&first.best), None));
    let later = review.moves.iter().map(|reviewed| {
        point(reviewed.for_white(&reviewed.played), reviewed.is_turning_point().then(|| reviewed.title()))
    });
    let points = start.into_iter().chain(later).collect();
    Graph { title: title(record), points, proved_from: review.proved.map(|(_, plies)| plies) }
}

/// The players and the result.
pub fn title(record: &Record) -> String {
    let [white, black] = [Colour::White, Colour::Black].map(|colour| {
        record.tag(Tag::player(colour)).map_or(colour.to_string(), |name| format!("{name:.40} ({colour})"))
    });
    let result = record.tag(Tag::RESULT).map(|result| format!(", {result:.20}")).unwrap_or_default();
    format!("{white} against {black}{result}").replace(char::is_control, " ")
}
