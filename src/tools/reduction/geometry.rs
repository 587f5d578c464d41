//! Points, rectangles and symmetries, on a plane with no edge.

use derive_more::{Add, Mul, Neg, Sub};

/// A square, or the step between two. North is up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Add, Sub, Neg, Mul)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

pub const fn at(x: i32, y: i32) -> Point {
    Point { x, y }
}

pub const EAST: Point = at(1, 0);
pub const NORTH: Point = at(0, 1);
pub const WEST: Point = at(-1, 0);
pub const SOUTH: Point = at(0, -1);
pub const DIRECTIONS: [Point; 8] = [EAST, NORTH, WEST, SOUTH, at(1, 1), at(-1, 1), at(-1, -1), at(1, -1)];

impl Point {
    pub fn neighbours(self) -> [Point; 8] {
        DIRECTIONS.map(|direction| self + direction)
    }

    /// In king's moves.
    pub fn distance(self, other: Point) -> i32 {
        (self.x - other.x).abs().max((self.y - other.y).abs())
    }

    pub fn transposed(self) -> Point {
        at(self.y, self.x)
    }
}

/// A rectangle that includes both corners.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    pub low: Point,
    pub high: Point,
}

impl Rect {
    pub fn around(points: impl IntoIterator<Item = Point>) -> Rect {
        points.into_iter().map(|point| Rect { low: point, high: point }).reduce(Rect::union).unwrap_or_default()
    }

    pub fn union(self, other: Rect) -> Rect {
        Rect {
            low: at(self.low.x.min(other.low.x), self.low.y.min(other.low.y)),
            high: at(self.high.x.max(other.high.x), self.high.y.max(other.high.y)),
        }
    }

    pub fn grown(self, margin: i32) -> Rect {
        Rect { low: self.low - at(margin, margin), high: self.high + at(margin, margin) }
    }

    pub fn overlaps(self, other: Rect) -> bool {
        let reaches = |high: Point, low: Point| high.x >= low.x && high.y >= low.y;
        reaches(self.high, other.low) && reaches(other.high, self.low)
    }

    pub fn width(self) -> i32 {
        self.high.x - self.low.x + 1
    }

    pub fn height(self) -> i32 {
        self.high.y - self.low.y + 1
    }
}

/// One of the square's eight symmetries, all of which keep the rules. The default changes nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Orientation {
    transposes: bool,
    flips_x: bool,
    flips_y: bool,
}

impl Orientation {
    /// The default first.
    pub fn all() -> impl Iterator<Item = Orientation> {
        (0..8).map(|bits| Orientation { flips_x: bits & 1 != 0, flips_y: bits & 2 != 0, transposes: bits & 4 != 0 })
    }

    /// Turns east into `heading`, and north into north or east.
    pub fn along(heading: Point) -> Orientation {
        Orientation { transposes: heading.x == 0, flips_x: heading == WEST, flips_y: heading == SOUTH }
    }

    pub fn apply(self, point: Point) -> Point {
        let Point { x, y } = if self.transposes { point.transposed() } else { point };
        at(if self.flips_x { -x } else { x }, if self.flips_y { -y } else { y })
    }
}
