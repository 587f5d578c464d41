//! The rules on a board of any size, with make and unmake. It has no side to move.

use std::iter::successors;

use super::geometry::{DIRECTIONS, Point, Rect, at};
use crate::game::{Colour, Content};

pub const WHITE: Content = Content::Amazon(Colour::White);
pub const BLACK: Content = Content::Amazon(Colour::Black);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GridMove {
    pub from: Point,
    pub to: Point,
    pub arrow: Point,
}

impl GridMove {
    /// The amazon shoots at the square that it left, so it makes room for nobody.
    pub fn shooting_back(from: Point, to: Point) -> GridMove {
        GridMove { from, to, arrow: from }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    bounds: Rect,
    squares: Vec<Content>,
}

impl Grid {
    /// The smallest board that holds `squares`, and is burnt elsewhere.
    pub fn new(squares: impl Iterator<Item = (Point, Content)> + Clone) -> Grid {
        let bounds = Rect::around(squares.clone().map(|(point, _)| point));
        let area = bounds.width() as usize * bounds.height() as usize;
        let mut grid = Grid { bounds, squares: vec![Content::Burnt; area] };
        squares.for_each(|(point, content)| grid.set(point, content));
        grid
    }

    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    fn index(&self, point: Point) -> Option<usize> {
        let (Point { x, y }, width) = (point - self.bounds.low, self.bounds.width());
        let is_inside = (0..width).contains(&x) && (0..self.bounds.height()).contains(&y);
        is_inside.then(|| y as usize * width as usize + x as usize)
    }

    /// Beyond the edge, all is burnt.
    pub fn get(&self, point: Point) -> Content {
        self.index(point).map_or(Content::Burnt, |index| self.squares[index])
    }

    pub fn is_empty(&self, point: Point) -> bool {
        self.get(point) == Content::Empty
    }

    pub fn set(&mut self, point: Point, content: Content) {
        let index = self.index(point).expect("only squares of the board are set");
        self.squares[index] = content;
    }

    pub fn unburnt(&self) -> impl Iterator<Item = (Point, Content)> {
        let (low, width) = (self.bounds.low, self.bounds.width() as usize);
        let unburnt = self.squares.iter().enumerate().filter(|&(_, &content)| content != Content::Burnt);
        unburnt.map(move |(index, &content)| (low + at((index % width) as i32, (index / width) as i32), content))
    }

    /// The squares that a queen's move from `start` reaches, with `vacated` taken as empty.
    fn reach(&self, start: Point, vacated: Point) -> impl Iterator<Item = Point> {
        DIRECTIONS.into_iter().flat_map(move |direction| {
            let ray = successors(Some(start + direction), move |&point| Some(point + direction));
            ray.take_while(move |&point| point == vacated || self.is_empty(point))
        })
    }

    /// The moves of the amazon on `from`, of either colour; none if there is no amazon.
    pub fn moves_from(&self, from: Point) -> impl Iterator<Item = GridMove> {
        let steps = matches!(self.get(from), Content::Amazon(_)).then(|| self.reach(from, from)).into_iter().flatten();
        steps.flat_map(move |to| self.reach(to, from).map(move |arrow| GridMove { from, to, arrow }))
    }

    pub fn can_move(&self, colour: Colour) -> bool {
        let mut amazons = self.unburnt().filter(|&(_, content)| content == Content::Amazon(colour));
        amazons.any(|(from, _)| self.moves_from(from).next().is_some())
    }

    pub fn is_legal(&self, colour: Colour, GridMove { from, to, arrow }: GridMove) -> bool {
        let is_clear = |start: Point, end: Point| {
            let (step, length) = (at((end.x - start.x).signum(), (end.y - start.y).signum()), start.distance(end));
            let mut passed = (1..=length).map(|count| start + step * count);
            length > 0 && start + step * length == end && passed.all(|point| point == from || self.is_empty(point))
        };
        self.get(from) == Content::Amazon(colour) && is_clear(from, to) && is_clear(to, arrow)
    }

    /// The move must be legal.
    pub fn make(&mut self, mv: GridMove) {
        self.set(mv.to, self.get(mv.from));
        self.set(mv.from, Content::Empty);
        self.set(mv.arrow, Content::Burnt);
    }

    pub fn unmake(&mut self, mv: GridMove) {
        self.set(mv.arrow, Content::Empty);
        self.set(mv.from, self.get(mv.to));
        self.set(mv.to, Content::Empty);
    }

