//! Deciding a goal by counting, with at most one move of look-ahead.

use super::fill::Filler;
use super::goal::{Goal, Partition, Turn};
use super::region::{chokepoints, components};
use super::safe_moves::safe_moves;
use super::table::SolverTable;
use super::territory::Territory;
use crate::game::{Board, Move, SquareSet};
use crate::ordering::Killers;
use crate::sys::{LocalCounter, OrStopped, SharedCounter, Simd, with_simd};

/// The defender's area is filled exactly only if the prover is short by no more than this, or an eighth of the area.
const LIKELY_DEFECT: i32 = 2;

impl Turn {
    /// By how many moves the prover must be ahead. With equal counts, the side to move runs out first.
    fn needed(self) -> i32 {
        i32::from(self == Turn::Prover)
    }
}

/// This many of the prover's moves are counted against a pass, to refute the defender's moves in bulk.
const COVERING_KILLERS: usize = 4;

/// The defender's moves that one winning count refutes.
struct Cover<S> {
    /// Where an amazon may land.
    landings: S,
    /// Where its arrow may then go, besides straight back.
    arrows: S,
}

pub struct StaticBounds<'a> {
    pub(super) filler: Filler<'a>,
    /// How hard territories are filled. It rises with each iteration, so that every count is exact in the end.
    pub(super) effort: u32,
}

