//! The crossover, and Lemma 5. It has too many positions to explore, so it is checked from the lemmas of its parts.

use thiserror::Error;

use super::contact::{self, Contact};
use super::gadget::{Ports, select, subsets, which};
use super::geometry::{EAST, NORTH, Point, at};
use super::grid::Grid;
use super::layout::{self, Part};
use super::schematic::{Role, Schematic};

/// A goes east to X, and B north to Y. The signal from A is doubled, so a single one that crosses it cannot pass for it.
/// B must cross twice, and A cannot pass for both of those, since it is spent by the first.
const DRAWING: &str = "
      ^
      & < < < < < < < +
      ^               ^
  + > H > +       + > H > +
  ^   ^   v       ^   ^   v
> S > H > & > > > S > H > & >
      ^               ^
      S > > > > > > > +
      ^";

/// Where the lines from A to X and from B to Y meet in the drawing.
const MEETING: Point = at(3, 3);

#[derive(Debug, Error)]
pub enum Failure {
    #[error(transparent)]
    Contact(#[from] Contact),
    #[error("inputs {inputs:02b} can release {released:02b}, but should release exactly themselves")]
    Logic { inputs: Ports, released: Ports },
}

pub fn place(schematic: &mut Schematic, meeting: Point, number: u32) {
    schematic.draw(meeting - MEETING, DRAWING, Role::Crossover(number));
}

pub fn parts() -> Vec<Part> {
    lay_out(DRAWING)
}

fn lay_out(drawing: &str) -> Vec<Part> {
    let mut schematic = Schematic::default();
    schematic.draw(Point::default(), drawing, Role::Crossover(0));
    layout::lay_out(&schematic)
}

/// Tries every way of routing every set of inputs, and gives the number of ways.
pub fn check() -> Result<usize, Failure> {
    check_parts(&parts())
}

fn check_parts(parts: &[Part]) -> Result<usize, Failure> {
    contact::check(&Grid::new(parts.iter().flat_map(Part::squares)), parts, None)?;
    let mut count = 0;
    for inputs in 0..4 {
        let results: Vec<Ports> = routings(parts, inputs).iter().map(|routing| released(parts, routing)).collect();
        let wrong = results.iter().find(|&released| released & !inputs != 0);
        if let Some(&released) = wrong.or(results.iter().max().filter(|&&most| most != inputs)) {
            return Err(Failure::Logic { inputs, released });
        }
        count += results.len();
    }
    Ok(count)
}

/// A and X lie on the eastward line, and B and Y on the northward one.
fn line(heading: Point) -> Ports {
    Ports::from(heading == EAST) | Ports::from(heading == NORTH) << 1
}

/// Each has the outputs of every part. Holding a signal back never releases more, so each part gives all that it can.
fn routings(parts: &[Part], inputs: Ports) -> Vec<Vec<Ports>> {
    parts.iter().fold(vec![Vec::new()], |routings, part| {
        let gadget = part.kind.gadget();
        let from_outside = which(&gadget.inputs, |port| inputs & line(-part.side(port)) != 0) & !part.wired_inputs();
        let extend = |routing: Vec<Ports>| {
            let signals = part.inputs(&routing) | from_outside;
            let most = part.kind.outputs(signals).count_ones();
            let choices = subsets(&gadget.outputs)
                .filter(move |&outputs| outputs.count_ones() == most && part.kind.allows(signals, outputs));
            choices.map(move |outputs| [&routing[..], &[outputs]].concat())
        };
        routings.into_iter().flat_map(extend).collect()
    })
}

fn released(parts: &[Part], routing: &[Ports]) -> Ports {
    let open = parts.iter().zip(routing).zip(layout::wired_outputs(parts));
    let headings = open.flat_map(|((part, outputs), wired)| {
        select(&part.kind.gadget().outputs, outputs & !wired).map(|port| part.side(port))
    });
    headings.fold(0, |released, heading| released | line(heading))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_crossover_fails_if_any_and_is_an_or() {
        assert_eq!(DRAWING.matches('&').count(), 3);
        for (place, _) in DRAWING.match_indices('&') {
            let damaged = format!("{}|{}", &DRAWING[..place], &DRAWING[place + 1..]);
            assert!(matches!(check_parts(&lay_out(&damaged)), Err(Failure::Logic { .. })), "{damaged}");
        }
    }

    #[test]
    fn a_half_crossover_is_not_a_crossover() {
        assert!(matches!(check_parts(&lay_out("  ^\n> H >\n  ^")), Err(Failure::Logic { inputs: 1, released: 2 })));
    }
}
