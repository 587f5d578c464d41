//! The moves that work a gadget, found by search.

use super::gadget::{Gadget, Ports, select};
use super::geometry::Point;
use super::grid::{BLACK, Grid, GridMove, WHITE};
use super::rooms::Hall;
use crate::game::Content;

/// The gadget's own squares and the `extra` empty ones.
pub fn alone(gadget: &Gadget, extra: impl Iterator<Item = Point> + Clone) -> Grid {
    Grid::new(gadget.squares.iter().copied().chain(extra.map(|point| (point, Content::Empty))))
}

/// White's shortest way to release `outputs`, or to open a victory gadget. It uses no square of another gadget but
/// those that `inputs` have freed, so it works wherever the gadget stands.
pub fn retreat(gadget: &Gadget, inputs: Ports, outputs: Ports) -> Option<Vec<GridMove>> {
    let mut grid = alone(gadget, select(&gadget.inputs, inputs).map(|port| port.outer));
    // The hall must be left as it is for its guard.
    Hall::of(gadget).into_iter().flat_map(Hall::squares).for_each(|square| grid.set(square, Content::Burnt));
    let released = select(&gadget.outputs, outputs).map(|port| port.inner);
    let goal: Vec<Point> = released.chain(Hall::of(gadget).map(Hall::trigger)).collect();
    let points: Vec<Point> = grid.unburnt().map(|(point, _)| point).collect();
    // Each move uses up an empty square.
    let longest = points.iter().filter(|&&point| grid.is_empty(point)).count();
    let mut line = (0..=longest).find_map(|length| vacate(&mut grid, &points, &goal, length))?;
    line.reverse();
    Some(line)
}

/// The line comes back last move first.
fn vacate(grid: &mut Grid, points: &[Point], goal: &[Point], moves_left: usize) -> Option<Vec<GridMove>> {
    if goal.iter().all(|&point| grid.is_empty(point)) {
        return Some(Vec::new());
    }
    let moves_left = moves_left.checked_sub(1)?;
    let amazons = points.iter().filter(|&&point| grid.get(point) == WHITE);
    let moves: Vec<GridMove> =
        amazons.flat_map(|&from| grid.moves_from(from)).filter(|mv| mv.arrow != mv.from).collect();
    moves.into_iter().find_map(|mv| {
        grid.make(mv);
        let line = vacate(grid, points, goal, moves_left);
        grid.unmake(mv);
        line.map(|line| [line, vec![mv]].concat())
    })
}

/// Black's way to take a variable: a step towards the output, and an arrow one square further.
pub fn block(variable: &Gadget) -> Option<GridMove> {
    let &(from, _) = variable.squares.iter().find(|&&(_, content)| content == BLACK)?;
    let onwards = variable.outputs.first()?.side();
    Some(GridMove { from, to: from + onwards, arrow: from + onwards * 2 })
}
