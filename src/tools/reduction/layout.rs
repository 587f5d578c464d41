//! From a schematic to gadgets on the board. As in a table, each row and column is as wide as its widest gadget needs.

use std::collections::{BTreeMap, HashMap};

use super::catalogue::Kind;
use super::gadget::{Port, Ports, select};
use super::geometry::{Orientation, Point, Rect, at};
use super::grid::GridMove;
use super::schematic::{Role, Schematic, Symbol};
use crate::game::Content;

/// The free lines between two rows or columns. Two make the shortest wire, and every longer one exists.
const GUTTER: i32 = 2;

/// An output of an earlier part.
#[derive(Clone, Copy, Debug)]
pub struct Outlet {
    pub part: u32,
    pub port: u8,
}

/// A gadget on the board. Each period of a wire is one.
#[derive(Clone, Copy, Debug)]
pub struct Part {
    pub kind: Kind,
    pub role: Role,
    pub orientation: Orientation,
    pub origin: Point,
    /// What feeds each input.
    pub sources: [Option<Outlet>; 2],
}

impl Part {
    /// Where a point of its diagram is on the board.
    pub fn locate(&self, point: Point) -> Point {
        self.origin + self.orientation.apply(point)
    }

    pub fn locate_move(&self, mv: GridMove) -> GridMove {
        GridMove { from: self.locate(mv.from), to: self.locate(mv.to), arrow: self.locate(mv.arrow) }
    }

    pub fn side(&self, port: Port) -> Point {
        self.orientation.apply(port.side())
    }

    pub fn squares(&self) -> impl Iterator<Item = (Point, Content)> + Clone {
        self.kind.gadget().squares.iter().map(|&(point, content)| (self.locate(point), content))
    }

    pub fn bounds(&self) -> Rect {
        Rect::around(self.squares().map(|(point, _)| point))
    }

    /// The inputs that another part feeds.
    pub fn wired_inputs(&self) -> Ports {
        Ports::from(self.sources[0].is_some()) | Ports::from(self.sources[1].is_some()) << 1
    }

    /// The inputs that have a signal, given the `outputs` that each earlier part releases.
    pub fn inputs(&self, outputs: &[Ports]) -> Ports {
        let signal =
            |source: Option<Outlet>| source.map_or(0, |source| outputs[source.part as usize] >> source.port & 1);
        signal(self.sources[0]) | signal(self.sources[1]) << 1
    }
}

pub fn bounds(parts: &[Part]) -> Rect {
    parts.iter().map(Part::bounds).reduce(Rect::union).unwrap_or_default()
}

/// For each part, the outputs that feed another.
pub fn wired_outputs(parts: &[Part]) -> Vec<Ports> {
    let mut wired = vec![0; parts.len()];
    parts
        .iter()
        .flat_map(|part| part.sources)
        .flatten()
        .for_each(|source| wired[source.part as usize] |= 1 << source.port);
    wired
}

/// Every part comes after those that feed it.
pub fn lay_out(schematic: &Schematic) -> Vec<Part> {
    let (columns, rows) = (spacing(schematic, |point| point), spacing(schematic, Point::transposed));
    let unwired = |cell: Point| {
        let Symbol { kind, orientation, role, .. } = schematic.symbols[&cell];
        Part { kind, role, orientation, origin: at(columns[&cell.x], rows[&cell.y]), sources: [None; 2] }
    };

    // Each cell's gadget waits here, with the number of its wires that are still to be laid.
    let mut waiting: HashMap<Point, (Part, u32)> = HashMap::new();
    for (_, target) in schematic.symbols.keys().flat_map(|&cell| wires_from(schematic, cell)) {
        waiting.entry(target).or_insert_with(|| (unwired(target), 0)).1 += 1;
    }
    let unfed = schematic.symbols.keys().rev().filter(|cell| !waiting.contains_key(cell));
    let mut ready: Vec<(Point, Part)> = unfed.map(|&cell| (cell, unwired(cell))).collect();

    let mut parts = Vec::new();
    while let Some((cell, part)) = ready.pop() {
        let index = parts.len() as u32;
        parts.push(part);
        for (port, target) in wires_from(schematic, cell) {
            let (next, missing) = waiting.get_mut(&target).expect("every wire was counted");
            connect(&mut parts, Outlet { part: index, port }, next);
            *missing -= 1;
            ready.extend((*missing == 0).then_some((target, *next)));
        }
    }
    parts
}

/// Each output that has a wire, with the cell where it ends.
fn wires_from(schematic: &Schematic, cell: Point) -> impl Iterator<Item = (u8, Point)> {
    let symbol = schematic.symbols[&cell];
    (0..2).filter_map(move |place| {
        let port = select(&symbol.kind.gadget().outputs, symbol.outputs & 1 << place).next()?;
        Some((place, schematic.next(cell, symbol.orientation.apply(port.side()))?))
    })
}

/// The board's file for each of the schematic's columns, as `view` shows them.
fn spacing(schematic: &Schematic, view: fn(Point) -> Point) -> HashMap<i32, i32> {
    let mut extents: BTreeMap<i32, (i32, i32)> = BTreeMap::new();
    for (&cell, symbol) in &schematic.symbols {
        let bounds = Rect::around(symbol.kind.gadget().points().map(|point| view(symbol.orientation.apply(point))));
        // A parity shift's pocket sticks out of its wire on the high side, by the gutter's width.
        let (low, high) = extents.entry(view(cell).x).or_insert((0, 1));
        (*low, *high) = (bounds.low.x.min(*low), bounds.high.x.max(*high));
    }
    let mut edge = 0;
    let place = |(column, (low, high))| {
        let centre = edge - low;
        edge = centre + high + 1 + GUTTER;
        (column, centre)
    };
    extents.into_iter().map(place).collect()
}

/// Lays a wire from `outlet` to the input of `next` that faces it.
fn connect(parts: &mut Vec<Part>, mut outlet: Outlet, next: &mut Part) {
    let from = parts[outlet.part as usize];
    let output = from.kind.gadget().outputs[usize::from(outlet.port)];
    let heading = from.side(output);
    let inputs = &next.kind.gadget().inputs;
    let input = inputs.iter().position(|&port| next.side(port) == -heading).expect("a wire ends at an input");

    let (mut gap, end) = (from.locate(output.outer), next.locate(inputs[input].inner));
    let mut length = gap.distance(end);
    while length > 0 {
        let kind = if length % 2 == 1 { Kind::ParityShift } else { Kind::Wire };
        let orientation = Orientation::along(heading);
        parts.push(Part { kind, role: Role::Plumbing, orientation, origin: gap, sources: [Some(outlet), None] });
        outlet = Outlet { part: parts.len() as u32 - 1, port: 0 };
        let period = kind.gadget().outputs[0].outer.x;
        (gap, length) = (gap + heading * period, length - period);
    }
    next.sources[input] = Some(outlet);
}
