//! The longest run of moves in a room, by branch and bound.
//!
//! The problem is NP-complete (Buro 2000), so every search has a budget, and returns a real run with a true ceiling.

use super::cache::{Cache, RoomEntry};
use super::choices::Choices;
use super::room::{Bounds, Room};
use crate::game::{Move, Narrow, SquareSet};
use crate::sys::{Key, Simd, Stopped, Tally};

/// One step of a filling costs about as much as this many evaluations.
const NODE_COST: usize = 8;

/// A run of moves, and how long one could be.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Filling {
    /// The last move first, so that a search adds to it on its way back up.
    reversed: Vec<Move>,
    high: u32,
}

impl Filling {
    /// The part of `moves` that can be played in `room`, without search.
    pub fn replay<S: SquareSet>(room: &Room<S>, moves: impl IntoIterator<Item = Move>) -> Filling {
        let mut rest = *room;
        let mut played: Vec<Move> = Vec::new();
        for mv in moves {
            if rest.allows(mv) {
                rest = rest.play(mv);
                played.push(mv);
            }
        }
        played.reverse();
        Filling { reversed: played, high: room.ceiling() }
    }

    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.reversed.iter().rev().copied()
    }

    pub fn bounds(&self) -> Bounds {
        Bounds { low: self.len(), high: self.high }
    }

    /// Keeps the longer run and the lower ceiling of two fillings of one room.
    pub fn merge(&mut self, other: Filling) {
        self.high = self.high.min(other.high);
        if other.len() > self.len() {
            self.reversed = other.reversed;
        }
    }

    fn len(&self) -> u32 {
        self.reversed.len() as u32
    }

    fn at_most(high: u32) -> Filling {
        Filling { reversed: Vec::new(), high }
    }
}

/// One thread's means of filling rooms.
pub struct Filler<'a> {
    pub simd: Simd,
    pub cache: &'a Cache,
    pub tally: Tally<'a>,
    /// How many more times this attempt may try a second move. The first is free, so an attempt always ends in a run.
    branches: u64,
    /// Varies the order of moves from one attempt to the next.
    salt: u64,
}

