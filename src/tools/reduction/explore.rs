//! Visits every position that a small board can reach, when any amazon may move at any time.

use std::collections::HashMap;

use super::gadget::Ports;
use super::geometry::Point;
use super::grid::{BLACK, Grid, GridMove, WHITE};
use crate::game::Content;

/// What `check` objected to, and the moves that led there.
pub type Counterexample<E> = (E, Vec<GridMove>);

/// Counts the positions. `check` sees each with what it returned for the one before, so it can remember which ports a
/// game has used; a position is visited once for each such history.
pub fn explore<E>(grid: Grid, check: impl FnMut(&Grid, Ports) -> Result<Ports, E>) -> Result<usize, Counterexample<E>> {
    let points: Vec<Point> = grid.unburnt().map(|(point, _)| point).collect();
    assert!(points.len() <= u64::BITS as usize / 2, "a key has two bits for each square");
    let mut explorer = Explorer { grid, points, check, histories: HashMap::new(), line: Vec::new() };
    match explorer.visit(0) {
        Ok(()) => Ok(explorer.histories.len()),
        Err(objection) => Err((objection, explorer.line)),
    }
}

struct Explorer<Check> {
    grid: Grid,
    points: Vec<Point>,
    check: Check,
    /// For each position, a bit for each history with which it has been visited.
    histories: HashMap<u64, u8>,
    line: Vec<GridMove>,
}

impl<E, Check: FnMut(&Grid, Ports) -> Result<Ports, E>> Explorer<Check> {
    fn visit(&mut self, history: Ports) -> Result<(), E> {
        let key = self.points.iter().fold(0, |key, &point| key << 2 | u64::from(code(self.grid.get(point))));
        let visited = self.histories.entry(key).or_default();
        if *visited >> history & 1 == 1 {
            return Ok(());
        }
        *visited |= 1 << history;

        let history = (self.check)(&self.grid, history)?;
        let mut moves = Vec::new();
        self.points.iter().flat_map(|&from| self.grid.moves_from(from)).for_each(|mv| moves.push(mv));
        for mv in moves {
            self.grid.make(mv);
            self.line.push(mv);
            self.visit(history)?;
            self.line.pop();
            self.grid.unmake(mv);
        }
        Ok(())
    }
}

pub fn code(content: Content) -> u8 {
    match content {
        Content::Burnt => 0,
        Content::Empty => 1,
        WHITE => 2,
        BLACK => 3,
    }
}
