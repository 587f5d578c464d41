//! Splitting a board into parts that no move can ever join.

use crate::game::{Board, Position, Square, SquareSet};

/// The king-connected groups of `squares`, in the order of their lowest squares.
#[inline(always)]
pub fn components<S: SquareSet>(mut squares: S) -> impl Iterator<Item = S> {
    std::iter::from_fn(move || {
        let component = squares.lowest().flood(squares);
        squares = squares - component;
        (!component.is_empty()).then_some(component)
    })
}

/// The regions of a board in which some move can still be made, each as a board of its own.
///
/// Amazons count as open squares, since they can leave: only arrows divide a board for good.
#[inline(always)]
pub fn regions<S: SquareSet>(board: &Board<S>) -> impl Iterator<Item = Board<S>> {
    components(board.unburnt())
        .map(|squares| board.within(squares))
        .filter(|region| !region.empty.is_empty() && !(region.own | region.enemy).is_empty())
}

/// Whether a region has amazons of both sides.
#[inline(always)]
pub fn is_active<S: SquareSet>(region: &Board<S>) -> bool {
    !region.own.is_empty() && !region.enemy.is_empty()
}

/// Whether no region is an active area, so that each side only has to fill its own.
pub fn is_separated(position: &Position) -> bool {
    !regions(&position.board()).any(|region| is_active(&region))
}

/// The empty squares of each active area.
pub fn active_areas(position: &Position) -> Vec<Vec<Square>> {
    regions(&position.board()).filter(is_active).map(|fight| fight.empty.iter().collect()).collect()
}

/// The members of `open` without which their own neighbours would fall apart.
///
/// Only the eight neighbours are looked at, so a square on a ring is included although the ring would hold. Any square
/// that is not included can be burnt without dividing anything.
#[inline(always)]
pub fn chokepoints<S: SquareSet>(open: S) -> S {
    let (north, south) = (open.south(), open.north());
    let (east, west) = (open.west(), open.east());
    let corners = [north.west(), south.west(), south.east(), north.east()];
    let sides = [north, east, south, west, north];
    // Walking clockwise, a group of neighbours ends wherever a closed side follows an open side or corner.
    // Two open sides touch across their corner, whether that is open or not.
    let (mut one_end, mut two_ends) = (S::EMPTY, S::EMPTY);
    for turn in 0..4 {
        let end = (sides[turn] | corners[turn]) - sides[turn + 1];
        two_ends = two_ends | (one_end & end);
        one_end = one_end | end;
    }
    open & two_ends
}
