//! Counts of who reaches which squares first, by queen moves and by king steps.

use bytemuck::{Pod, Zeroable};

use super::batch::{Batch, GROUPS};
use super::lanes::{Lanes, Sides};
use super::plane::Plane;

/// Distances are told apart up to this many moves or steps.
pub const HORIZON: usize = 3;

pub type Counts = Sides<u16>;

/// Each field counts empty squares, for each side and position.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Features {
    /// Within 1, 2 and 3 queen moves of this side, and not of the other.
    pub queen_lead: [Counts; HORIZON],
    /// Within 1, 2 and 3 king steps of this side, and not of the other.
    pub king_lead: [Counts; HORIZON],
    /// Reached first by queen moves, or by king steps where neither side is within the horizon.
    pub queen_territory: Counts,
    /// Reached first by king steps.
    pub king_territory: Counts,
    /// In both territories.
    pub firm_territory: Counts,
    /// Within 1 and 2 queen moves of both sides.
    pub contested: [Counts; 2],
    /// One move from each group, and within the opponent's horizon: a move into one's own back yard is no mobility.
    pub mobility: [Counts; GROUPS],
    /// Next to each group.
    pub liberties: [Counts; GROUPS],
}

/// The sets behind the counts, for those who count more.
pub struct Distances<V, const SIDE: usize> {
    /// Within the opponent's horizon.
    pub threatened: Plane<V, SIDE>,
    pub territory: Plane<V, SIDE>,
    pub king_territory: Plane<V, SIDE>,
    /// At least two steps nearer than the opponent.
    pub king_ahead: Plane<V, SIDE>,
    /// All that either side can walk to.
    pub claimed: Plane<V, SIDE>,
}

impl Features {
    /// Measures the first `positions` of a batch.
    #[inline(always)]
    pub fn measure<V: Lanes, const SIDE: usize>(&mut self, batch: &Batch<V::Word, SIDE>, positions: usize) {
        for pass in 0..super::BATCH / V::POSITIONS {
            if pass * V::POSITIONS < positions {
                self.measure_lanes::<V, SIDE>(batch, pass * V::POSITIONS);
            }
        }
    }

    /// Measures as many positions as `V` holds, from `first` on.
    #[inline(always)]
    fn measure_lanes<V: Lanes, const SIDE: usize>(&mut self, batch: &Batch<V::Word, SIDE>, first: usize) {
        let empty: Plane<V, SIDE> = batch.empty(first);
        // Written out, since the compiler would clear and copy arrays of planes that a loop fills.
        let mut by_king = Plane::zero();
        let reaches = [
            self.measure_group(batch, 0, first, &empty, &mut by_king),
            self.measure_group(batch, 1, first, &empty, &mut by_king),
            self.measure_group(batch, 2, first, &empty, &mut by_king),
            self.measure_group(batch, 3, first, &empty, &mut by_king),
        ];
        let in_one = reaches[0] | reaches[1] | reaches[2] | reaches[3];
        let distances = self.measure_distances(&empty, [in_one, in_one.queen_step(&empty)], by_king, first);
        for (reach, mobility) in reaches.iter().zip(&mut self.mobility) {
            (*reach & distances.threatened).count_into(mobility, first);
        }
    }

    /// Counts all but the groups' fields, from what is within one and two moves, and within one step.
    #[inline(always)]
    pub fn measure_distances<V: Lanes, const SIDE: usize>(
        &mut self,
        empty: &Plane<V, SIDE>,
        [in_one, in_two]: [Plane<V, SIDE>; 2],
        by_king: Plane<V, SIDE>,
        first: usize,
    ) -> Distances<V, SIDE> {
        let within = [in_one, in_two, in_two.queen_step(empty)];
        let mut queen_territory = Plane::zero();
        for (distance, &reached) in within.iter().enumerate() {
            let lead = reached - reached.opponent();
            lead.count_into(&mut self.queen_lead[distance], first);
            queen_territory = queen_territory | lead;
            if let Some(contested) = self.contested.get_mut(distance) {
                (reached - lead).count_into(contested, first);
            }
        }
        let threatened = within[HORIZON - 1].opponent();
        let [king_territory, king_ahead, claimed] = self.spread_kings(by_king, empty, first);
        queen_territory = queen_territory | (king_territory - threatened);
        queen_territory.count_into(&mut self.queen_territory, first);
        king_territory.count_into(&mut self.king_territory, first);
        (queen_territory & king_territory).count_into(&mut self.firm_territory, first);
        Distances { threatened, territory: queen_territory, king_territory, king_ahead, claimed }
    }

