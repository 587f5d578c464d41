//! Each gadget's lemma, as an exhaustive check.
//!
//! A gadget is tried alone, with the one square beyond each port that a neighbour may give it: always at an output, and
//! at an input only if its signal has come. It must then give its neighbours no more than that. `docs/reduction.md` says
//! why this is enough for any circuit.

use thiserror::Error;

use super::catalogue::Kind;
use super::explore::explore;
use super::gadget::{Gadget, Port, Ports, select, subsets, which};
use super::geometry::{EAST, Point, Rect, WEST};
use super::grid::{Grid, GridMove};
use super::retreat::{alone, block, retreat};
use super::rooms::{Hall, Rooms};
use crate::game::{Colour, Content};

/// The free squares in line with a port when a limiter or a one-way is put to the test.
const PLENTY: i32 = 6;

#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum Flaw {
    #[error("White cannot do what the lemma promises")]
    Stuck,
    #[error("an output retreats when it should not")]
    FalseSignal,
    #[error("a signal leaks backwards through {0}")]
    Leak(char),
    #[error("{0} gives more than one square")]
    Surplus(char),
    #[error("one room is entered while the other is still open")]
    BothRooms,
    #[error("the first move does not settle the variable")]
    Unsettled,
}

#[derive(Debug, Error)]
#[error("{flaw}, with inputs [{inputs}], after [{line}] from {start}")]
pub struct Failure {
    pub flaw: Flaw,
    inputs: String,
    start: String,
    line: String,
}

/// Gives the number of positions explored.
pub fn check(kind: Kind) -> Result<usize, Failure> {
    check_layout(kind, kind.gadget())
}

fn check_layout(kind: Kind, gadget: &Gadget) -> Result<usize, Failure> {
    let trial = |inputs| Trial { kind, gadget, inputs, input_room: 1, output_room: 1 };
    subsets(&gadget.inputs).try_for_each(|inputs| trial(inputs).check_promises())?;
    let positions: usize = subsets(&gadget.inputs).map(|inputs| trial(inputs).explore()).sum::<Result<_, _>>()?;
    let further = match kind {
        Kind::FlowLimiter => Trial { input_room: PLENTY, ..trial(1) }.explore()?,
        Kind::Turn => Trial { output_room: PLENTY, ..trial(0) }.explore()?,
        Kind::Variable => trial(0).check_first_moves()?,
        _ => 0,
    };
    Ok(positions + further)
}

#[derive(Clone, Copy)]
struct Trial<'a> {
    kind: Kind,
    gadget: &'a Gadget,
    /// Those whose signals have come.
    inputs: Ports,
    /// Free squares beyond each of those, and beyond each output.
    input_room: i32,
    output_room: i32,
}

