//! Draws a formula's schematic, like a programmable logic array.
//!
//! Each literal is a rail that runs east, and each clause a column that runs north and ORs the rails that it names. Along
//! the top, the clauses are ANDed. Where a rail meets a column there is a block of cells, with room for a crossover.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::catalogue::Kind;
use super::crossover;
use super::formula::{Formula, Literal, Problem};
use super::geometry::{EAST, NORTH, Point, SOUTH, WEST, at};
use super::schematic::{Role, Schematic};

/// Unused rows and columns take no space on the board, so a block can be generous.
const BLOCK: Point = at(32, 16);

/// The rest are counted from where a block's rail and column meet.
const VARIABLE: Point = at(-8, 0);
const CHOICE: Point = at(-6, 0);
/// A branch of the rail goes round the crossover's corner, to be ORed into the column.
const BRANCH: Point = at(-4, 0);
const JOIN: Point = at(0, 8);

/// It runs from its variable's first clause to its own last.
struct Rail {
    literal: Literal,
    first: usize,
    last: usize,
}

pub fn schematic(formula: &Formula, problem: Problem) -> Schematic {
    let (mut schematic, rails) = (Schematic::default(), rails(formula));
    place_variables(&mut schematic, &rails, problem);
    let mut crossovers = 0..;
    for (column, clause) in formula.clauses.iter().enumerate() {
        let mut has_begun = false;
        for (row, rail) in rails.iter().enumerate().filter(|(_, rail)| (rail.first..=rail.last).contains(&column)) {
            let (cell, goes_on) = (meeting(column, row), column < rail.last);
            let is_named = clause.binary_search(&rail.literal).is_ok();
            if has_begun && goes_on {
                crossover::place(&mut schematic, cell, crossovers.next().unwrap_or_default());
            }
            if is_named {
                tap(&mut schematic, cell, has_begun, goes_on);
                has_begun = true;
            }
        }
        // An empty clause is an AND with an input missing, which is false.
        let (kind, from): (_, &[Point]) = match (column, has_begun) {
            (0, true) => (Kind::Turn, &[SOUTH]),
            (0, false) => (Kind::And, &[]),
            (_, true) => (Kind::And, &[WEST, SOUTH]),
            (_, false) => (Kind::And, &[WEST]),
        };
        schematic.place(meeting(column, rails.len()), kind, from, &[EAST], Role::Clause(column as u32));
    }
    if formula.clauses.is_empty() {
        schematic.place(meeting(0, 0) + VARIABLE, Kind::Source, &[], &[EAST], Role::Plumbing);
    }
    place_victory(&mut schematic, meeting(formula.clauses.len(), rails.len()));
    schematic
}

fn meeting(column: usize, row: usize) -> Point {
    at(column as i32 * BLOCK.x, row as i32 * BLOCK.y)
}

/// From the bottom up. Those that end soonest are on top, where later columns need not cross them.
fn rails(formula: &Formula) -> Vec<Rail> {
    let (mut lasts, mut lives) = (BTreeMap::new(), BTreeMap::new());
    for (column, clause) in formula.clauses.iter().enumerate() {
        for &literal in clause {
            lasts.insert(literal, column);
            lives.entry(literal.variable).or_insert((column, column)).1 = column;
        }
    }
    let rail = |(literal, last): (Literal, usize)| Rail { literal, first: lives[&literal.variable].0, last };
    let mut rails: Vec<Rail> = lasts.into_iter().map(rail).collect();
    rails.sort_by_key(|Rail { literal, last, .. }| {
        (Reverse(lives[&literal.variable].1), literal.variable, Reverse(*last))
    });
    rails
}

fn place_variables(schematic: &mut Schematic, rails: &[Rail], problem: Problem) {
    let mut row = 0;
    for pair in rails.chunk_by(|lower, upper| lower.literal.variable == upper.literal.variable) {
        let (literal, cell) = (pair[0].literal, meeting(pair[0].first, row));
        let kind = if problem == Problem::Game { Kind::Variable } else { Kind::Source };
        schematic.place(cell + VARIABLE, kind, &[], &[EAST], Role::Variable(literal.variable));
        if problem == Problem::Sat {
            let to = &[EAST, NORTH][..pair.len()];
            schematic.place(cell + CHOICE, Kind::HalfCrossover, &[WEST], to, Role::Choice(literal));
        }
        if let [_, upper] = pair {
            schematic.place(meeting(upper.first, row + 1) + CHOICE, Kind::Turn, &[SOUTH], &[EAST], Role::Plumbing);
        }
        row += pair.len();
    }
}

/// Feeds a rail into a column, which may have begun further down.
fn tap(schematic: &mut Schematic, cell: Point, has_begun: bool, goes_on: bool) {
    let mut place = |offset, kind, from, to| schematic.place(cell + offset, kind, from, to, Role::Plumbing);
    let here = Point::default();
    match (has_begun, goes_on) {
        (false, false) => place(here, Kind::Turn, &[WEST], &[NORTH]),
        (false, true) => place(here, Kind::Split, &[WEST], &[EAST, NORTH]),
        (true, false) => place(here, Kind::Or, &[WEST, SOUTH], &[NORTH]),
        (true, true) => {
            place(BRANCH, Kind::Split, &[WEST], &[EAST, NORTH]);
            place(BRANCH + JOIN, Kind::Turn, &[SOUTH], &[EAST]);
            place(JOIN, Kind::Or, &[WEST, SOUTH], &[NORTH]);
        }
    }
}

/// Brings the answer from `end` back to the middle, so that there is space for a room on each side.
fn place_victory(schematic: &mut Schematic, end: Point) {
    let mut columns: Vec<i32> = schematic.symbols.keys().map(|cell| cell.x).collect();
    columns.dedup();
    let middle = at(columns[columns.len() / 2], end.y);
    schematic.place(end, Kind::Turn, &[WEST], &[NORTH], Role::Plumbing);
    schematic.place(end + NORTH, Kind::Turn, &[SOUTH], &[WEST], Role::Plumbing);
    schematic.place(middle + NORTH, Kind::Turn, &[EAST], &[NORTH], Role::Plumbing);
    schematic.place(middle + NORTH * 2, Kind::Victory, &[SOUTH], &[], Role::Plumbing);
}
