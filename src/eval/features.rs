//! The linear evaluation's counts of who reaches which squares first, by queen moves and by king steps.

use bytemuck::{Pod, Zeroable};

use super::batch::{Batch, GROUPS};
use super::lanes::{Counts, Lanes};
use super::plane::Plane;

/// Distances are told apart up to this many moves or steps.
pub const HORIZON: usize = 3;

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

impl Features {
    #[inline(always)]
    pub fn measure<V: Lanes, const SIDE: usize>(&mut self, batch: &Batch<V::Word, SIDE>) {
        for pass in 0..batch.positions.div_ceil(V::POSITIONS) {
            self.measure_lanes::<V, SIDE>(batch, pass * V::POSITIONS);
        }
    }

    /// Measures as many positions as `V` holds, from `first` on.
    #[inline(always)]
    fn measure_lanes<V: Lanes, const SIDE: usize>(&mut self, batch: &Batch<V::Word, SIDE>, first: usize) {
        let empty: Plane<V, SIDE> = batch.empty(first);
        let (mut by_king, mut by_queen, mut reaches) = (Plane::zero(), Plane::zero(), [Plane::zero(); GROUPS]);
        for (group, reach) in reaches.iter_mut().enumerate() {
            let amazons = batch.group(group, first);
            let liberties = amazons.king_step(&empty);
            liberties.count_into(&mut self.liberties[group], first);
            *reach = amazons.queen_step(&empty);
            (by_king, by_queen) = (by_king | liberties, by_queen | *reach);
        }
        let (mut territory, king_territory) = (Plane::zero(), by_king.spread_kings(&empty).first);
        for distance in 0..HORIZON {
            if distance > 0 {
                (by_king, by_queen) = (by_king.king_step(&empty), by_queen.queen_step(&empty));
            }
            let lead = by_queen - by_queen.opponent();
            lead.count_into(&mut self.queen_lead[distance], first);
            territory = territory | lead;
            (by_king - by_king.opponent()).count_into(&mut self.king_lead[distance], first);
            if let Some(contested) = self.contested.get_mut(distance) {
                (by_queen - lead).count_into(contested, first);
            }
        }
        let threatened = by_queen.opponent();
        territory = territory | (king_territory - threatened);
        territory.count_into(&mut self.queen_territory, first);
        king_territory.count_into(&mut self.king_territory, first);
        (territory & king_territory).count_into(&mut self.firm_territory, first);
        for (reach, mobility) in reaches.iter().zip(&mut self.mobility) {
            (*reach & threatened).count_into(mobility, first);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::lanes::{MOVER, Packed, REPLIER};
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
            let (mut rows, mut features) = (Zeroable::zeroed(), Features::zeroed());
            features.measure::<Packed<u32>, MAX_SIDE>(&Batch::new::<Packed<u32>, _>(&mut rows, &position.board(), &[mv]));

            let child = position.board().play(mv);
            let queen = |set: Wide| child.empty.reach_of_all(set);
            let king = |set: Wide| set.grow() & child.empty;
            for (side, board) in [(REPLIER, child), (MOVER, child.pass())] {
                let count = |counts: &Counts| u32::from(counts[0][side]);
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