impl Trial<'_> {
    fn start(&self) -> Grid {
        let beyond = |room: i32| move |port: Port| (1..=room).map(move |count| port.inner + port.side() * count);
        let inputs = select(&self.gadget.inputs, self.inputs).flat_map(beyond(self.input_room));
        let outputs = self.gadget.outputs.iter().copied().flat_map(beyond(self.output_room));
        alone(self.gadget, inputs.chain(outputs).chain(self.gadget.doors.iter().copied().flat_map(token_room)))
    }

    fn failure(&self, flaw: Flaw, line: &[GridMove]) -> Failure {
        let start = self.start();
        let inputs = select(&self.gadget.inputs, self.inputs).map(|port| port.name).collect();
        let line = line.iter().map(|&mv| start.move_name(mv)).collect::<Vec<_>>().join(" ");
        Failure { flaw, inputs, start: start.fen(), line }
    }

    /// White can do whatever the lemma allows.
    fn check_promises(&self) -> Result<(), Failure> {
        let is_kept = match Hall::of(self.gadget) {
            Some(hall) => self.fills_rooms(hall),
            None => subsets(&self.gadget.outputs)
                .filter(|&outputs| self.kind.allows(self.inputs, outputs))
                .all(|outputs| retreat(self.gadget, self.inputs, outputs).is_some()),
        };
        if is_kept { Ok(()) } else { Err(self.failure(Flaw::Stuck, &[])) }
    }

    /// Plays the very moves that a witness would, in small rooms.
    fn fills_rooms(&self, hall: Hall) -> bool {
        let rooms = Rooms::for_white(hall, 30, Rect::default());
        let freed = select(&self.gadget.inputs, self.inputs).map(|port| port.outer);
        let mut grid = alone(self.gadget, freed.chain(rooms.squares().map(|(point, _)| point)));
        let (line, promised) = match self.inputs {
            0 => (Some(rooms.fill_right()), rooms.right.area()),
            _ => (retreat(self.gadget, 1, 0).map(|line| [line, rooms.fill_both()].concat()), 2 * rooms.left.area()),
        };
        line.is_some_and(|line| line.len() >= promised && grid.play(Colour::White, &line))
    }

    /// Nobody can do more than the lemma allows.
    fn explore(&self) -> Result<usize, Failure> {
        let mut entered_alone = 0;
        let check = |grid: &Grid, released: Ports| {
            self.judge_inputs(grid)?;
            entered_alone |= self.judge_rooms(grid)?;
            self.judge_outputs(grid, released)
        };
        let positions = explore(self.start(), check).map_err(|(flaw, line)| self.failure(flaw, &line))?;
        if self.inputs == 0 && entered_alone != which(&self.gadget.doors, |_| true) {
            return Err(self.failure(Flaw::Stuck, &[]));
        }
        Ok(positions)
    }

    fn is_crossed(grid: &Grid, output: Port) -> bool {
        grid.is_empty(output.inner) && grid.is_empty(output.outer)
    }

    /// Whether something from outside could go further in than the port's own square.
    fn is_open_behind(grid: &Grid, port: Port) -> bool {
        let mut behind = port.inner.neighbours().into_iter().filter(|&point| point != port.outer);
        grid.is_empty(port.inner) && behind.any(|point| grid.is_empty(point))
    }

    fn judge_inputs(&self, grid: &Grid) -> Result<(), Flaw> {
        // A port that we have filled or burnt from inside is shut; one that has had no signal may open at any time.
        let shut = which(&self.gadget.inputs, |port| !grid.is_empty(port.outer)) & self.inputs;
        let leak = select(&self.gadget.inputs, !shut).find(|&port| Trial::is_open_behind(grid, port));
        leak.filter(|_| self.input_room == 1).map_or(Ok(()), |port| Err(Flaw::Leak(port.name)))
    }

    /// Adds to the outputs `released` so far: a half crossover must not serve one, and later the other.
    fn judge_outputs(&self, grid: &Grid, released: Ports) -> Result<Ports, Flaw> {
        // With room to walk into, the last amazon leaves its square unasked.
        if self.output_room > 1 {
            return Ok(0);
        }
        let now = which(&self.gadget.outputs, |port| Trial::is_crossed(grid, port));
        if !self.kind.allows(self.inputs, released | now) {
            return Err(Flaw::FalseSignal);
        }
        let surplus = select(&self.gadget.outputs, now).find(|&port| Trial::is_open_behind(grid, port));
        surplus.map_or(Ok(released | now), |port| Err(Flaw::Surplus(port.name)))
    }

    /// With no signal, the move that first touches a room must leave the other sealed for good. That holds for rooms of
    /// any size if it holds for tokens, since what happens later cannot matter. Gives the room entered.
    fn judge_rooms(&self, grid: &Grid) -> Result<Ports, Flaw> {
        let touched = which(&self.gadget.doors, |door| !token_room(door).iter().all(|&point| grid.is_empty(point)));
        if self.inputs != 0 || touched == 0 {
            return Ok(0);
        }
        let other = select(&self.gadget.doors, !touched).next();
        if other.is_some_and(|door| self.is_sealed(grid, door)) { Ok(touched) } else { Err(Flaw::BothRooms) }
    }

    fn is_sealed(&self, grid: &Grid, door: Port) -> bool {
        let (mut region, mut done) = (vec![door.outer], 0);
        while let Some(point) = region.get(done) {
            for next in point.neighbours() {
                if grid.get(next) != Content::Burnt && !region.contains(&next) {
                    region.push(next);
                }
            }
            done += 1;
        }
        region.iter().all(|&point| grid.is_empty(point) && self.gadget.inputs.iter().all(|port| port.inner != point))
    }

    /// White's retreat leaves Black no move, and after Black's block nothing releases the output.
    fn check_first_moves(&self) -> Result<usize, Failure> {
        let unsettled = |line: &[GridMove]| self.failure(Flaw::Unsettled, line);
        let (mut taken, claim) = (self.start(), retreat(self.gadget, 0, 1).unwrap_or_default());
        if claim.len() != 1 || !taken.play(Colour::White, &claim) || taken.can_move(Colour::Black) {
            return Err(unsettled(&claim));
        }

        let (mut blocked, block) = (self.start(), Vec::from_iter(block(self.gadget)));
        if !blocked.play(Colour::Black, &block) {
            return Err(unsettled(&[]));
        }
        let output = self.gadget.outputs[0];
        let check = |grid: &Grid, _| if Trial::is_crossed(grid, output) { Err(()) } else { Ok(0) };
        explore(blocked, check).map_err(|((), line)| unsettled(&[block, line].concat()))
    }
}

