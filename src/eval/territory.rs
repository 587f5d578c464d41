//! Who reaches each square first, for one position that is to be shown.

use crate::game::{Board, Colour, Position, Square, SquareSet, Wide};

/// The empty squares by who needs fewer queen moves to reach them. Those that nobody reaches are in no set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TerritoryMap<S> {
    /// The side to move is there first.
    pub own: S,
    pub enemy: S,
    pub tied: S,
}

impl<S: SquareSet> TerritoryMap<S> {
    pub fn of(board: &Board<S>) -> TerritoryMap<S> {
        let mut territory = TerritoryMap { own: S::EMPTY, enemy: S::EMPTY, tied: S::EMPTY };
        let (mut own, mut enemy) = (board.own, board.enemy);
        let mut unclaimed = board.empty;
        while !(own | enemy).is_empty() {
            // A square that the other side claimed earlier leads nowhere that it has not claimed too.
            let advance = |front: S| board.empty.reach_of_all(front) & unclaimed;
            (own, enemy) = (advance(own), advance(enemy));
            territory.own = territory.own | (own - enemy);
            territory.enemy = territory.enemy | (enemy - own);
            territory.tied = territory.tied | (own & enemy);
            unclaimed = unclaimed - own - enemy;
        }
        territory
    }
}

impl TerritoryMap<Wide> {
    /// With White's squares as `own`.
    pub fn for_white(position: &Position) -> TerritoryMap<Wide> {
        TerritoryMap::of(&position.with_turn(Colour::White).board())
    }

    /// How a map from [`TerritoryMap::for_white`] shows a square.
    pub fn mark(&self, square: Square) -> Option<char> {
        let marks = [(self.own, 'w'), (self.enemy, 'b'), (self.tied, '=')];
        marks.into_iter().find(|(set, _)| set.contains(square)).map(|(_, mark)| mark)
    }
}
