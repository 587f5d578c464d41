//! From a formula to its position.

use thiserror::Error;

use super::catalogue::Kind;
use super::circuit;
use super::contact::{self, Contact};
use super::formula::{Formula, Problem};
use super::grid::Grid;
use super::layout::{self, Part};
use super::rooms::{Hall, Rooms};

/// The most variables times clauses. At this size a board can have 200 million squares.
const MAX_SIZE: usize = 25_000;

#[derive(Debug, Error)]
pub enum CompileError {
    #[error("with {0}, it is too large: variables times clauses may be {MAX_SIZE} at most")]
    TooLarge(Formula),
    #[error("clause {clause} has the negated literal -{variable}, which the formula game does not allow; `sat` does")]
    Negated { clause: usize, variable: u32 },
    #[error("the layout is faulty, which is a bug: {0}")]
    Layout(#[from] Contact),
}

pub struct Reduction {
    pub formula: Formula,
    pub problem: Problem,
    pub grid: Grid,
    pub parts: Vec<Part>,
    pub rooms: Rooms,
}

impl Reduction {
    /// For `sat`: the moves that White can make if the formula is satisfiable, and otherwise cannot.
    pub fn target(&self) -> Option<usize> {
        (self.problem == Problem::Sat).then(|| 2 * self.rooms.left.area())
    }
}

pub fn compile(formula: Formula, problem: Problem) -> Result<Reduction, CompileError> {
    if formula.size() > MAX_SIZE {
        return Err(CompileError::TooLarge(formula));
    }
    if problem == Problem::Game {
        refuse_negation(&formula)?;
    }
    let parts = layout::lay_out(&circuit::schematic(&formula, problem));
    let rooms = rooms(&parts, problem);
    let grid = Grid::new(parts.iter().flat_map(Part::squares).chain(rooms.squares()));
    contact::check(&grid, &parts, Some(rooms))?;
    Ok(Reduction { formula, problem, grid, parts, rooms })
}

fn refuse_negation(formula: &Formula) -> Result<(), CompileError> {
    let mut literals =
        formula.clauses.iter().zip(1..).flat_map(|(clause, number)| clause.iter().zip(std::iter::repeat(number)));
    match literals.find(|(literal, _)| literal.is_negated) {
        Some((literal, clause)) => {
            Err(CompileError::Negated { clause, variable: formula.numbers[literal.variable as usize] })
        }
        None => Ok(()),
    }
}

/// Every move uses up an empty square. So with one room sealed, White has at most the other room and the circuit's
/// empty squares; Black gets exactly that many. Both rooms must outlast Black's, and Black's moves in the variables.
fn rooms(parts: &[Part], problem: Problem) -> Rooms {
    let empty_squares = |part: &Part| part.kind.gadget().empty_squares();
    let spare: usize = parts.iter().map(empty_squares).sum();
    let blacks_spare: usize = parts.iter().filter(|part| part.kind == Kind::Variable).map(empty_squares).sum();

    let hall_of = |part: &Part| Hall::of(part.kind.gadget()).map(|hall| Hall { guard: part.locate(hall.guard) });
    let hall = parts.iter().rev().find_map(hall_of).expect("a circuit ends in a victory gadget");
    let rooms = Rooms::for_white(hall, spare + blacks_spare + 1, layout::bounds(parts));
    if problem == Problem::Game { rooms.with_black(rooms.left.area() + spare) } else { rooms }
}
