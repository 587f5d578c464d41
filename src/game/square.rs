//! Squares, and the eight directions between them.

/// The most files, and the most ranks, that a board has.
pub const MAX_SIDE: usize = 25;

const FILE_BITS: u32 = 5;

/// A square of a board of any size; a1 is at White's left hand.
///
/// ```
/// let square: otrera::game::Square = "d7".parse()?;
/// assert_eq!((square.file(), square.rank()), (3, 6));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, derive_more::Display, derive_more::Debug)]
#[display("{}{}", Square::file_letter(self.file()), self.rank() + 1)]
#[debug("{self}")]
pub struct Square(u16);

impl Square {
    /// The width of [`Square::code`].
    pub(crate) const BITS: u32 = 2 * FILE_BITS;
    /// The length of a table that is indexed by [`Square::code`].
    pub(crate) const CODES: usize = 1 << Square::BITS;

    /// The square on `file` and `rank`, counted from 0, or `None` beyond the largest board.
    pub const fn new(file: usize, rank: usize) -> Option<Square> {
        if file < MAX_SIDE && rank < MAX_SIDE { Some(Square::at(file, rank)) } else { None }
    }

    /// For coordinates that are known to be on a board.
    pub(crate) const fn at(file: usize, rank: usize) -> Square {
        Square((rank << FILE_BITS | file) as u16)
    }

    /// The file, with a as 0.
    #[inline(always)]
    pub const fn file(self) -> usize {
        self.0 as usize % (1 << FILE_BITS)
    }

    /// The rank, with White's back rank as 0.
    #[inline(always)]
    pub const fn rank(self) -> usize {
        (self.0 >> FILE_BITS) as usize
    }

    pub(crate) const fn code(self) -> usize {
        self.0 as usize % Square::CODES
    }

    /// The inverse of [`Square::code`]; higher bits are dropped.
    pub(crate) const fn from_code(code: usize) -> Square {
        Square((code % Square::CODES) as u16)
    }

    /// The next square in `direction`, or `None` beyond the largest board.
    #[inline(always)]
    pub(crate) const fn next(self, direction: Direction) -> Option<Square> {
        let (east, north) = Direction::OFFSETS[direction.index()];
        Square::new(self.file().wrapping_add_signed(east), self.rank().wrapping_add_signed(north))
    }

    pub(crate) fn file_letter(file: usize) -> char {
        char::from(b'a' + file as u8)
    }
}

/// One of the eight ways in which a queen moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Direction(u8);

impl Direction {
    /// In the order of the squares that they lead to, so that `i` and `7 - i` are opposite.
    const OFFSETS: [(isize, isize); 8] = [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];
    pub const ALL: [Direction; 8] = {
        let d = Direction;
        [d(0), d(1), d(2), d(3), d(4), d(5), d(6), d(7)]
    };

    pub const fn index(self) -> usize {
        self.0 as usize % 8
    }

    /// The way from one square to another, if they differ and share a rank, file or diagonal.
    #[inline(always)]
    pub fn between(from: Square, to: Square) -> Option<Direction> {
        let east = to.file() as isize - from.file() as isize;
        let north = to.rank() as isize - from.rank() as isize;
        let in_line = (east == 0) | (north == 0) | (east.abs() == north.abs());
        let neighbour = 4 + 3 * north.signum() + east.signum();
        (in_line & (from != to)).then_some(Direction(neighbour as u8 - u8::from(neighbour > 4)))
    }
}