    /// Makes the moves up to the first illegal one, and says whether that was all of them.
    #[must_use]
    pub fn play(&mut self, colour: Colour, moves: &[GridMove]) -> bool {
        moves.iter().all(|&mv| self.is_legal(colour, mv).then(|| self.make(mv)).is_some())
    }

    /// With White to move.
    pub fn fen(&self) -> String {
        let mut fen = String::new();
        for rank in self.squares.chunks(self.bounds.width() as usize).rev() {
            for run in rank.chunk_by(|left, right| left == right) {
                match run[0] {
                    Content::Empty => fen += &run.len().to_string(),
                    Content::Burnt => fen += &"*".repeat(run.len()),
                    WHITE => fen += &"Q".repeat(run.len()),
                    BLACK => fen += &"q".repeat(run.len()),
                }
            }
            fen.push('/');
        }
        fen.pop();
        fen + " w"
    }

    /// After z, the files are aa, ab and so on.
    pub fn square_name(&self, point: Point) -> String {
        let Point { x: file, y: rank } = point - self.bounds.low;
        let digits = successors(Some(file), |&file| (file >= 26).then(|| file / 26 - 1));
        let letters: Vec<char> = digits.map(|digit| char::from(b'a' + (digit % 26) as u8)).collect();
        format!("{}{}", letters.iter().rev().collect::<String>(), rank + 1)
    }

    pub fn move_name(&self, mv: GridMove) -> String {
        format!("{}-{}/{}", self.square_name(mv.from), self.square_name(mv.to), self.square_name(mv.arrow))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;
    use proptest::sample::Index;

    use super::*;
    use crate::game::{self, Position, Square, arbitrary};

    /// Away from the origin, as gadgets are.
    fn point(square: Square) -> Point {
        at(square.file() as i32 - 3, square.rank() as i32 + 5)
    }

    fn grid_of(position: &Position) -> Grid {
        let squares: Vec<_> = position.squares().map(|at| (point(at), position.content(at).unwrap())).collect();
        Grid::new(squares.into_iter())
    }

    fn on_grid(mv: game::Move) -> GridMove {
        let [from, to, arrow] = mv.squares().map(point);
        GridMove { from, to, arrow }
    }

    proptest! {
        #![proptest_config(arbitrary::seeded(200))]

        #[test]
        fn moves_and_notation_are_those_of_game(position in arbitrary::position(9), choice: Index) {
            let (mut grid, legal) = (grid_of(&position), position.legal_moves());
            prop_assert_eq!(grid.can_move(position.turn()), position.can_move());
            prop_assert_eq!(grid.fen(), position.with_turn(Colour::White).to_string());
            let amazons = grid.unburnt().filter(|&(_, content)| content == Content::Amazon(position.turn()));
            let mut names: Vec<_> = amazons.flat_map(|(from, _)| grid.moves_from(from)).map(|mv| grid.move_name(mv)).collect();
            names.sort();
            prop_assert_eq!(names, Vec::from_iter(legal.iter().map(ToString::to_string).collect::<BTreeSet<_>>()));

            if !legal.is_empty() {
                let mv = *choice.get(&legal);
                grid.make(on_grid(mv));
                prop_assert_eq!(&grid, &grid_of(&position.play(mv).unwrap()));
                grid.unmake(on_grid(mv));
                prop_assert_eq!(grid, grid_of(&position));
            }
        }

        #[test]
        fn any_three_squares_are_legal_when_game_says_so(position in arbitrary::position(5)) {
            let (grid, squares) = (grid_of(&position), Vec::from_iter(position.squares().map(point)));
            let legal: Vec<GridMove> = position.legal_moves().into_iter().map(on_grid).collect();
            let pairs = squares.iter().flat_map(|&from| squares.iter().map(move |&to| (from, to)));
            let triples = pairs.flat_map(|(from, to)| squares.iter().map(move |&arrow| GridMove { from, to, arrow }));
            prop_assert_eq!(triples.filter(|&mv| grid.is_legal(position.turn(), mv)).count(), legal.len());
            prop_assert!(legal.iter().all(|&mv| grid.is_legal(position.turn(), mv)));
        }
    }

    #[test]
    fn files_go_on_after_z() {
        let grid = Grid::new([(at(0, 0), WHITE)].into_iter());
        let names = [25, 26, 51, 52, 701, 702].map(|file| grid.square_name(at(file, 99)));
        assert_eq!(names, ["z100", "aa100", "az100", "ba100", "zz100", "aaa100"]);
    }
}
