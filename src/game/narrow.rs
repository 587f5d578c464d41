//! The tuned square set: boards to 10x10 in one `u128`.

use super::set::set_operators;
use super::{Direction, Square, SquareSet};

const SIDE: usize = 10;
const STRIDE: usize = SIDE + 1;
/// Tables have a row for every bit, so that indexing them needs no bounds check.
const BITS: usize = u128::BITS as usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Narrow(u128);

impl Narrow {
    #[inline(always)]
    fn combine(self, other: Narrow, combine: impl Fn(u128, u128) -> u128) -> Narrow {
        Narrow(combine(self.0, other.0))
    }
}

set_operators!(Narrow);

#[inline(always)]
const fn bit_index(square: Square) -> usize {
    (square.rank() * STRIDE + square.file()) % BITS
}

/// The square of each bit.
static SQUARES: [Square; BITS] = {
    let mut squares = [Square::at(0, 0); BITS];
    let mut bit = 0;
    while bit < BITS {
        squares[bit] = Square::at(bit % STRIDE, bit / STRIDE);
        bit += 1;
    }
    squares
};

/// Each bit alone. A load is cheaper than a 128-bit shift.
static SINGLES: [u128; BITS] = {
    let mut singles = [0; BITS];
    let mut bit = 0;
    while bit < BITS {
        singles[bit] = 1 << bit;
        bit += 1;
    }
    singles
};

/// For each bit and direction, the squares from there to the edge.
static RAYS: [[u128; 8]; BITS] = {
    let mut rays = [[0; 8]; BITS];
    let mut entry = 0;
    while entry < SIDE * SIDE * 8 {
        let (from, direction) = (Square::at(entry / 8 % SIDE, entry / 8 / SIDE), Direction::ALL[entry % 8]);
        let mut square = from;
        while let Some(next) = square.next(direction)
            && next.file() < SIDE
            && next.rank() < SIDE
        {
            rays[bit_index(from)][direction.index()] |= 1 << bit_index(next);
            square = next;
        }
        entry += 1;
    }
    rays
};

/// The squares of a line up to and with the first obstacle each way. Subtracting the nearest obstacle below from the
/// obstacles above borrows through exactly those.
#[inline(always)]
fn between_obstacles(obstacles: u128, below: u128, above: u128) -> u128 {
    let nearest_below = SINGLES[((below & obstacles) | 1).ilog2() as usize];
    let obstacles_above = above & obstacles;
    (obstacles_above ^ obstacles_above.wrapping_sub(nearest_below)) & (below | above)
}

impl SquareSet for Narrow {
    const SIDE: usize = SIDE;
    const EMPTY: Narrow = Narrow(0);

    #[inline(always)]
    fn of(square: Square) -> Narrow {
        Narrow(SINGLES[bit_index(square)])
    }

    #[inline(always)]
    fn len(self) -> u32 {
        self.0.count_ones()
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Square> {
        if self.0 == 0 {
            return None;
        }
        let square = SQUARES[self.0.trailing_zeros() as usize % BITS];
        self.0 &= self.0 - 1;
        Some(square)
    }

    #[inline(always)]
    fn rank(self, rank: usize) -> u32 {
        (self.0 >> (rank * STRIDE)) as u32 % (1 << SIDE)
    }

    #[inline(always)]
    fn up(self, bits: usize) -> Narrow {
        Narrow(self.0 << bits)
    }

    #[inline(always)]
    fn down(self, bits: usize) -> Narrow {
        Narrow(self.0 >> bits)
    }

    #[inline(always)]
    fn words(self) -> impl Iterator<Item = u64> {
        [self.0 as u64, (self.0 >> 64) as u64].into_iter()
    }

    #[inline(always)]
    fn reach(self, from: Square) -> Narrow {
        let (rays, obstacles) = (&RAYS[bit_index(from)], !self.0);
        let mut reached = 0;
        // One side of every line lies within a single word. Telling the compiler which halves the work on that side.
        if bit_index(from) < 64 {
            for line in 0..4 {
                reached |= between_obstacles(obstacles, u128::from(rays[line] as u64), rays[7 - line]);
            }
        } else {
            for line in 0..4 {
                reached |= between_obstacles(obstacles, rays[line], rays[7 - line] >> 64 << 64);
            }
        }
        Narrow(reached & self.0)
    }

    #[inline(always)]
    fn count_towards(self, from: Square, direction: Direction) -> u32 {
        (self.0 & RAYS[bit_index(from)][direction.index()]).count_ones()
    }

    #[inline(always)]
    fn path(from: Square, to: Square) -> Narrow {
        let between =
            |direction: Direction| RAYS[bit_index(from)][direction.index()] ^ RAYS[bit_index(to)][direction.index()];
        Narrow(Direction::between(from, to).map_or(0, between))
    }

    #[inline(always)]
    fn reaches(self, from: Square, to: Square) -> bool {
        let path = Narrow::path(from, to);
        !path.is_empty() && (path - self).is_empty()
    }
}
