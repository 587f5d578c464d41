//! The longest run of moves in a territory, by branch and bound.
//!
//! The problem is NP-complete (Buro 2000), so each search has a budget, and returns a run and an upper bound.

use super::fill_order::FillOrder;
use super::table::{SolverTable, TerritoryEntry};
use super::territory::{Bounds, Territory};
use crate::game::{Move, Narrow, SquareSet};
use crate::sys::{Key, LocalCounter, OrStopped, Simd, with_simd};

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
    /// The part of `moves` that can be played in `territory`, without search.
    pub fn replay<S: SquareSet>(territory: &Territory<S>, moves: impl IntoIterator<Item = Move>) -> Filling {
        let mut rest = *territory;
        let mut played: Vec<Move> = Vec::new();
        for mv in moves {
            if rest.allows(mv) {
                rest = rest.play(mv);
                played.push(mv);
            }
        }
        played.reverse();
        Filling { reversed: played, high: territory.upper_bound() }
    }

    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.reversed.iter().rev().copied()
    }

    pub fn bounds(&self) -> Bounds {
        Bounds { low: self.len(), high: self.high }
    }

    /// Keeps the longer run and the lower upper bound of two fillings of one territory.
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

/// One thread's means of filling territories.
pub struct Filler<'a> {
    pub simd: Simd,
    pub table: &'a SolverTable,
    pub nodes: LocalCounter<'a>,
    /// How many more times this attempt may try a second move. The first is free, so an attempt always ends in a run.
    branches: u64,
    /// Varies the order of moves from one attempt to the next.
    salt: u64,
}

impl<'a> Filler<'a> {
    pub fn new(simd: Simd, table: &'a SolverTable, nodes: LocalCounter<'a>) -> Filler<'a> {
        Filler { simd, table, nodes, branches: 0, salt: 0 }
    }

    /// The better of two greedy runs. One of them fills most territories completely, which settles their count.
    pub fn first_attempt<S: SquareSet>(&mut self, territory: &Territory<S>) -> Filling {
        let mut walk = Vec::new();
        territory.greedy_walk(u32::MAX, |mv| walk.push(mv));
        walk.reverse();
        let mut filling = Filling { reversed: walk, high: territory.upper_bound() };
        if !filling.bounds().is_exact() {
            (self.branches, self.salt) = (0, 0);
            filling.merge(self.search_parts(territory, 0));
        }
        filling
    }

    /// Looks for a run of more than `floor` moves, or shows that there is none, within a budget that doubles with
    /// `effort`. A mistake near the start is cured sooner by starting again than by backtracking, and all that an
    /// attempt refutes stays in the table, so call this again and again with more effort and another `salt`.
    pub fn attempt<S: SquareSet>(&mut self, territory: &Territory<S>, floor: u32, effort: u32, salt: u64) -> Filling {
        (self.branches, self.salt) = (16u64 << effort.min(48), salt);
        self.search_parts(territory, floor)
    }

    /// A greedy run, improved if need be by one attempt.
    pub fn best_run<S: SquareSet>(&mut self, territory: &Territory<S>, effort: u32) -> Filling {
        let mut filling = self.first_attempt(territory);
        if !filling.bounds().is_exact() {
            filling.merge(self.attempt(territory, filling.len(), effort, u64::from(effort)));
        }
        filling
    }

    /// The bounds that `effort` gives, from the table where it has them.
    pub fn bounds<S: SquareSet>(&mut self, territory: &Territory<S>, effort: u32) -> Bounds {
        if territory.empty.is_empty() {
            return Bounds::default();
        }
        territory.parts().map(|part| self.bounds_of_part(&part, effort)).sum()
    }

    /// Counts work in nodes of the tuned path, so that the clock is read as often on large boards.
    #[inline(always)]
    pub fn spend<S: SquareSet>(&mut self, nodes: usize) -> OrStopped<()> {
        self.nodes.count(nodes * size_of::<S>() / size_of::<Narrow>())
    }

    /// As [`Filler::bounds`], for a territory that is in one piece.
    pub fn bounds_of_part<S: SquareSet>(&mut self, territory: &Territory<S>, effort: u32) -> Bounds {
        if territory.empty.len() == 1 {
            return Bounds { low: 1, high: 1 };
        }
        let key = SolverTable::territory_key(territory);
        let known = self.table.territory(key);
        if let Some(entry) = known.filter(|entry| entry.bounds.is_exact() || entry.effort > effort) {
            return entry.bounds;
        }
        if self.nodes.is_stopped() {
            return Bounds { low: 0, high: territory.upper_bound() };
        }
        let filling = self.best_run(territory, effort);
        self.store(key, &filling, effort + 1)
    }

    /// The small parts come first, so that the large one knows just what it has to achieve.
    fn search_parts<S: SquareSet>(&mut self, territory: &Territory<S>, floor: u32) -> Filling {
        let mut parts: Vec<(u32, Territory<S>)> = territory.parts().map(|part| (part.upper_bound(), part)).collect();
        parts.sort_by_key(|&(upper_bound, _)| upper_bound);
        let mut total = Filling::at_most(parts.iter().map(|&(upper_bound, _)| upper_bound).sum());
        for (upper_bound, part) in parts {
            if total.high <= floor {
                break;
            }
            let others = total.high - upper_bound;
            let filling = self.search(&part, upper_bound, floor.saturating_sub(others));
            total.high = others + filling.high;
            total.reversed.extend(filling.reversed);
        }
        total
    }

    fn search<S: SquareSet>(&mut self, territory: &Territory<S>, upper_bound: u32, floor: u32) -> Filling {
        if self.spend::<S>(NODE_COST).is_err() {
            self.branches = 0;
        }
        let key = SolverTable::territory_key(territory);
        let known = self.table.territory(key);
        let mut best = Filling::at_most(known.map_or(upper_bound, |entry| entry.bounds.high.min(upper_bound)));
        if best.high <= floor {
            return best;
        }
        let hint =
            known.filter(|entry| entry.bounds.low > floor).map(|entry| entry.hint).filter(|&mv| territory.allows(mv));
        let mut order = with_simd!(self.simd, FillOrder::new(territory, hint, self.salt));
        let mut best_possible = 0;
        while let Some((mv, may_divide)) = order.next(territory) {
            let (rest, floor) = (territory.play(mv), floor.max(best.len()).saturating_sub(1));
            let mut run =
                if may_divide { self.search_parts(&rest, floor) } else { self.search(&rest, upper_bound - 1, floor) };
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
        self.store(key, &best, 0);
        best
    }

    fn store(&self, key: Key, filling: &Filling, effort: u32) -> Bounds {
        let hint = filling.moves().next().unwrap_or(Move::NONE);
        let mut entry = TerritoryEntry { bounds: filling.bounds(), hint, effort };
        if let Some(old) = self.table.territory(key) {
            entry.effort = entry.effort.max(old.effort);
            entry.bounds.high = entry.bounds.high.min(old.bounds.high);
            if old.bounds.low > entry.bounds.low {
                (entry.bounds.low, entry.hint) = (old.bounds.low, old.hint);
            }
        }
        self.table.store_territory(key, entry);
        entry.bounds
    }
}
