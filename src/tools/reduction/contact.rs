//! Checks that gadgets touch at their wired ports and nowhere else, diagonals included. The lemmas assume it.

use thiserror::Error;

use super::gadget::{Port, select};
use super::geometry::Point;
use super::grid::Grid;
use super::layout::{Part, wired_outputs};
use super::rooms::{Room, Rooms};
use crate::game::Content;

#[derive(Debug, Error, PartialEq, Eq)]
pub enum Contact {
    #[error("two parts share a square")]
    Overlap,
    #[error("a {gadget} touches another part at {square}")]
    Touch { gadget: &'static str, square: String },
    #[error("a {gadget} is not joined at {square}")]
    Gap { gadget: &'static str, square: String },
    #[error("two rooms touch")]
    Rooms,
}

/// `grid` is what the parts and rooms make together.
pub fn check(grid: &Grid, parts: &[Part], rooms: Option<Rooms>) -> Result<(), Contact> {
    let rooms: Vec<Room> = rooms.into_iter().flat_map(Rooms::all).collect();
    let areas = parts.iter().map(|part| part.kind.gadget().squares.len()).chain(rooms.iter().map(|room| room.area()));
    if areas.sum::<usize>() != grid.unburnt().count() {
        return Err(Contact::Overlap);
    }
    let bounds: Vec<_> = rooms.iter().map(|room| room.bounds()).collect();
    if (0..bounds.len()).any(|last| bounds[..last].iter().any(|other| other.grown(1).overlaps(bounds[last]))) {
        return Err(Contact::Rooms);
    }

    for (part, wired) in parts.iter().zip(wired_outputs(parts)) {
        check_joints(grid, part, parts, &rooms)?;
        let gadget = part.kind.gadget();
        let inputs = select(&gadget.inputs, part.wired_inputs());
        let ports = inputs.chain(select(&gadget.outputs, wired)).chain(gadget.doors.iter().copied());
        let may_touch = |own: Point, other: Point| {
            gadget.points().any(|point| point == other)
                || ports.clone().any(|port| (port.inner, port.outer) == (own, other))
        };
        for own in gadget.points() {
            let mut unburnt =
                own.neighbours().into_iter().filter(|&other| grid.get(part.locate(other)) != Content::Burnt);
            if unburnt.any(|other| !may_touch(own, other)) {
                return Err(Contact::Touch { gadget: part.kind.name(), square: grid.square_name(part.locate(own)) });
            }
        }
    }
    Ok(())
}

/// What lies beyond each wired input and each door is what is supposed to.
fn check_joints(grid: &Grid, part: &Part, parts: &[Part], rooms: &[Room]) -> Result<(), Contact> {
    let gadget = part.kind.gadget();
    let gap =
        |port: &Port| Contact::Gap { gadget: part.kind.name(), square: grid.square_name(part.locate(port.inner)) };
    for (input, source) in gadget.inputs.iter().zip(part.sources).filter_map(|(input, source)| Some((input, source?))) {
        let feeder = &parts[source.part as usize];
        let output = feeder.kind.gadget().outputs[usize::from(source.port)];
        if [output.inner, output.outer].map(|point| feeder.locate(point))
            != [input.outer, input.inner].map(|point| part.locate(point))
        {
            return Err(gap(input));
        }
    }
    let roomless = gadget.doors.iter().find(|door| rooms.iter().all(|room| room.door != part.locate(door.outer)));
    roomless.map_or(Ok(()), |door| Err(gap(door)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tools::reduction::catalogue::Kind;
    use crate::tools::reduction::geometry::{Orientation, at};
    use crate::tools::reduction::layout::Outlet;
    use crate::tools::reduction::schematic::Role;

    /// Two periods of wire, of which the first covers the origin and the square to its east.
    fn check_second_at(origin: Point, is_wired: bool) -> Result<(), Contact> {
        let (kind, role, orientation) = (Kind::Wire, Role::Plumbing, Orientation::default());
        let first = Part { kind, role, orientation, origin: at(0, 0), sources: [None; 2] };
        let parts = [first, Part { origin, sources: [is_wired.then_some(Outlet { part: 0, port: 0 }), None], ..first }];
        check(&Grid::new(parts.iter().flat_map(Part::squares)), &parts, None)
    }

    #[test]
    fn parts_may_meet_only_at_a_wired_port() {
        assert_eq!(check_second_at(at(2, 0), true), Ok(()));
        assert_eq!(check_second_at(at(0, 2), false), Ok(()));
        assert_eq!(check_second_at(at(1, 0), false), Err(Contact::Overlap));
        assert_eq!(check_second_at(at(3, 0), true), Err(Contact::Gap { gadget: "wire", square: "d1".into() }));
        for unwired_or_diagonal in [at(2, 0), at(2, 1)] {
            let touch = Contact::Touch { gadget: "wire", square: "b1".into() };
            assert_eq!(check_second_at(unwired_or_diagonal, false), Err(touch));
        }
    }
}