impl<'a> Filler<'a> {
    pub fn new(simd: Simd, cache: &'a Cache, tally: Tally<'a>) -> Filler<'a> {
        Filler { simd, cache, tally, branches: 0, salt: 0 }
    }

    /// The better of two greedy runs. One of them fills most rooms completely, which settles their count.
    pub fn first_attempt<S: SquareSet>(&mut self, room: &Room<S>) -> Filling {
        let mut plodded = Vec::new();
        room.plod(u32::MAX, |mv| plodded.push(mv));
        plodded.reverse();
        let mut filling = Filling { reversed: plodded, high: room.ceiling() };
        if !filling.bounds().is_exact() {
            (self.branches, self.salt) = (0, 0);
            filling.merge(self.search_parts(room, 0));
        }
        filling
    }

    /// Looks for a run of more than `floor` moves, or shows that there is none, within a budget that doubles with
    /// `effort`. A mistake near the start is cured sooner by starting again than by backtracking, and all that an
    /// attempt refutes stays in the cache, so call this again and again with more effort and another `salt`.
    pub fn attempt<S: SquareSet>(&mut self, room: &Room<S>, floor: u32, effort: u32, salt: u64) -> Filling {
        (self.branches, self.salt) = (16u64 << effort.min(48), salt);
        self.search_parts(room, floor)
    }

    /// A greedy run, improved if need be by one attempt.
    pub fn best_run<S: SquareSet>(&mut self, room: &Room<S>, effort: u32) -> Filling {
        let mut filling = self.first_attempt(room);
        if !filling.bounds().is_exact() {
            filling.merge(self.attempt(room, filling.len(), effort, u64::from(effort)));
        }
        filling
    }

    /// The bounds that `effort` gives, from the cache where it has them.
    pub fn bounds<S: SquareSet>(&mut self, room: &Room<S>, effort: u32) -> Bounds {
        if room.empty.is_empty() {
            return Bounds::default();
        }
        room.parts().map(|part| self.bounds_of_part(&part, effort)).sum()
    }

    /// Counts work in nodes of the tuned path, so that the clock is read as often on large boards.
    #[inline(always)]
    pub fn spend<S: SquareSet>(&mut self, nodes: usize) -> Result<(), Stopped> {
        self.tally.count(nodes * size_of::<S>() / size_of::<Narrow>())
    }

    /// As [`Filler::bounds`], for a room that is in one piece.
    pub fn bounds_of_part<S: SquareSet>(&mut self, room: &Room<S>, effort: u32) -> Bounds {
        if room.empty.len() == 1 {
            return Bounds { low: 1, high: 1 };
        }
        let key = Cache::room_key(room);
        let known = self.cache.room(key);
        if let Some(entry) = known.filter(|entry| entry.bounds.is_exact() || entry.effort > effort) {
            return entry.bounds;
        }
        if self.tally.is_stopped() {
            return Bounds { low: 0, high: room.ceiling() };
        }
        let filling = self.best_run(room, effort);
        self.remember(key, &filling, effort + 1)
    }

    /// The small parts come first, so that the large one knows just what it has to achieve.
    fn search_parts<S: SquareSet>(&mut self, room: &Room<S>, floor: u32) -> Filling {
        let mut parts: Vec<(u32, Room<S>)> = room.parts().map(|part| (part.ceiling(), part)).collect();
        parts.sort_by_key(|&(ceiling, _)| ceiling);
        let mut total = Filling::at_most(parts.iter().map(|&(ceiling, _)| ceiling).sum());
        for (ceiling, part) in parts {
            if total.high <= floor {
                break;
            }
            let others = total.high - ceiling;
            let filling = self.search(&part, ceiling, floor.saturating_sub(others));
            total.high = others + filling.high;
            total.reversed.extend(filling.reversed);
        }
        total
    }

    fn search<S: SquareSet>(&mut self, room: &Room<S>, ceiling: u32, floor: u32) -> Filling {
        if self.spend::<S>(NODE_COST).is_err() {
            self.branches = 0;
        }
        let key = Cache::room_key(room);
        let known = self.cache.room(key);
        let mut best = Filling::at_most(known.map_or(ceiling, |entry| entry.bounds.high.min(ceiling)));
        if best.high <= floor {
            return best;
        }
        let hint = known.filter(|entry| entry.bounds.low > floor).map(|entry| entry.hint).filter(|&mv| room.allows(mv));
        let mut choices = self.simd.run(
            #[inline(always)]
            || Choices::new(room, hint, self.salt),
        );
        let mut best_possible = 0;
        while let Some((mv, may_divide)) = choices.next(room) {
            let (rest, floor) = (room.play(mv), floor.max(best.len()).saturating_sub(1));
            let mut run =
                if may_divide { self.search_parts(&rest, floor) } else { self.search(&rest, ceiling - 1, floor) };
            best_possible = best_possible.max(1 + run.high);
            if run.len() >= best.len() {
                run.reversed.push(mv);
                best.reversed = run.reversed;
            }
            if self.branches == 0 || best.bounds().is_exact() {
                best_possible = best.high;
                break;
            }
            self.branches -= 1;
        }
        best.high = best.high.min(best_possible);
        self.remember(key, &best, 0);
        best
    }

    fn remember(&self, key: Key, filling: &Filling, effort: u32) -> Bounds {
        let hint = filling.moves().next().unwrap_or(Move::NONE);
        let mut entry = RoomEntry { bounds: filling.bounds(), hint, effort };
        if let Some(old) = self.cache.room(key) {
            entry.effort = entry.effort.max(old.effort);
            entry.bounds.high = entry.bounds.high.min(old.bounds.high);
            if old.bounds.low > entry.bounds.low {
                (entry.bounds.low, entry.hint) = (old.bounds.low, old.hint);
            }
        }
        self.cache.store_room(key, entry);
        entry.bounds
    }
}
