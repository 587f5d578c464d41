//! Tests that search whole positions for a way into both rooms, with no use of the lemmas or the witness.

use std::collections::HashMap;

use super::explore::code;
use super::geometry::Point;
use super::grid::{BLACK, Grid, GridMove, WHITE};
use super::{Formula, Problem, compile};
use crate::game::Content;

/// A position in which each of White's rooms is cut down to two squares. Black's room is gone, and Black may pass instead.
struct ConverseSearch {
    grid: Grid,
    points: Vec<Point>,
    /// By place in `points`, as are the rooms.
    neighbours: Vec<Vec<usize>>,
    rooms: [[usize; 2]; 2],
    known: HashMap<Vec<u8>, bool>,
}

impl ConverseSearch {
    fn new(clauses: &[&[i32]], problem: Problem) -> ConverseSearch {
        let reduction =
            compile(Formula::new(&Vec::from_iter(clauses.iter().map(|clause| clause.to_vec()))), problem).unwrap();
        let (mut grid, rooms) = (reduction.grid, reduction.rooms);
        let tokens = [rooms.left, rooms.right].map(|room| Vec::from_iter(room.path().take(2)));
        rooms
            .squares()
            .filter(|(point, _)| !tokens.concat().contains(point))
            .for_each(|(point, _)| grid.set(point, Content::Burnt));

        let points: Vec<Point> = grid.unburnt().map(|(point, _)| point).collect();
        let place = |point: Point| points.iter().position(|&other| other == point);
        let neighbours =
            points.iter().map(|point| point.neighbours().into_iter().filter_map(place).collect()).collect();
        let rooms = tokens.map(|room| [0, 1].map(|square| place(room[square]).unwrap()));
        ConverseSearch { grid, points, neighbours, rooms, known: HashMap::new() }
    }

    fn moves(&self, amazon: Content, is_wanted: impl Fn(usize) -> bool) -> Vec<GridMove> {
        let amazons =
            self.points.iter().enumerate().filter(|&(place, &from)| is_wanted(place) && self.grid.get(from) == amazon);
        amazons.flat_map(|(_, &from)| self.grid.moves_from(from)).collect()
    }

    fn after(&mut self, mv: GridMove, search: impl FnOnce(&mut ConverseSearch) -> bool) -> bool {
        self.grid.make(mv);
        let result = search(self);
        self.grid.unmake(mv);
        result
    }

    /// Whether White, moving alone, can put an amazon or an arrow in each room that is still `unreached`.
    ///
    /// Every move is tried. What keeps this small is that most burn through a wire, and all that is then cut off from
    /// the rooms can be forgotten.
    fn reaches(&mut self, unreached: [bool; 2]) -> bool {
        let is_untouched = |room: usize| self.rooms[room].iter().all(|&place| self.grid.is_empty(self.points[place]));
        let unreached = [0, 1].map(|room| unreached[room] && is_untouched(room));
        if unreached == [false; 2] {
            return true;
        }

        let mut key = vec![0; self.points.len()];
        for room in (0..2).filter(|&room| unreached[room]) {
            if key[self.rooms[room][0]] == 0 && !self.flood(self.rooms[room][0], &mut key) {
                return false;
            }
        }
        key.extend(unreached.map(u8::from));
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        let moves = self.moves(WHITE, |place| key[place] != 0);
        let reaches = moves.into_iter().any(|mv| self.after(mv, |search| search.reaches(unreached)));
        self.known.insert(key, reaches);
        reaches
    }

    /// Copies the region around `start` into `key`, and says whether a White amazon is in it.
    fn flood(&self, start: usize, key: &mut [u8]) -> bool {
        let (mut edge, mut has_amazon) = (vec![start], false);
        while let Some(place) = edge.pop() {
            let content = self.grid.get(self.points[place]);
            (key[place], has_amazon) = (code(content), has_amazon || content == WHITE);
            if content != Content::Burnt {
                edge.extend(self.neighbours[place].iter().filter(|&&next| key[next] == 0));
            }
        }
        has_amazon
    }

    /// Whether White has a first move that keeps both rooms in reach after any reply. If not, Black wins by passing.
    fn survives_a_reply(&mut self) -> bool {
        let survives = |search: &mut ConverseSearch| {
            search
                .moves(BLACK, |_| true)
                .into_iter()
                .all(|reply| search.after(reply, |search| search.reaches([true; 2])))
        };
        self.moves(WHITE, |_| true).into_iter().any(|mv| self.after(mv, survives))
    }
}

#[test]
fn white_cannot_reach_both_rooms_of_a_contradiction() {
    let mut search = ConverseSearch::new(&[&[1], &[-1]], Problem::Sat);
    assert!(!search.reaches([true; 2]));
    println!("{} positions", search.known.len());
    assert!(search.reaches([true, false]) && search.reaches([false, true]));
}

#[test]
fn white_cannot_reach_both_rooms_of_a_lost_game() {
    let mut search = ConverseSearch::new(&[&[1], &[2]], Problem::Game);
    assert!(!search.survives_a_reply());
    println!("{} positions", search.known.len());
    assert!(search.reaches([true; 2]), "it is Black's reply that stops White");
}

#[test]
fn the_same_search_finds_the_way_when_there_is_one() {
    assert!(ConverseSearch::new(&[&[-1]], Problem::Sat).reaches([true; 2]));
    assert!(ConverseSearch::new(&[&[1, 2]], Problem::Game).survives_a_reply());
}
