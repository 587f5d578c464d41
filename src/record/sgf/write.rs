//! A game as SGF, to be saved as UTF-8.

use super::setup::FILLING;
use super::{write_point, write_points};
use crate::game::{Content, Position};
use crate::record::{Node, Properties, Record};

/// The setup and the side to move are always given, since programs disagree about the default.
pub fn write(record: &Record) -> String {
    let (width, height) = (record.start.width(), record.start.height());
    let size = if width == height { width.to_string() } else { format!("{width}:{height}") };
    let mut text = format!("(;GM[18]FF[4]CA[UTF-8]SZ[{size}]");
    write_properties(&mut text, &record.tags);
    text.push('\n');
    write_properties(&mut text, &setup(&record.start));
    write_line(&mut text, &record.line, height);
    text + ")\n"
}

fn setup(start: &Position) -> Properties {
    let mut setup = Properties::default();
    for (name, content) in FILLING.into_iter().filter(|&(_, content)| content != Content::Empty) {
        for square in start.squares().filter(|&square| start.content(square) == Some(content)) {
            setup.push_escaped(name, &String::from_iter(write_point(square, start.height())));
        }
    }
    if setup.is_empty() {
        setup.push_escaped("AE", "aa");
    }
    setup.push("PL", &start.turn().letter().to_string());
    setup
}

/// A node with variations opens a subtree that holds the rest of its line, and they follow that subtree.
fn write_line(text: &mut String, line: &[Node], height: usize) {
    for node in line {
        text.push_str(if node.variations.is_empty() { "" } else { "\n(" });
        text.push_str(if text.ends_with('(') { ";" } else { "\n;" });
        if let Some((colour, mv)) = node.play {
            text.extend([colour.letter(), '[']);
            text.push_str(&write_points(mv, height));
            text.push(']');
        }
        write_properties(text, &node.properties);
    }
    for node in line.iter().rev().filter(|node| !node.variations.is_empty()) {
        text.push(')');
        node.variations.iter().for_each(|variation| write_variation(text, variation, height));
    }
}

/// Variations of a variation's first node are its siblings, since a subtree cannot begin with a fork.
fn write_variation(text: &mut String, line: &[Node], height: usize) {
    let [first, rest @ ..] = line else { return };
    text.push_str("\n(");
    write_line(text, &[Node { play: first.play, properties: first.properties.clone(), variations: vec![] }], height);
    write_line(text, rest, height);
    text.push(')');
    first.variations.iter().for_each(|variation| write_variation(text, variation, height));
}

fn write_properties(text: &mut String, properties: &Properties) {
    let mut previous = "";
    for (name, value) in properties.escaped() {
        text.extend([if std::mem::replace(&mut previous, name) == name { "" } else { name }, "[", value, "]"]);
    }
}
