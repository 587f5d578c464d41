//! Counts that see more than distance: the shape of each territory, and the state of each amazon.

use bytemuck::{Pod, Zeroable};

use super::batch::{Batch, SQUADS};
use super::features::{Counts, Survey};
use super::lanes::Lanes;
use super::plane::Plane;

/// Each field counts squares, for each side and position. "Territory" is by queen moves.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Shape {
    /// One move away, and more than two for the opponent.
    pub ahead: Counts,
    /// Within one and two moves, and beyond the opponent's horizon.
    pub private: [Counts; 2],
    /// Within two steps of both sides.
    pub close_to_both: Counts,
    /// Within one and two steps, and one move from the opponent.
    pub under_fire: [Counts; 2],
    /// Within one and two moves of both sides, but nearer to this one by steps.
    pub contested_nearer: [Counts; 2],
    /// Territory with at most one and two open neighbours: dead ends and corridors.
    pub cramped: [Counts; 2],
    /// Territory in an open 2x2 block, which can always be filled.
    pub roomy: Counts,
    /// Territory next to an empty square that is not.
    pub frontier: Counts,
    /// Territory next to a square that the opponent reaches in one move.
    pub exposed: Counts,
    /// Amazons next to an enemy amazon.
    pub touching: Counts,
    pub empty: Counts,
}

/// What is counted for one squad, besides its mobility and its liberties.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Post {
    /// One move away.
    pub reach: Counts,
    /// One move away, and one from the opponent.
    pub disputed: Counts,
    /// Within two steps.
    pub area: Counts,
    /// Within two steps, and more than two moves from the opponent: what it guards.
    pub yard: Counts,
}

impl Shape {
    #[inline(always)]
    pub fn measure<V: Lanes, const SIDE: usize>(
        &mut self,
        posts: &mut [Post; SQUADS],
        batch: &Batch<V::Word, SIDE>,
        survey: &Survey<V, SIDE>,
        first: usize,
    ) {
        let Survey { empty, within, territory, .. } = survey;
        let rival = [within[0].opponent(), within[1].opponent(), within[2].opponent()];
        let (mut amazons, mut near) = (Plane::zero(), [Plane::zero(), Plane::zero()]);
        for (squad, post) in posts.iter_mut().enumerate() {
            let members: Plane<V, SIDE> = batch.squad(squad, first);
            let liberties = members.king_step(empty);
            let (reach, area) = (survey.reaches[squad], liberties.king_step(empty));
            reach.count_into(&mut post.reach, first);
            (reach & rival[0]).count_into(&mut post.disputed, first);
            area.count_into(&mut post.area, first);
            (area - rival[1]).count_into(&mut post.yard, first);
            amazons = amazons | members;
            near = [near[0] | liberties, near[1] | area];
        }

        (within[0] - rival[1]).count_into(&mut self.ahead, first);
        (near[1] & near[1].opponent()).count_into(&mut self.close_to_both, first);
        let open = *empty | amazons;
        let has_more_than = open.crowded_squares();
        for index in 0..2 {
            (within[index] - rival[2]).count_into(&mut self.private[index], first);
            (near[index] & rival[0]).count_into(&mut self.under_fire[index], first);
            (within[index] & rival[index] & survey.king_territory).count_into(&mut self.contested_nearer[index], first);
            (*territory - has_more_than[index]).count_into(&mut self.cramped[index], first);
        }
        (*territory & open.blocks()).count_into(&mut self.roomy, first);
        (*empty - *territory).king_step(territory).count_into(&mut self.frontier, first);
        rival[0].king_step(territory).count_into(&mut self.exposed, first);
        amazons.opponent().king_step(&amazons).count_into(&mut self.touching, first);
        empty.count_into(&mut self.empty, first);
    }
}
