//! A position, or the sheet of all gadgets, as SVG. One unit is one square.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::catalogue::Kind;
use super::compile::Reduction;
use super::crossover;
use super::formula::Formula;
use super::gadget::select;
use super::geometry::{NORTH, Orientation, Point, Rect, at};
use super::grid::{BLACK, Grid, WHITE};
use super::layout::{self, Part, wired_outputs};
use super::schematic::Role;
use crate::game::Content;

/// The most variables times clauses. At this size the file can have 80 MB.
pub const MAX_DRAWN_SIZE: usize = 2_000;

const PIXELS_PER_SQUARE: i32 = 12;
const MARGIN: i32 = 3;
/// From one gadget of the sheet to the next, with room for its name.
const SHEET_PITCH: Point = at(13, 12);
const SHEET_COLUMNS: i32 = 6;

const STYLE: &str = "text{font:1.05px sans-serif;fill:#ffd98a;stroke:#30343c;stroke-width:.3;paint-order:stroke}\
    .burnt{fill:#30343c}.gadget{fill:#4d5d78}.group{fill:none;stroke:#8fd0ff;stroke-width:.12;stroke-dasharray:.6}\
    .square{fill:#e4d5b0;stroke:#30343c;stroke-width:.06}.amazon{stroke:#000;stroke-width:.8;stroke-linecap:round}\
    .white{stroke:#fff;stroke-width:.6}.centred{text-anchor:middle;fill:#8fd0ff}";

pub fn draw_position(reduction: &Reduction) -> String {
    let mut picture = Picture::new(&reduction.grid, &reduction.parts, |part| label(part, &reduction.formula));
    let owners = ["White's left room", "White's right room", "Black's room"];
    for (room, owner) in reduction.rooms.all().zip(owners) {
        let Rect { low, high } = room.bounds();
        picture.centred(at(low.x.midpoint(high.x), low.y.midpoint(high.y)), owner);
    }
    picture.finish()
}

/// Each gadget with its ports, above the crossover.
pub fn draw_gadgets() -> String {
    let mut parts = crossover::parts();
    let below = layout::bounds(&parts);
    let crossover_parts = parts.len();
    for (kind, place) in Kind::ALL.into_iter().zip(0..) {
        let (column, row) = (place % SHEET_COLUMNS, place / SHEET_COLUMNS);
        let top_left = at(below.low.x + column * SHEET_PITCH.x, below.high.y + (2 - row) * SHEET_PITCH.y + 2);
        let Rect { low, high } = Rect::around(kind.gadget().points());
        let (role, orientation) = (Role::Plumbing, Orientation::default());
        parts.push(Part { kind, role, orientation, origin: top_left - at(low.x, high.y), sources: [None; 2] });
    }

    let grid = Grid::new(parts.iter().flat_map(Part::squares));
    let is_named = |part: &Part| part.sources[0].is_none() || !is_wiring(part);
    let mut picture = Picture::new(&grid, &parts, |part| is_named(part).then(|| part.kind.name().to_owned()));
    for (place, (part, wired)) in parts.iter().zip(wired_outputs(&parts)).enumerate() {
        let gadget = part.kind.gadget();
        let inputs = select(&gadget.inputs, !part.wired_inputs());
        for port in inputs.chain(select(&gadget.outputs, !wired)).chain(gadget.doors.iter().copied()) {
            // The crossover's second line runs north, whatever its own gadgets call their ports.
            let name = match port.name {
                'A' if place < crossover_parts && part.side(port).x == 0 => 'B',
                'X' if place < crossover_parts && part.side(port).x == 0 => 'Y',
                name => name,
            };
            picture.centred(part.locate(port.outer), &name.to_string());
        }
    }
    picture.finish()
}

fn is_wiring(part: &Part) -> bool {
    matches!(part.kind, Kind::Wire | Kind::ParityShift)
}

fn label(part: &Part, formula: &Formula) -> Option<String> {
    let number = |variable: u32| formula.numbers[variable as usize];
    Some(match part.role {
        Role::Variable(variable) => format!("x{}", number(variable)),
        Role::Choice(literal) => {
            format!("choice: {}x{} →", if literal.is_negated { "¬" } else { "" }, number(literal.variable))
        }
        Role::Clause(clause) => format!("{} (C{})", part.kind.name(), clause + 1),
        _ if is_wiring(part) => return None,
        _ => part.kind.name().to_owned(),
    })
}

