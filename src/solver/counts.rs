//! The territories of a position, with the best filling that any thread has found for each.

use parking_lot::Mutex;

use super::fill::{Filler, Filling};
use super::region::{is_active, regions};
use super::solution::Count;
use super::territory::Territory;
use crate::game::{Board, Colour, Move, Position, SquareSet, Wide, on_board};

struct OwnedTerritory {
    owner: Colour,
    /// Without its colours: the owner's amazons are `own`.
    region: Board<Wide>,
    filling: Mutex<Filling>,
}

pub struct TerritoryCounts {
    position: Position,
    territories: Vec<OwnedTerritory>,
}

impl TerritoryCounts {
    /// `plan` is the rest of an earlier filling. Whatever part of it can still be played is the run to beat.
    pub fn new(position: &Position, plan: &[Move]) -> TerritoryCounts {
        let board = position.board();
        let regions = regions(&board).filter(|region| !is_active(region)).map(|region| match region.own.is_empty() {
            false => (position.turn(), region),
            true => (!position.turn(), region.pass()),
        });
        TerritoryCounts::of(position, regions, plan)
    }

    /// The territories of the side that is not to move, with the other side's amazons as walls.
    pub fn of_waiting_side(position: &Position) -> TerritoryCounts {
        let alone = Board { enemy: Wide::EMPTY, ..position.board().pass() };
        TerritoryCounts::of(position, regions(&alone).map(|region| (!position.turn(), region)), &[])
    }

    fn of(position: &Position, regions: impl Iterator<Item = (Colour, Board<Wide>)>, plan: &[Move]) -> TerritoryCounts {
        let entry = |(owner, region): (Colour, Board<Wide>)| {
            let filling = Filling::replay(&Territory::new(region.empty, region.own), plan.iter().copied());
            OwnedTerritory { owner, region, filling: Mutex::new(filling) }
        };
        TerritoryCounts { position: *position, territories: regions.map(entry).collect() }
    }

    /// Tries once more each territory that is not yet exact, greedily at effort 0, and says whether all are exact now.
    pub fn improve(&self, filler: &mut Filler, effort: u32, salt: u64) -> bool {
        for entry in &self.territories {
            let known = entry.filling.lock().bounds();
            if !known.is_exact() {
                let filling = on_board!(self.position, |board| {
                    let territory = territory_in(&board, &entry.region);
                    if effort == 0 {
                        filler.first_attempt(&territory)
                    } else {
                        filler.attempt(&territory, known.low, effort, salt)
                    }
                });
                entry.filling.lock().merge(filling);
            }
        }
        self.territories.iter().all(|entry| entry.filling.lock().bounds().is_exact())
    }

    /// Deepens until every territory is exact or the budget is spent. Threads differ in their order of moves.
    pub fn complete(&self, filler: &mut Filler, thread: usize, mut after_round: impl FnMut()) {
        // Several attempts at each effort, because in a large territory luck with the order counts for more than depth.
        for round in 0u32.. {
            let is_exact = self.improve(filler, round.div_ceil(4), u64::from(round) + ((thread as u64) << 16));
            after_round();
            if is_exact || filler.nodes.check().is_err() {
                return;
            }
        }
    }

    pub fn counts(&self) -> Vec<Count> {
        let count = |entry: &OwnedTerritory| {
            let filling = entry.filling.lock();
            Count {
                owner: entry.owner,
                squares: entry.region.empty.iter().collect(),
                moves: filling.bounds(),
                filling: filling.moves().collect(),
            }
        };
        self.territories.iter().map(count).collect()
    }
}

/// A region as a territory, in the same kind of set as `_board`.
fn territory_in<S: SquareSet>(_board: &Board<S>, region: &Board<Wide>) -> Territory<S> {
    let region = region.convert();
    Territory::new(region.empty, region.own)
}