impl<'a> StaticBounds<'a> {
    pub fn new(simd: Simd, table: &'a SolverTable, counter: &'a SharedCounter) -> StaticBounds<'a> {
        StaticBounds { filler: Filler::new(simd, table, LocalCounter::new(counter)), effort: 0 }
    }

    /// Whether the prover has enough moves behind its blockers, even if the defender fills all that it can reach.
    #[inline(always)]
    pub fn is_won<S: SquareSet>(&mut self, goal: &Goal<S>, turn: Turn) -> bool {
        let partition @ Partition { ours, theirs } = &goal.partition();
        let mut wanted = theirs.empty.len() as i32 + turn.needed() - goal.lead;
        if wanted - 2 * partition.idle().len() as i32 > ours.empty.len() as i32 {
            return false;
        }
        let safe_moves = safe_moves(partition, turn);
        wanted -= 2 * safe_moves.moves;
        self.secure(&safe_moves.home, wanted, wanted).is_some()
    }

    /// As [`StaticBounds::is_won`], but it also counts what the defender would lose in dead ends.
    #[inline(always)]
    pub fn is_won_exactly<S: SquareSet>(&mut self, goal: &Goal<S>, turn: Turn) -> bool {
        let partition @ Partition { ours, theirs } = &goal.partition();
        let safe_moves = safe_moves(partition, turn);
        let needed = turn.needed() - goal.lead - safe_moves.moves;
        let squares = theirs.empty.len() as i32 - safe_moves.moves;
        if (ours.empty.len() as i32) < squares + needed - LIKELY_DEFECT.max(squares / 8) {
            return false;
        }
        let wanted = squares.min(self.filler.bounds(theirs, self.effort).high as i32) + needed;
        self.secure(&safe_moves.home, wanted, wanted).is_some()
    }

    /// Whether the prover wins, if counting shows that either side does.
    pub fn decide<S: SquareSet>(&mut self, goal: &Goal<S>, turn: Turn) -> Option<bool> {
        let opposite = if turn == Turn::Prover { Turn::Defender } else { Turn::Prover };
        with_simd!(
            self.filler.simd,
            match self.is_won_exactly(goal, turn) {
                true => Some(true),
                false => self.is_won(&goal.opposed(), opposite).then_some(false),
            }
        )
    }

    /// The moves that the prover is sure to be ahead on this board, whoever moves first.
    pub fn sure_margin<S: SquareSet>(&mut self, goal: &Goal<S>) -> i32 {
        let Partition { ours, theirs } = goal.partition();
        self.filler.bounds(&ours, self.effort).low as i32 - self.filler.bounds(&theirs, self.effort).high as i32
    }

    /// Takes the territories off the board and into the lead, and says whether they were counted exactly.
    #[inline(always)]
    pub fn settle<S: SquareSet>(&mut self, goal: &Goal<S>) -> (Goal<S>, bool) {
        let Board { empty, own, enemy } = goal.board;
        let (mut active_areas, mut lead, mut is_exact) = (S::EMPTY, goal.lead, true);
        for region in components(goal.board.unburnt()) {
            let territory =
                Territory { empty: empty & region, amazons: (own | enemy) & region, blockers: goal.blockers & region };
            match (region.intersects(own), region.intersects(enemy)) {
                _ if territory.empty.is_empty() || territory.amazons.is_empty() => {}
                (true, true) => active_areas = active_areas | region,
                (is_ours, _) => {
                    let moves = self.filler.bounds_of_part(&territory, self.effort);
                    lead += if is_ours { moves.low as i32 } else { -(moves.high as i32) };
                    is_exact &= moves.is_exact();
                }
            }
        }
        (goal.within(active_areas).with_lead(lead), is_exact)
    }

    /// The first of `moves` that is allowed and wins by counting.
    #[inline(always)]
    pub fn first_seal<S: SquareSet>(&mut self, goal: &Goal<S>, moves: &[Move]) -> OrStopped<Option<Move>> {
        for &mv in moves {
            if goal.allows(mv) {
                self.filler.spend::<S>(1)?;
                if self.is_won(&goal.after_prover(mv), Turn::Defender) {
                    return Ok(Some(mv));
                }
            }
        }
        Ok(None)
    }

    /// A move after which the prover wins by counting. This looks at every step, but only at the arrows that matter.
    #[inline(always)]
    pub fn sealing_move<S: SquareSet>(&mut self, goal: &Goal<S>) -> OrStopped<Option<Move>> {
        for from in goal.board.own.iter() {
            for to in goal.board.empty.reach(from).iter() {
                let stepped = Goal { board: goal.board.after_step(from, to), ..*goal };
                let partition @ Partition { ours, theirs } = &stepped.partition();
                let balance = ours.empty.len() as i32 - theirs.empty.len() as i32
                    + goal.lead
                    + 2 * safe_moves(partition, Turn::Defender).moves;
                // An arrow that divides nothing gains one square at the most.
                let mut arrows = goal.arrows(from, to);
                if balance < 0 {
                    arrows =
                        arrows & if balance == -1 { theirs.empty } else { chokepoints(theirs.empty | theirs.amazons) };
                }
                self.filler.spend::<S>(1 + arrows.len() as usize)?;
                for arrow in arrows.iter() {
                    let mv = Move::new(from, to, arrow);
                    if self.is_won(&goal.after_prover(mv), Turn::Defender) {
                        return Ok(Some(mv));
                    }
                }
            }
        }
        Ok(None)
    }

    /// The defender's moves that counting does not refute, even after one of the prover's `killers`.
    ///
    /// A count that wins if the defender passes is spoilt only by a move that touches what it relies on, so it refutes
    /// all the others at once.
    #[inline(always)]
    pub fn serious_defences<S: SquareSet>(&mut self, goal: &Goal<S>, killers: &Killers) -> OrStopped<Vec<Move>> {
        self.filler.spend::<S>(4 * COVERING_KILLERS)?;
        let mut covers = Vec::with_capacity(1 + COVERING_KILLERS);
        covers.extend(self.cover(goal, Turn::Prover, S::EMPTY));
        for &mv in killers.moves().iter().filter(|&&mv| goal.allows(mv)).take(COVERING_KILLERS) {
            let flight = S::path(mv.from(), mv.to()) | S::path(mv.to(), mv.arrow());
            covers.extend(self.cover(&goal.after_prover(mv), Turn::Defender, flight));
        }
        let (defender, mut serious) = (goal.board.pass(), Vec::with_capacity(128));
        for from in defender.own.iter() {
            for to in defender.empty.reach(from).iter() {
                let mut step = defender.step(from, to);
                for cover in covers.iter().filter(|cover| cover.landings.contains(to)) {
                    step.arrows = step.arrows - cover.arrows - S::of(from);
                }
                serious.extend(step.moves());
            }
        }
        Ok(serious)
    }

    /// The moves that a winning count refutes, if there is one. `flight` is the path of the prover's last move.
    #[inline(always)]
    fn cover<S: SquareSet>(&mut self, goal: &Goal<S>, turn: Turn, flight: S) -> Option<Cover<S>> {
        let partition @ Partition { theirs, .. } = &goal.partition();
        let safe_moves = safe_moves(partition, turn);
        let wanted = theirs.empty.len() as i32 + turn.needed() - goal.lead - 2 * safe_moves.moves;
        // An arrow in the defender's own area takes a move from it, so the count may be one short.
        let (moves, used) = self.secure(&safe_moves.home, wanted - 1, wanted)?;
        let arrows = if moves >= wanted { goal.board.empty - used } else { theirs.empty };
        Some(Cover {
            landings: theirs.empty - safe_moves.targets - flight,
            arrows: arrows - safe_moves.targets - flight,
        })
    }

    /// A run of at least `least` moves, and of `wanted` if that comes easily: its length and the squares that it needs.
    #[inline(always)]
    fn secure<S: SquareSet>(&mut self, territory: &Territory<S>, least: i32, wanted: i32) -> Option<(i32, S)> {
        if (territory.empty.len() as i32) < least {
            return None;
        }
        let walked = territory.greedy_walk(wanted.max(0) as u32, |_| {});
        if walked.len() as i32 >= least {
            return Some((walked.len() as i32, walked));
        }
        if (territory.upper_bound() as i32) < least {
            return None;
        }
        let moves = self.filler.bounds(territory, self.effort).low as i32;
        (moves >= least).then_some((moves, territory.empty))
    }
}
