//! The surroundings of every square of a board, which all of its moves share.

use crate::game::{Board, Direction, MAX_SIDE, Square, SquareSet};

/// A king's distances are told apart up to this.
const FAR: usize = 3;

/// The nearest enemy amazon in line with a square, and of those the one with the fewest moves. All zero if there is none.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
pub struct Rival {
    pub distance: u8,
    pub mobility: u8,
    /// The squares that an arrow here would take from it.
    pub cut_off: u8,
    /// The empty squares within two king's steps of it.
    pub room: u8,
    /// One more than its empty neighbours if it is next to the square, and otherwise 0.
    pub liberties: u8,
}

#[derive(Clone, Copy)]
pub struct Surroundings {
    /// A bit for each direction in which the next square is empty.
    pub shape: u8,
    /// The empty neighbours that are next to no enemy.
    pub exits: u8,
    /// The empty squares that a king must cross to get here.
    pub enemy_distance: u8,
    pub own_distance: u8,
    pub rival: Rival,
}

/// Each list has an item for each bit of a square set, so that the compiler can work on many squares at once.
#[derive(Default)]
pub struct Survey {
    shapes: Vec<u8>,
    exits: Vec<u8>,
    distances: [Vec<u8>; 2],
    rivals: Vec<Rival>,
    /// The members of a set, between borders that are a rank and a square wide.
    bordered: Vec<u8>,
}

impl Survey {
    #[inline(always)]
    pub fn take<S: SquareSet>(&mut self, board: &Board<S>) {
        add_neighbours(board.empty, &mut self.bordered, &mut self.shapes, |direction| 1 << direction);
        add_neighbours(board.empty - board.enemy.grow(), &mut self.bordered, &mut self.exits, |_| 1);
        for (distances, mut near) in self.distances.iter_mut().zip([board.enemy, board.own]) {
            reset::<S, _>(distances);
            for _ in 0..FAR {
                add_members(board.unburnt() - near.grow(), distances);
                near = near | near.grow() & board.empty;
            }
        }
        reset::<S, _>(&mut self.rivals);
        for amazon in board.enemy.iter() {
            self.add_rival(board, amazon);
        }
    }

    #[inline(always)]
    pub(super) fn at<S: SquareSet>(&self, square: Square) -> Surroundings {
        let bit = bit::<S>(square);
        let Survey { shapes, exits, distances: [enemy, own], rivals, .. } = self;
        // One test of the lengths, which a caller's loop does only once, spares a test of each index.
        let bits = 8 * size_of::<S>();
        assert!(
            (shapes.len() == bits)
                & (exits.len() == bits)
                & (enemy.len() == bits)
                & (own.len() == bits)
                & (rivals.len() == bits)
        );
        Surroundings {
            shape: shapes[bit],
            exits: exits[bit],
            enemy_distance: enemy[bit],
            own_distance: own[bit],
            rival: rivals[bit],
        }
    }

    #[inline(always)]
    fn add_rival<S: SquareSet>(&mut self, board: &Board<S>, amazon: Square) {
        let (around, reach) = (S::of(amazon).grow(), board.empty.reach(amazon));
        let (liberties, room) =
            ((around & board.empty).len() as u8, ((around & board.empty).grow() & board.empty).len() as u8);
        let (mobility, lines) = (reach.len() as u8, Lines::new(amazon, reach | around & board.own));
        // One of our own amazons may step away and shoot back.
        for square in (reach | around & board.own).iter() {
            let (_, distance, beyond) = lines.to(square);
            let liberties = if distance == 1 { liberties + 1 } else { 0 };
            let new = Rival { distance, mobility, cut_off: beyond + 1, room, liberties };
            let rank = |rival: &Rival| u16::from_be_bytes([rival.distance.wrapping_sub(1), rival.mobility]);
            let old = &mut self.rivals[bit::<S>(square)];
            *old = std::hint::select_unpredictable(rank(&new) < rank(old), new, *old);
        }
    }
}

#[inline(always)]
fn bit<S: SquareSet>(square: Square) -> usize {
    square.rank() * S::STRIDE + square.file()
}

#[inline(always)]
fn reset<S: SquareSet, T: Clone + Default>(list: &mut Vec<T>) {
    list.clear();
    list.resize(8 * size_of::<S>(), T::default());
}

/// Adds 1 to the item of each member.
#[inline(always)]
fn add_members<S: SquareSet>(set: S, list: &mut [u8]) {
    for (word, items) in set.words().zip(list.as_chunks_mut::<64>().0) {
        for (byte, items) in word.to_le_bytes().into_iter().zip(items.as_chunks_mut::<8>().0) {
            *items = (u64::from_le_bytes(*items) + BIT_BYTES[usize::from(byte)]).to_le_bytes();
        }
    }
}

/// A byte for each bit of the index.
static BIT_BYTES: [u64; 256] = {
    let (mut table, mut index) = ([0; 256], 1);
    while index < 256 {
        table[index] = table[index / 2] << 8 | index as u64 & 1;
        index += 1;
    }
    table
};

/// Gives each square the sum of the `weight` of each direction in which its neighbour is a member.
#[inline(always)]
fn add_neighbours<S: SquareSet>(set: S, bordered: &mut Vec<u8>, sums: &mut Vec<u8>, weight: impl Fn(usize) -> u8) {
    let (stride, bits) = (S::STRIDE, 8 * size_of::<S>());
    bordered.clear();
    bordered.resize(bits + 2 * (stride + 1), 0);
    add_members(set, &mut bordered[stride + 1..]);
    reset::<S, _>(sums);
    let offsets = [0, 1, 2, stride, stride + 2, 2 * stride, 2 * stride + 1, 2 * stride + 2];
    for direction in 0..offsets.len() {
        for (sum, member) in sums[..bits].iter_mut().zip(&bordered[offsets[direction]..][..bits]) {
            *sum += member.wrapping_neg() & weight(direction);
        }
    }
}

/// A queen's lines.
pub struct Lines {
    from: Square,
    lengths: [u8; 8],
}

impl Lines {
    #[inline(always)]
    pub fn new<S: SquareSet>(from: Square, reach: S) -> Lines {
        let mut lengths = [0; 8];
        for direction in Direction::ALL {
            lengths[direction.index()] = reach.count_towards(from, direction) as u8;
        }
        Lines { from, lengths }
    }

    /// For a square that the queen reaches: its direction's index, its distance, and how many more lie beyond it.
    #[inline(always)]
    pub fn to(&self, square: Square) -> (u8, u8, u8) {
        let [direction, distance] = OFFSETS[(square.code() + Square::CODES - self.from.code()) % OFFSETS.len()];
        (direction, distance, self.lengths[usize::from(direction) % 8] - distance)
    }
}

/// The direction and the distance for each difference between the codes of two squares in line.
static OFFSETS: [[u8; 2]; 2 * Square::CODES] = {
    let (mut table, mut entry) = ([[0; 2]; 2 * Square::CODES], 8);
    while entry < 8 * MAX_SIDE {
        let (direction, distance, from) = (entry % 8, entry / 8, Square::at(1, 1));
        let step = from.next(Direction::ALL[direction]).unwrap().code() as isize - from.code() as isize;
        table[Square::CODES.wrapping_add_signed(step * distance as isize)] = [direction as u8, distance as u8];
        entry += 1;
    }
    table
};
