//! A circuit with no sizes yet: gadgets in rows and columns. A wire runs straight from an output to the next gadget.

use std::collections::{BTreeMap, BTreeSet};

use super::catalogue::Kind;
use super::formula::Literal;
use super::gadget::{Port, Ports, which};
use super::geometry::{EAST, NORTH, Orientation, Point, SOUTH, WEST, at};

/// What a gadget stands for in the formula.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Plumbing,
    Variable(u32),
    /// A half crossover with one input: straight on is this literal, and the other output is its negation.
    Choice(Literal),
    /// The gate at which a clause joins those before it.
    Clause(u32),
    /// A part of the crossover with this number.
    Crossover(u32),
}

#[derive(Clone, Copy, Debug)]
pub struct Symbol {
    pub kind: Kind,
    pub orientation: Orientation,
    pub role: Role,
    /// Those that have wires. The square beyond any other port is burnt.
    pub outputs: Ports,
}

#[derive(Default)]
pub struct Schematic {
    pub symbols: BTreeMap<Point, Symbol>,
    /// The same cells, transposed, to be searched along a row.
    by_row: BTreeSet<Point>,
}

impl Schematic {
    /// Turns the gadget so that it has an input on each of the sides `from`, and an output on each of `to`.
    pub fn place(&mut self, cell: Point, kind: Kind, from: &[Point], to: &[Point], role: Role) {
        let gadget = kind.gadget();
        let facing = |ports: &[Port], sides: &[Point], orientation: Orientation| {
            which(ports, |port| sides.contains(&orientation.apply(port.side())))
        };
        let fits = |&orientation: &Orientation| {
            let ports = [facing(&gadget.inputs, from, orientation), facing(&gadget.outputs, to, orientation)];
            ports.map(|ports| ports.count_ones() as usize) == [from.len(), to.len()]
        };
        let orientation = Orientation::all().find(fits).expect("a gadget is only placed as its ports allow");
        self.symbols
            .insert(cell, Symbol { kind, orientation, role, outputs: facing(&gadget.outputs, to, orientation) });
        self.by_row.insert(cell.transposed());
    }

    /// Places a drawing with its bottom left at `corner`. A cell is two characters wide, and arrows are wires. `+` is a
    /// turn, `S` a split, `H` a half crossover, `&` an AND and `|` an OR.
    pub fn draw(&mut self, corner: Point, drawing: &str, role: Role) {
        let rows: Vec<&[u8]> = drawing.lines().rev().map(str::as_bytes).collect();
        let mark =
            |cell: Point| rows.get(usize::try_from(cell.y).ok()?)?.get(usize::try_from(2 * cell.x).ok()?).copied();
        let arrows = [(b'>', EAST), (b'^', NORTH), (b'<', WEST), (b'v', SOUTH)];
        for cell in rows.iter().zip(0..).flat_map(|(row, y)| (0..=row.len() as i32 / 2).map(move |x| at(x, y))) {
            let kind = match mark(cell) {
                Some(b'+') => Kind::Turn,
                Some(b'S') => Kind::Split,
                Some(b'H') => Kind::HalfCrossover,
                Some(b'&') => Kind::And,
                Some(b'|') => Kind::Or,
                _ => continue,
            };
            let [from, to] = [-1, 1].map(|way| {
                let sides = arrows.iter().map(|&(arrow, heading)| (arrow, heading * way));
                sides
                    .filter(|&(arrow, side)| mark(cell + side) == Some(arrow))
                    .map(|(_, side)| side)
                    .collect::<Vec<_>>()
            });
            self.place(corner + cell, kind, &from, &to, role);
        }
    }

    /// The nearest gadget's cell in a straight line.
    pub fn next(&self, cell: Point, heading: Point) -> Option<Point> {
        let (after, before) = (cell + heading, cell);
        let found = match heading {
            NORTH => self.symbols.range(after..).next().map(|(&next, _)| next),
            SOUTH => self.symbols.range(..before).next_back().map(|(&next, _)| next),
            EAST => self.by_row.range(after.transposed()..).next().map(|next| next.transposed()),
            _ => self.by_row.range(..before.transposed()).next_back().map(|next| next.transposed()),
        };
        found.filter(|&next| cell + heading * cell.distance(next) == next)
    }
}
