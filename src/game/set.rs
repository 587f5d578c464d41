//! The set of squares over which the rules and the search are written once.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{BitAnd, BitOr, BitXor, Sub};

use super::{Direction, Square};

/// A bitboard for boards of up to `SIDE` by `SIDE`. `a - b` is the difference of two sets.
///
/// Each rank ends in a guard bit that is never a member, so that a shift cannot wrap around the board's edge.
pub trait SquareSet:
    Copy
    + Debug
    + Eq
    + Hash
    + Send
    + Sync
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Sub<Output = Self>
    + 'static
{
    const SIDE: usize;
    /// The bits of one rank, with its guard.
    const STRIDE: usize = Self::SIDE + 1;
    const EMPTY: Self;

    /// The set of one square.
    fn of(square: Square) -> Self;

    fn len(self) -> u32;

    /// Removes and returns the lowest member.
    fn pop(&mut self) -> Option<Square>;

    /// The members on one rank, with the a-file as the lowest bit.
    fn rank(self, rank: usize) -> u32;

    /// Shifts towards the higher bits, by less than a word.
    fn up(self, bits: usize) -> Self;

    fn down(self, bits: usize) -> Self;

    /// The raw bits, for hashing.
    fn words(self) -> impl Iterator<Item = u64>;

    /// Every member moved one rank up. Like the next four, this spills over the edge: intersect it with a real set.
    #[inline(always)]
    fn north(self) -> Self {
        self.up(Self::STRIDE)
    }

    #[inline(always)]
    fn south(self) -> Self {
        self.down(Self::STRIDE)
    }

    #[inline(always)]
    fn east(self) -> Self {
        self.up(1)
    }

    #[inline(always)]
    fn west(self) -> Self {
        self.down(1)
    }

    /// The set and all that is a king's step from it.
    #[inline(always)]
    fn grow(self) -> Self {
        let sideways = self | self.east() | self.west();
        sideways | sideways.north() | sideways.south()
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    #[inline(always)]
    fn intersects(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline(always)]
    fn contains(self, square: Square) -> bool {
        self.intersects(Self::of(square))
    }

    #[inline(always)]
    fn iter(self) -> Squares<Self> {
        Squares(self)
    }

    /// The lowest member alone, if there is one.
    #[inline(always)]
    fn lowest(mut self) -> Self {
        self.pop().map_or(Self::EMPTY, Self::of)
    }

    /// The squares after `from`, up to and with `to`. It is empty unless they are in line.
    fn path(from: Square, to: Square) -> Self {
        let Some(direction) = Direction::between(from, to) else { return Self::EMPTY };
        let next = |square: &Square| square.next(direction).filter(|_| *square != to);
        Self::from_squares(std::iter::successors(from.next(direction), next))
    }

    fn from_squares(squares: impl IntoIterator<Item = Square>) -> Self {
        squares.into_iter().fold(Self::EMPTY, |set, square| set | Self::of(square))
    }

    /// The members that a queen on `from` meets in one direction, nearest first, up to the first gap.
    #[inline(always)]
    fn ray(self, from: Square, direction: Direction) -> impl Iterator<Item = Square> {
        std::iter::successors(from.next(direction), move |square| square.next(direction))
            .take_while(move |&square| self.contains(square))
    }

    /// The length of [`SquareSet::ray`]. The set must have no member beyond a gap in that direction, as a reach has none.
    #[inline(always)]
    fn count_towards(self, from: Square, direction: Direction) -> u32 {
        self.ray(from, direction).count() as u32
    }

    /// All that a queen on `from` reaches across members.
    fn reach(self, from: Square) -> Self {
        Self::from_squares(Direction::ALL.into_iter().flat_map(|direction| self.ray(from, direction)))
    }

    /// All that queens on `squares` reach across members.
    #[inline(always)]
    fn reach_of_all(self, squares: Self) -> Self {
        let mut reached = Self::EMPTY;
        for square in squares.iter() {
            reached = reached | self.reach(square);
        }
        reached
    }

    /// Whether `to` is in [`SquareSet::reach`] of `from`.
    fn reaches(self, from: Square, to: Square) -> bool {
        Direction::between(from, to).is_some_and(|direction| self.ray(from, direction).any(|square| square == to))
    }

    /// The set and all that a king can walk to from it across `open`.
    #[inline(always)]
    fn flood(self, open: Self) -> Self {
        let mut reached = self;
        loop {
            let next = reached | (reached.grow() & open);
            if next == reached {
                return reached;
            }
            reached = next;
        }
    }
}

/// The members of a set, lowest first.
#[derive(Clone)]
pub struct Squares<S>(S);

impl<S: SquareSet> Iterator for Squares<S> {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        self.0.pop()
    }
}

/// Implements the set operators from a `combine` method that applies a function to matching words.
macro_rules! set_operators {
    ($set:ty) => {
        set_operators!($set, BitAnd, bitand, |a, b| a & b);
        set_operators!($set, BitOr, bitor, |a, b| a | b);
        set_operators!($set, BitXor, bitxor, |a, b| a ^ b);
        set_operators!($set, Sub, sub, |a, b| a & !b);
    };
    ($set:ty, $operator:ident, $method:ident, $combine:expr) => {
        impl std::ops::$operator for $set {
            type Output = $set;

            #[inline(always)]
            fn $method(self, other: $set) -> $set {
                self.combine(other, $combine)
            }
        }
    };
}
pub(super) use set_operators;
