//! The order in which a filling tries its moves.

use super::region::chokepoints;
use super::territory::Territory;
use crate::game::{Move, Square, SquareSet};
use crate::sys::Key;

/// A territory's moves, likeliest first: those that burn an outlying square, then any that divide nothing, and then the
/// rest, by how much they leave within reach.
pub struct FillOrder<S> {
    hint: Option<Move>,
    /// With the arrows that have not been handed out yet. Steps that hug the wall come first.
    steps: Vec<(u64, Square, Square, S)>,
    /// The squares that divide nothing: with one neighbour, with up to two, with up to three, and all.
    tiers: [S; 4],
    tier: usize,
    step: usize,
    /// Best last.
    dividing: Option<Vec<(u32, Move)>>,
}

impl<S: SquareSet> FillOrder<S> {
    #[inline(always)]
    pub fn new(territory: &Territory<S>, hint: Option<Move>, salt: u64) -> FillOrder<S> {
        let open = territory.open();
        let harmless = open - chokepoints(open);
        let [two, three, four] = with_neighbours(open);
        let mut steps = Vec::with_capacity(64);
        for from in territory.amazons.iter() {
            for to in territory.empty.reach(from).iter() {
                let noise = if salt == 0 { 0 } else { Key::of(salt, [to.code() as u64, 0].into_iter()).place >> 58 };
                let cramp = u64::from((S::of(to).grow() & open).len());
                steps.push((16 * cramp + noise, from, to, territory.arrows(from, to)));
            }
        }
        steps.sort_unstable_by_key(|&(order, from, to, _)| (order, from, to));
        let tiers = [harmless - two, harmless - three, harmless - four, harmless];
        FillOrder { hint, steps, tiers, tier: 0, step: 0, dividing: None }
    }

    /// The next move, and whether the territory may fall apart after it.
    pub fn next(&mut self, territory: &Territory<S>) -> Option<(Move, bool)> {
        if let Some(hint) = self.hint.take() {
            return Some((hint, true));
        }
        while let Some(&tier) = self.tiers.get(self.tier) {
            while let Some((_, from, to, arrows)) = self.steps.get_mut(self.step) {
                if let Some(arrow) = (*arrows & tier).pop() {
                    *arrows = *arrows - S::of(arrow);
                    return Some((Move::new(*from, *to, arrow), false));
                }
                self.step += 1;
            }
            (self.tier, self.step) = (self.tier + 1, 0);
        }
        let dividing = self.dividing.get_or_insert_with(|| {
            let moves = self
                .steps
                .iter()
                .rev()
                .flat_map(|&(_, from, to, arrows)| arrows.iter().map(move |arrow| Move::new(from, to, arrow)));
            let mut scored: Vec<(u32, Move)> = moves.map(|mv| (territory.play(mv).upper_bound(), mv)).collect();
            scored.sort_by_key(|&(upper_bound, _)| upper_bound);
            scored
        });
        dividing.pop().map(|(_, mv)| (mv, true))
    }
}

/// The squares that have at least two, three and four neighbours in `open`.
#[inline(always)]
fn with_neighbours<S: SquareSet>(open: S) -> [S; 3] {
    let (north, south) = (open.north(), open.south());
    let mut at_least = [S::EMPTY; 4];
    for neighbour in [north, south, open.east(), open.west(), north.east(), north.west(), south.east(), south.west()] {
        for count in (1..4).rev() {
            at_least[count] = at_least[count] | (at_least[count - 1] & neighbour);
        }
        at_least[0] = at_least[0] | neighbour;
    }
    [at_least[1], at_least[2], at_least[3]]
}