/// A room's first two squares: enough to step in and shoot on.
fn token_room(door: Port) -> [Point; 2] {
    [door.outer, door.outer + if door.side().x < 0 { WEST } else { EAST }]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tools::reduction::grid::WHITE;

    fn flaw(kind: Kind, diagram: &str) -> Flaw {
        check_layout(kind, &Gadget::from_diagram(diagram)).unwrap_err().flaw
    }

    #[test]
    fn a_gadget_fails_when_any_one_square_is_changed() {
        for kind in Kind::ALL {
            for (place, &(point, content)) in kind.gadget().squares.iter().enumerate() {
                for damage in [Content::Burnt, if content == Content::Empty { WHITE } else { Content::Empty }] {
                    let mut damaged = kind.gadget().clone();
                    damaged.squares[place].1 = damage;
                    assert!(check_layout(kind, &damaged).is_err(), "{kind:?} works with {damage:?} on {point:?}");
                }
            }
        }
    }

    #[test]
    fn a_straight_wire_is_neither_a_limiter_nor_a_one_way() {
        assert_eq!(flaw(Kind::FlowLimiter, "A . Q . Q X"), Flaw::Surplus('X'));
        assert_eq!(flaw(Kind::Turn, "A . Q . Q X"), Flaw::Leak('A'));
    }

    #[test]
    fn a_bend_limits_but_goes_both_ways() {
        assert_eq!(check_layout(Kind::Turn, Kind::FlowLimiter.gadget()).unwrap_err().flaw, Flaw::Leak('A'));
    }

    #[test]
    fn the_gates_are_not_each_other() {
        assert_eq!(check_layout(Kind::And, Kind::Or.gadget()).unwrap_err().flaw, Flaw::FalseSignal);
        assert_eq!(check_layout(Kind::Or, Kind::And.gadget()).unwrap_err().flaw, Flaw::Stuck);
    }

    #[test]
    fn an_or_without_its_one_ways_leaks_from_one_input_to_the_other() {
        let bare = "
            A . Q # # #
            # # # . Q X
            # # Q # # #
            # # . # # #
            # # B # # #";
        assert_eq!(flaw(Kind::Or, bare), Flaw::Leak('B'));
    }

    #[test]
    fn a_pocket_in_the_hall_opens_both_rooms() {
        let mut victory = Kind::Victory.gadget().clone();
        let guard = Hall::of(&victory).unwrap().guard;
        victory.squares.push((guard + crate::tools::reduction::geometry::at(-1, 2), Content::Empty));
        let failure = check_layout(Kind::Victory, &victory).unwrap_err();
        assert_eq!(failure.flaw, Flaw::BothRooms);
        assert!(failure.to_string().contains("with inputs [], after ["), "{failure}");
    }

    #[test]
    fn a_longer_variable_is_not_settled_by_one_move() {
        assert!(check_layout(Kind::Variable, &Gadget::from_diagram("q . . . Q X")).is_err());
        assert_eq!(check_layout(Kind::Variable, Kind::Source.gadget()).unwrap_err().flaw, Flaw::Unsettled);
    }
}