/// All text is the program's own, so none needs escaping.
struct Picture {
    svg: String,
    bounds: Rect,
}

impl Picture {
    fn new(grid: &Grid, parts: &[Part], label: impl Fn(&Part) -> Option<String>) -> Picture {
        let bounds = grid.bounds().grown(MARGIN);
        let (width, height) = (bounds.width(), bounds.height());
        let [across, down] = [width, height].map(|squares| squares * PIXELS_PER_SQUARE);
        let mut picture = Picture { svg: String::new(), bounds };
        picture.add(format_args!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{across}" height="{down}" viewBox="0 0 {width} {height}">"#
        ));
        picture.add(format_args!("<style>{STYLE}</style>"));
        picture.rectangle("burnt", bounds);

        let labelled: Vec<(&Part, String)> = parts.iter().filter_map(|part| Some((part, label(part)?))).collect();
        labelled.iter().for_each(|(part, _)| picture.rectangle("gadget", part.bounds()));
        let holding = |wanted: Content| grid.unburnt().filter(move |&(_, content)| content == wanted);
        picture.stamp("square", "h1v1h-1z", grid.unburnt());
        picture.stamp("amazon", "m.5 .5h0", holding(WHITE).chain(holding(BLACK)));
        picture.stamp("amazon white", "m.5 .5h0", holding(WHITE));
        picture.frame_crossovers(parts);
        labelled.iter().for_each(|(part, text)| picture.caption(part, text));
        picture
    }

    fn add(&mut self, element: std::fmt::Arguments) {
        writeln!(self.svg, "{element}").ok();
    }

    /// The top left of a square, in SVG's coordinates.
    fn corner(&self, square: Point) -> Point {
        at(square.x - self.bounds.low.x, self.bounds.high.y - square.y)
    }

    fn rectangle(&mut self, class: &str, bounds: Rect) {
        let (Point { x, y }, width, height) =
            (self.corner(at(bounds.low.x, bounds.high.y)), bounds.width(), bounds.height());
        self.add(format_args!(r#"<rect class="{class}" x="{x}" y="{y}" width="{width}" height="{height}"/>"#));
    }

    /// Draws `shape` on each square, in paths short enough for XML parsers, which limit an attribute's length.
    fn stamp(&mut self, class: &str, shape: &str, squares: impl Iterator<Item = (Point, Content)>) {
        const SHAPES_PER_PATH: usize = 1000;
        let corners: Vec<Point> = squares.map(|(square, _)| self.corner(square)).collect();
        for corners in corners.chunks(SHAPES_PER_PATH) {
            let path: String = corners.iter().map(|Point { x, y }| format!("M{x} {y}{shape}")).collect();
            self.add(format_args!(r#"<path class="{class}" d="{path}"/>"#));
        }
    }

    fn frame_crossovers(&mut self, parts: &[Part]) {
        let mut frames = BTreeMap::new();
        for part in parts {
            if let Role::Crossover(number) = part.role {
                let frame = frames.entry(number).or_insert(part.bounds());
                *frame = frame.union(part.bounds());
            }
        }
        for frame in frames.into_values() {
            self.rectangle("group", frame.grown(1));
            self.centred(at(frame.low.x + 3, frame.high.y), "crossover");
        }
    }

    /// Above the gadget, and to the west of any wire that runs north from it.
    fn caption(&mut self, part: &Part, text: &str) {
        let (gadget, Rect { low, high }) = (part.kind.gadget(), part.bounds());
        let has_wire = gadget.inputs.iter().chain(&gadget.outputs).any(|&port| part.side(port) == NORTH);
        let (file, anchor) = if has_wire { (part.origin.x, r#"dx="-.3" text-anchor="end""#) } else { (low.x, "") };
        let Point { x, y } = self.corner(at(file, high.y));
        self.add(format_args!(r#"<text x="{x}" y="{y}" dy="-.35" {anchor}>{text}</text>"#));
    }

    fn centred(&mut self, square: Point, text: &str) {
        let Point { x, y } = self.corner(square);
        self.add(format_args!(r#"<text class="centred" x="{x}.5" y="{y}.9">{text}</text>"#));
    }

    fn finish(self) -> String {
        self.svg + "</svg>\n"
    }
}
