//! The rules as the search sees them: three sets, from the side of the player to move.

use super::{Move, Square, SquareSet};

/// A position without its colours or its size. A square in none of the sets is burnt, or off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board<S> {
    pub empty: S,
    /// The amazons of the side to move.
    pub own: S,
    pub enemy: S,
}

/// An amazon's step, with every square that its arrow can then reach.
#[derive(Clone, Copy, Debug)]
pub struct StepMoves<S> {
    pub from: Square,
    pub to: Square,
    pub arrows: S,
}

impl<S: SquareSet> StepMoves<S> {
    #[inline(always)]
    pub fn moves(self) -> impl Iterator<Item = Move> {
        self.arrows.iter().map(move |arrow| Move::new(self.from, self.to, arrow))
    }
}

impl<S: SquareSet> Board<S> {
    /// The step of an amazon to a square that it reaches.
    #[inline(always)]
    pub fn step(&self, from: Square, to: Square) -> StepMoves<S> {
        StepMoves { from, to, arrows: (self.empty | S::of(from)).reach(to) }
    }

    #[inline(always)]
    pub fn steps(&self) -> impl Iterator<Item = StepMoves<S>> {
        self.own.iter().flat_map(move |from| self.empty.reach(from).iter().map(move |to| self.step(from, to)))
    }

    #[inline(always)]
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.steps().flat_map(StepMoves::moves)
    }

    /// Written as plain loops, so that all of it is inlined into a caller that has better instructions.
    #[inline(always)]
    pub fn count_moves(&self) -> u64 {
        let mut count = 0;
        for from in self.own.iter() {
            for to in self.empty.reach(from).iter() {
                count += u64::from(self.step(from, to).arrows.len());
            }
        }
        count
    }

    /// An amazon with any empty neighbour can step there and shoot back.
    #[inline(always)]
    pub fn can_move(&self) -> bool {
        self.own.grow().intersects(self.empty)
    }

    #[inline(always)]
    pub fn is_legal(&self, mv: Move) -> bool {
        self.own.contains(mv.from())
            && self.empty.reaches(mv.from(), mv.to())
            && (self.empty | S::of(mv.from())).reaches(mv.to(), mv.arrow())
    }

    /// The board after a legal move, from the opponent's side.
    #[inline(always)]
    pub fn play(&self, mv: Move) -> Board<S> {
        debug_assert!(self.is_legal(mv), "{mv} is illegal");
        let step = S::of(mv.from()) | S::of(mv.to());
        Board { empty: self.empty ^ step ^ S::of(mv.arrow()), own: self.enemy, enemy: self.own ^ step }
    }

    /// The board after a step whose arrow has not flown, still from the mover's side.
    #[inline(always)]
    pub fn after_step(&self, from: Square, to: Square) -> Board<S> {
        let step = S::of(from) | S::of(to);
        Board { empty: self.empty ^ step, own: self.own ^ step, enemy: self.enemy }
    }

    #[inline(always)]
    pub fn unburnt(&self) -> S {
        self.empty | self.own | self.enemy
    }

    /// The board with all but `squares` burnt.
    #[inline(always)]
    pub fn within(&self, squares: S) -> Board<S> {
        Board { empty: self.empty & squares, own: self.own & squares, enemy: self.enemy & squares }
    }

    /// The same squares with the other side to move.
    #[inline(always)]
    pub fn pass(&self) -> Board<S> {
        Board { empty: self.empty, own: self.enemy, enemy: self.own }
    }

    /// The empty squares that the side to move can walk to while the enemy stands still.
    #[inline(always)]
    pub fn reachable(&self) -> S {
        self.own.flood(self.empty) & self.empty
    }

    /// The empty squares that both sides can walk to.
    #[inline(always)]
    pub fn contested(&self) -> S {
        self.reachable() & self.pass().reachable()
    }

    /// The same board in another kind of set, which must be able to hold it.
    pub fn convert<T: SquareSet>(&self) -> Board<T> {
        let convert = |set: S| T::from_squares(set.iter());
        Board { empty: convert(self.empty), own: convert(self.own), enemy: convert(self.enemy) }
    }

    /// A hash. It is computed afresh, since a few multiplications cost less than carrying one through every move.
    #[inline(always)]
    pub fn key(&self) -> u64 {
        const ODD_CONSTANT: u64 = 0x9e37_79b9_7f4a_7c15;
        let mut key = ODD_CONSTANT;
        for set in [self.empty, self.own, self.enemy] {
            for word in set.words() {
                let product = u128::from(key ^ word) * u128::from(ODD_CONSTANT);
                key = product as u64 ^ (product >> 64) as u64;
            }
        }
        key
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::game::{Narrow, arbitrary};

    proptest! {
        #![proptest_config(arbitrary::seeded(256))]

        #[test]
        fn both_sets_give_the_same_moves(position in arbitrary::position(10)) {
            let (wide, narrow) = (position.board(), position.board().convert::<Narrow>());
            let moves: Vec<Move> = wide.moves().collect();
            prop_assert_eq!(&moves, &narrow.moves().collect::<Vec<_>>());
            prop_assert_eq!(narrow.count_moves(), moves.len() as u64);
            prop_assert_eq!(narrow.can_move(), !moves.is_empty());
            prop_assert_eq!(wide.can_move(), !moves.is_empty());
            prop_assert_eq!(wide.reachable().iter().collect::<Vec<_>>(), narrow.reachable().iter().collect::<Vec<_>>());
            for &mv in moves.iter().step_by(17) {
                prop_assert_eq!(wide.play(mv).convert(), narrow.play(mv));
            }
        }

        #[test]
        fn the_legal_moves_are_the_generated_ones(position in arbitrary::position(5)) {
            let narrow = position.board().convert::<Narrow>();
            let squares: Vec<Square> = position.squares().collect();
            let moves: Vec<Move> = narrow.moves().collect();
            for &from in &squares {
                for &to in &squares {
                    for &arrow in &squares {
                        let mv = Move::new(from, to, arrow);
                        let generated = moves.binary_search(&mv).is_ok();
                        prop_assert_eq!(narrow.is_legal(mv), generated, "{}", mv);
                        prop_assert_eq!(position.play(mv).is_ok(), generated, "{}", mv);
                    }
                }
            }
        }
    }
}
