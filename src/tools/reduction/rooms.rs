//! The three rooms, their sizes, and the moves that fill them.

use std::iter::once;

use super::gadget::Gadget;
use super::geometry::{EAST, NORTH, Point, Rect, WEST, at};
use super::grid::{BLACK, GridMove};
use crate::game::Content;

/// The squares of a victory gadget from its left room to its right, counted from the guard in the middle.
const HALL: [Point; 5] = [at(-2, 0), at(-1, 1), at(0, 0), at(1, 1), at(2, 1)];

/// Two squares at a room's far end, which take the arrows of an amazon on its way in.
const TAIL: usize = 2;

/// Narrower rooms would make the board of a small formula needlessly tall.
const MIN_ROOM_WIDTH: usize = 12;

/// The top of an upright victory gadget.
#[derive(Clone, Copy, Debug)]
pub struct Hall {
    pub guard: Point,
}

impl Hall {
    pub fn of(victory: &Gadget) -> Option<Hall> {
        victory.doors.first().map(|left| Hall { guard: left.inner - HALL[0] })
    }

    /// The square that the signal frees for the guard's first arrow.
    pub fn trigger(self) -> Point {
        self.guard - HALL[1]
    }

    pub fn squares(self) -> [Point; 5] {
        HALL.map(|offset| self.guard + offset)
    }
}

/// A door, and then a path that snakes up and down in columns, each further `away`. Its tail goes on in the door's rank.
#[derive(Clone, Copy, Debug)]
pub struct Room {
    pub door: Point,
    away: Point,
    height: usize,
    snake: usize,
    tail: usize,
}

impl Room {
    /// Each square is next to the one before.
    pub fn path(self) -> impl DoubleEndedIterator<Item = Point> + Clone {
        let square =
            move |column: usize, rank: usize| self.door + self.away * (column as i32 + 1) + NORTH * rank as i32;
        let snake = (0..self.snake).map(move |place| {
            let (column, climb) = (place / self.height, place % self.height);
            square(column, if column % 2 == 0 { climb } else { self.height - 1 - climb })
        });
        once(self.door).chain(snake).chain((0..self.tail).map(move |extra| square(self.snake / self.height + extra, 0)))
    }

    pub fn area(self) -> usize {
        1 + self.snake + self.tail
    }

    pub fn bounds(self) -> Rect {
        Rect::around(self.path())
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Rooms {
    pub hall: Hall,
    pub left: Room,
    pub right: Room,
    /// Its door is where Black's amazon stands.
    pub black: Option<Room>,
}

impl Rooms {
    /// Two rooms of at least `area` squares, no wider than `span` if that is reasonable.
    pub fn for_white(hall: Hall, area: usize, span: Rect) -> Rooms {
        let [left, right] = [WEST, EAST].map(|away| hall.guard + away * 3);
        let beside = (left.x - span.low.x).min(span.high.x - right.x).max(0) as usize;
        // An even width brings the snake back down to the door's rank.
        let width = beside.saturating_sub(TAIL).max(MIN_ROOM_WIDTH) / 2 * 2;
        let height = area.div_ceil(width).max(1);
        let room = |door, away| Room { door, away, height, snake: width * height, tail: TAIL };
        Rooms { hall, left: room(left, WEST), right: room(right, EAST), black: None }
    }

    /// Adds a room above White's, in which Black has exactly `moves`.
    pub fn with_black(self, moves: usize) -> Rooms {
        let below = self.left.bounds().union(self.right.bounds()).union(Rect::around(self.hall.squares()));
        let height = moves.div_ceil(below.width() as usize - 1).max(1);
        let door = at(below.low.x, below.high.y + 2);
        Rooms { black: Some(Room { door, away: EAST, height, snake: moves, tail: 0 }), ..self }
    }

    pub fn all(self) -> impl Iterator<Item = Room> + Clone {
        [self.left, self.right].into_iter().chain(self.black)
    }

    pub fn squares(self) -> impl Iterator<Item = (Point, Content)> + Clone {
        let amazon = self.black.map(|room| room.door);
        self.all()
            .flat_map(Room::path)
            .map(move |point| (point, if Some(point) == amazon { BLACK } else { Content::Empty }))
    }

    /// Once the trigger is free: the guard flies to the left room's far end, fills it on the way out, and then fills
    /// the right one. That makes more moves than the two have squares.
    pub fn fill_both(self) -> Vec<GridMove> {
        let hall @ [threshold, aside, guard, ..] = self.hall.squares();
        let inwards: Vec<Point> = self.left.path().rev().take(TAIL + 1).collect();
        let way_in = [
            GridMove { from: guard, to: aside, arrow: self.hall.trigger() },
            GridMove { from: aside, to: threshold, arrow: inwards[0] },
            GridMove { from: threshold, to: inwards[TAIL], arrow: inwards[1] },
        ];
        way_in.into_iter().chain(walk(self.left.path().rev().skip(TAIL).chain(hall).chain(self.right.path()))).collect()
    }

    /// What the guard can do without the signal.
    pub fn fill_right(self) -> Vec<GridMove> {
        let from_guard = self.hall.squares().into_iter().skip_while(|&square| square != self.hall.guard);
        walk(from_guard.chain(self.right.path())).collect()
    }

    pub fn fill_black(self) -> Vec<GridMove> {
        self.black.into_iter().flat_map(|room| walk(room.path())).collect()
    }
}

fn walk(path: impl Iterator<Item = Point> + Clone) -> impl Iterator<Item = GridMove> {
    path.clone().zip(path.skip(1)).map(|(from, to)| GridMove::shooting_back(from, to))
}