    /// Adds the group's liberties to `by_king`, and returns what it reaches in one move.
    #[inline(always)]
    fn measure_group<V: Lanes, const SIDE: usize>(
        &mut self,
        batch: &Batch<V::Word, SIDE>,
        group: usize,
        first: usize,
        empty: &Plane<V, SIDE>,
        by_king: &mut Plane<V, SIDE>,
    ) -> Plane<V, SIDE> {
        let amazons = batch.group(group, first);
        let liberties = amazons.king_step(empty);
        liberties.count_into(&mut self.liberties[group], first);
        *by_king = *by_king | liberties;
        amazons.queen_step(empty)
    }

    /// Spreads both sides from the squares next to their amazons, and returns the last three fields of [`Distances`].
    #[inline(always)]
    fn spread_kings<V: Lanes, const SIDE: usize>(
        &mut self,
        mut reached: Plane<V, SIDE>,
        empty: &Plane<V, SIDE>,
        first: usize,
    ) -> [Plane<V, SIDE>; 3] {
        let [mut territory, mut ahead, mut claimed, mut earlier] = [Plane::zero(); 4];
        for distance in 0.. {
            let rival = reached.opponent();
            let lead = reached - rival;
            territory = territory | lead;
            ahead = ahead | (earlier - rival);
            if distance < HORIZON {
                lead.count_into(&mut self.king_lead[distance], first);
            } else if !(reached - claimed).any() {
                // A lane that finished earlier gained nothing since, so its neighbours never change its result.
                break;
            }
            claimed = reached | rival;
            (earlier, reached) = (reached, reached.king_step(empty));
        }
        [territory, ahead, claimed]
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::batch::{MOVER, REPLIER};
    use super::super::lanes::{Packed, Pair};
    use super::*;
    use crate::game::{MAX_SIDE, SquareSet, Wide, arbitrary};

    /// The squares within 1, 2, ... steps, until nothing more is reached.
    fn spread(amazons: Wide, step: impl Fn(Wide) -> Wide) -> impl Fn(usize) -> Wide {
        let within: Vec<Wide> =
            std::iter::successors(Some(step(amazons)), |&set| Some(set | step(set)).filter(|&next| next != set))
                .collect();
        move |distance| within[distance.min(within.len() - 1)]
    }

    proptest! {
        #![proptest_config(arbitrary::seeded(100))]

        #[test]
        fn the_lanes_agree_with_plain_sets(position in arbitrary::position(MAX_SIDE), pick: prop::sample::Index) {
            let moves = position.legal_moves();
            prop_assume!(!moves.is_empty());
            let mv = *pick.get(&moves);
            let (mut batch, mut features) = (Batch::blank(), Features::zeroed());
            batch.fill(&position.board(), &[mv]);
            features.measure::<Pair<Packed<u32>>, MAX_SIDE>(&batch, 1);

            let child = position.board().play(mv);
            let queen = |set: Wide| set.iter().fold(Wide::EMPTY, |all, from| all | child.empty.reach(from));
            let king = |set: Wide| set.grow() & child.empty;
            for (side, board) in [(REPLIER, child), (MOVER, child.pass())] {
                let count = |counts: &Counts| u32::from(counts[side][0]);
                let (queens, rival_queens) = (spread(board.own, queen), spread(board.enemy, queen));
                let (kings, rival_kings) = (spread(board.own, king), spread(board.enemy, king));
                let by_king = (0..MAX_SIDE * MAX_SIDE).fold(Wide::EMPTY, |all, d| all | (kings(d) - rival_kings(d)));
                let mut by_queen = by_king - rival_queens(HORIZON - 1);
                for d in 0..HORIZON {
                    prop_assert_eq!(count(&features.queen_lead[d]), (queens(d) - rival_queens(d)).len());
                    prop_assert_eq!(count(&features.king_lead[d]), (kings(d) - rival_kings(d)).len());
                    by_queen = by_queen | (queens(d) - rival_queens(d));
                }
                prop_assert_eq!(count(&features.king_territory), by_king.len());
                prop_assert_eq!(count(&features.queen_territory), by_queen.len());
                prop_assert_eq!(count(&features.firm_territory), (by_queen & by_king).len());
                prop_assert_eq!(count(&features.contested[0]), (queens(0) & rival_queens(0)).len());
                prop_assert_eq!(count(&features.contested[1]), (queens(1) & rival_queens(1)).len());
                if side == REPLIER {
                    let group = Wide::from_squares(board.own.iter().step_by(GROUPS));
                    prop_assert_eq!(count(&features.liberties[0]), king(group).len());
                    prop_assert_eq!(count(&features.mobility[0]), (queen(group) & rival_queens(HORIZON - 1)).len());
                }
            }
        }
    }
}
