//! A review written into its game, or drawn.

use super::assessment::{AssessedLine, Outlook};
use super::review::{Mark, MoveReview, Review};
use crate::game::{Colour, Move};
use crate::record::render::{Graph, Point};
use crate::record::{Node, Record, Tag};

/// SGF's mark for a bad move. It forbids a move to have more than one of the marks.
pub(super) const BAD_MOVE: &str = "BM";
pub(super) const GOOD_MOVE: &str = "TE";
const MOVE_MARKS: [&str; 4] = [BAD_MOVE, GOOD_MOVE, "DO", "IT"];

const BETTER: &str = "Better: ";

/// Each line that Otrera writes, or has ever written, as a comment. `#` is a figure, and `@` is one move or more.
const OWN_LINES: [&str; 9] = [
    "For white: #",
    "Mistake. Better: @",
    "Blunder. Better: @",
    "Lost #. Better: @",
    "Mistake. Lost #. Better: @",
    "Blunder. Lost #. Better: @",
    "Proved won for # from the start",
    "Proved won for # after move #",
    "The result is not proved",
];

/// The game with a comment on each move, and the better line as a variation of each mistake. What an earlier review
/// wrote is replaced, and all else is kept.
pub fn annotate(record: &Record, review: &Review) -> Record {
    let mut record = record.clone();
    record.tags.withdraw(is_own);
    record.tags.remark(&review.proof());
    for (node, reviewed) in record.line.iter_mut().filter(|node| node.play.is_some()).zip(&review.moves) {
        annotate_move(node, reviewed);
    }
    record
}

/// The same for one move.
pub fn annotate_move(node: &mut Node, reviewed: &MoveReview) {
    withdraw_review(node);
    node.properties.remark(&format!("For white: {}", reviewed.for_white(&reviewed.played)));
    let (name, emphasis) = match reviewed.cost().mark {
        Mark::None => return,
        Mark::Mistake => ("Mistake", "1"),
        Mark::Blunder => ("Blunder", "2"),
    };
    let account = format!("Lost {}. {BETTER}{}", reviewed.cost(), reviewed.best.spelt());
    // A person's own mark stays. The name of the fault then is left out, since that says whose the mark is.
    if MOVE_MARKS.iter().all(|name| node.properties.text(name).is_none()) {
        let turn = if reviewed.is_turning_point() { ", and a turning point" } else { "" };
        node.properties.remark(&format!("{name}{turn}. {account}"));
        node.properties.set(BAD_MOVE, emphasis);
    } else {
        node.properties.remark(&account);
    }
    let mut better = nodes(reviewed.colour, &reviewed.best);
    if let Some(first) = better.first_mut() {
        first.properties.remark(&format!("For white: {}", reviewed.for_white(&reviewed.best)));
    }
    let first_play = |line: &Vec<Node>| line.first().and_then(|first| first.play);
    if node.variations.iter().all(|known| first_play(known) != first_play(&better)) {
        node.variations.push(better);
    }
}

/// The mark that a move has in its record.
#[cfg(any(feature = "web", feature = "site"))]
pub fn mark_of(properties: &crate::record::Properties) -> Mark {
    properties
        .text(BAD_MOVE)
        .map_or(Mark::None, |emphasis| if emphasis.trim() == "2" { Mark::Blunder } else { Mark::Mistake })
}

/// A variation that a person has added to, in any way, stays.
fn withdraw_review(node: &mut Node) {
    let taken = node.properties.withdraw(is_own);
    if taken.iter().any(|line| line.starts_with("Mistake") || line.starts_with("Blunder")) {
        node.properties.remove(BAD_MOVE);
    }
    let offered: Vec<&str> = taken.iter().filter_map(|line| Some(line.split_once(BETTER)?.1)).collect();
    node.variations.retain_mut(|variation| {
        let is_own = variation.first_mut().is_some_and(|first| !first.properties.withdraw(is_own).is_empty());
        let moves: Vec<String> = variation.iter().filter_map(|node| Some(node.play?.1.to_string())).collect();
        let is_bare = variation.iter().all(|node| node.properties.is_empty() && node.variations.is_empty());
        !(is_own && is_bare && offered.contains(&moves.join(" ").as_str()))
    });
}

fn is_own(line: &str) -> bool {
    let figures = ["won", "lost", "about", "exactly", "at", "least", "most", "moves"];
    let line = line.trim().replace(", and a turning point", "");
    let mut shape: Vec<&str> = Vec::new();
    for word in line.split(' ') {
        let (stem, is_last) = word.strip_suffix('.').map_or((word, false), |stem| (stem, true));
        let is_figure = stem.trim_end_matches('%').parse::<f64>().is_ok()
            || figures.contains(&stem) && shape.last() != Some(&"Proved")
            || Colour::from_name(stem).is_some() && shape.last() == Some(&"for");
        let symbol = match () {
            _ if is_figure => {
                if is_last {
                    "#."
                } else {
                    "#"
                }
            }
            _ if word.parse::<Move>().is_ok() => "@",
            _ => word,
        };
        shape.pop_if(|last| ["#", "@"].contains(last) && symbol.starts_with(*last));
        shape.push(symbol);
    }
    OWN_LINES.contains(&shape.join(" ").as_str())
}

pub(super) fn nodes(mover: Colour, line: &AssessedLine) -> Vec<Node> {
    [mover, !mover].into_iter().cycle().zip(&line.moves).map(|(colour, &mv)| Node::of(colour, mv)).collect()
}

pub fn graph(record: &Record, review: &Review) -> Graph {
    let point = |outlook: Outlook, label| Point { chance: outlook.chance, margin: outlook.margin, label };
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_lines_of_a_review_are_taken_for_its_own() {
        for line in [
            "For white: 63% +1.2",
            "For white: lost at most -2.0",
            "Blunder, and a turning point. Better: a2-d5/e4 e6-d6/a3",
            "Mistake. Lost 3.5 moves. Better: a2-d5/e4",
            "Lost 19%. Better: a2-d5/e4",
            "Proved won for black after move 31",
        ] {
            assert!(is_own(line), "{line}");
        }
        for line in ["For white: this looks grim", "Mistake. Better: the other amazon", "Better: a2-d5/e4", "63%", ""] {
            assert!(!is_own(line), "{line}");
        }
    }
}
