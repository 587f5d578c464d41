//! A line of play that shows the answer.

use std::collections::HashMap;

use thiserror::Error;

use super::catalogue::Kind;
use super::compile::Reduction;
use super::formula::{Assignment, Formula, Problem};
use super::gadget::Ports;
use super::grid::{Grid, GridMove};
use super::layout::{Part, wired_outputs};
use super::oracle;
use super::retreat::{block, retreat};
use super::schematic::Role;
use crate::game::{Colour, Content};

/// The most variables times clauses. At this size a line can have two million moves.
const MAX_SIZE: usize = 2_000;

#[derive(Debug, Error)]
pub enum WitnessError {
    #[error(
        "with {size}, it is too large for a witness: the limits are {variables} variables, and {MAX_SIZE} for variables times clauses"
    )]
    TooLarge { size: String, variables: usize },
    #[error("the witness has an illegal move, which is a bug")]
    Illegal,
}

pub struct Witness {
    /// For `sat`, White's moves. For `game`, the moves in turn until the loser has none.
    pub line: Vec<GridMove>,
    /// Whether the formula comes out true, so that White wins or reaches the target.
    pub is_true: bool,
}

/// The formula is solved by brute force, which takes 3^n steps for the game and 2^n for `sat`.
pub fn check_size(formula: &Formula, problem: Problem) -> Result<(), WitnessError> {
    let variables = if problem == Problem::Game { 16 } else { 20 };
    if formula.numbers.len() > variables || formula.size() > MAX_SIZE {
        return Err(WitnessError::TooLarge { size: formula.to_string(), variables });
    }
    Ok(())
}

pub fn witness(reduction: &Reduction) -> Result<Witness, WitnessError> {
    let Reduction { formula, problem, rooms, .. } = reduction;
    check_size(formula, *problem)?;
    let mut play = Play { grid: reduction.grid.clone(), moves: [Vec::new(), Vec::new()], retreats: HashMap::new() };
    let assignment = match problem {
        Problem::Game => play.choose_variables(reduction)?,
        Problem::Sat => oracle::satisfying_assignment(formula).unwrap_or_default(),
    };
    let is_true = play.send_signals(&reduction.parts, assignment)?;
    play.make(Colour::White, &if is_true { rooms.fill_both() } else { rooms.fill_right() })?;
    play.make(Colour::Black, &rooms.fill_black())?;
    play.use_up_spare_moves();

    let [mut white, black] = play.moves;
    let line = match reduction.target() {
        Some(target) => {
            white.truncate(target);
            white
        }
        // Once the variables are chosen the two sides never meet, so their moves can be dealt out in turn.
        None => (0..).map_while(|ply: usize| [&white, &black][ply % 2].get(ply / 2).copied()).collect(),
    };
    Ok(Witness { line, is_true })
}

/// The outputs that each part releases, by the lemmas.
pub fn signals(parts: &[Part], assignment: Assignment) -> Vec<Ports> {
    let mut released = Vec::with_capacity(parts.len());
    for part in parts {
        let straight_on = part.kind.outputs(part.inputs(&released));
        released.push(match (part.kind, part.role) {
            (Kind::Variable, Role::Variable(variable)) => Ports::from(assignment >> variable & 1 == 1),
            (_, Role::Choice(literal)) if !literal.holds(assignment) => 0b11 ^ straight_on,
            _ => straight_on,
        });
    }
    released
}

pub fn opens_victory(parts: &[Part], released: &[Ports]) -> bool {
    parts.iter().any(|part| part.kind == Kind::Victory && part.inputs(released) != 0)
}

struct Play {
    grid: Grid,
    /// White's, and Black's.
    moves: [Vec<GridMove>; 2],
    retreats: HashMap<(Kind, Ports, Ports), Option<Vec<GridMove>>>,
}

impl Play {
    fn make(&mut self, colour: Colour, moves: &[GridMove]) -> Result<(), WitnessError> {
        self.moves[colour.index()].extend(moves);
        if self.grid.play(colour, moves) { Ok(()) } else { Err(WitnessError::Illegal) }
    }

    fn work(&mut self, part: &Part, inputs: Ports, outputs: Ports) -> Result<(), WitnessError> {
        let known = self.retreats.entry((part.kind, inputs, outputs));
        let line = known.or_insert_with(|| retreat(part.kind.gadget(), inputs, outputs)).as_ref();
        let moves: Vec<GridMove> = line.ok_or(WitnessError::Illegal)?.iter().map(|&mv| part.locate_move(mv)).collect();
        self.make(Colour::White, &moves)
    }

    fn choose_variables(&mut self, reduction: &Reduction) -> Result<Assignment, WitnessError> {
        let mut assignment = 0;
        for (turn, variable) in oracle::perfect_game(&reduction.formula).into_iter().enumerate() {
            let part = reduction.parts.iter().find(|part| part.role == Role::Variable(variable));
            let part = part.ok_or(WitnessError::Illegal)?;
            if turn % 2 == 0 {
                assignment |= 1 << variable;
                self.work(part, 0, 1)?;
            } else {
                self.make(Colour::Black, block(part.kind.gadget()).map(|mv| part.locate_move(mv)).as_slice())?;
            }
        }
        Ok(assignment)
    }

    /// Takes every signal as far as it goes, and says whether one opened the victory gadget.
    fn send_signals(&mut self, parts: &[Part], assignment: Assignment) -> Result<bool, WitnessError> {
        let released = signals(parts, assignment);
        for ((part, outputs), wired) in parts.iter().zip(&released).zip(wired_outputs(parts)) {
            match (part.kind, part.inputs(&released)) {
                // A variable's move has been made already, and a victory gadget has none without its signal.
                (Kind::Variable, _) | (Kind::Victory, 0) => {}
                (_, inputs) => self.work(part, inputs, outputs & wired)?,
            }
        }
        Ok(opens_victory(parts, &released))
    }

    /// These moves free no square, so an amazon that is stuck stays so, and one pass is enough.
    fn use_up_spare_moves(&mut self) {
        for (mut from, content) in Vec::from_iter(self.grid.unburnt()) {
            let Content::Amazon(colour) = content else { continue };
            while let Some(to) = from.neighbours().into_iter().find(|&to| self.grid.is_empty(to)) {
                let mv = GridMove::shooting_back(from, to);
                self.grid.make(mv);
                self.moves[colour.index()].push(mv);
                from = to;
            }
        }
    }
}
