//! What a network is shown: counts of squares, for each side and for each amazon.
//!
//! A weights file [`names`] the counts that it wants, each as one of the [`sets`] under a mask, so a network pays only
//! for what it uses, and a new count needs no new code.

mod names;
mod places;
mod sets;

use self::names::{AmazonInput, BoardInput, Mask};
pub use self::names::{FORMAT_1_AMAZON, FORMAT_1_BOARD};
use self::places::Place;
pub use self::sets::Planes;
use self::sets::{AmazonSet, Set, Sets};
use super::batch::{Batch, GROUPS};
use super::lanes::{Counts, Lanes, MOVER, REPLIER};
use super::plane::Plane;
use super::vector::Vector;

/// The most inputs for a side, and the most for an amazon.
pub const MAX_INPUTS: usize = 128;

/// The board's inputs, then each group's.
pub type Measured = [Counts; (1 + GROUPS) * MAX_INPUTS];

/// A list of inputs. Each is kept with its place in the list.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Inputs {
    board: Vec<(Set, Filter)>,
    parities: Vec<usize>,
    leads: Vec<usize>,
    by_amazon_set: [Vec<(usize, Filter)>; AmazonSet::COUNT],
    /// The sets of the opponent that are masks.
    rivals: Vec<Set>,
    places: Vec<(usize, Place)>,
    per_amazon: usize,
    /// The bit of each [`Set`] that is used.
    wanted: u32,
}

/// A [`Mask`] by its place among the planes. The same ones come in the same order each time, so the branch is cheap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Filter {
    All,
    Inside(usize),
    Outside(usize),
}

impl Inputs {
    pub fn new(board: &[impl AsRef<str>], amazon: &[impl AsRef<str>]) -> Result<Inputs, String> {
        if board.len().max(amazon.len()) > MAX_INPUTS {
            return Err(format!("a side or an amazon may have at most {MAX_INPUTS} inputs"));
        }
        let unknown = |name: &str| format!("this Otrera has no input {name:?}");

        let mut inputs = Inputs { per_amazon: amazon.len(), ..Inputs::default() };
        for (index, name) in board.iter().map(AsRef::as_ref).enumerate() {
            let (set, mask) = match BoardInput::parse(name).ok_or_else(|| unknown(name))? {
                BoardInput::Count(set, mask) => (set, mask),
                BoardInput::Lead(set, mask) => {
                    inputs.leads.push(index);
                    (set, mask)
                }
                BoardInput::Parity => {
                    inputs.parities.push(index);
                    (Set::Claimed, Mask::ALL)
                }
            };
            let filter = inputs.filter(mask);
            inputs.board.push((set, filter));
            inputs.wanted |= set.bit();
        }
        for (index, name) in amazon.iter().map(AsRef::as_ref).enumerate() {
            match AmazonInput::parse(name).ok_or_else(|| unknown(name))? {
                AmazonInput::Place(place) => inputs.places.push((index, place)),
                AmazonInput::Count(set, mask) => {
                    inputs.wanted |= if set == AmazonSet::SoleRange { Set::SharedRange.bit() } else { 0 };
                    let filter = inputs.filter(mask);
                    inputs.by_amazon_set[set as usize].push((index, filter));
                }
            }
        }
        Ok(inputs)
    }

    fn filter(&mut self, Mask { set, is_rival, is_inverted }: Mask) -> Filter {
        self.wanted |= set.bit();
        if is_rival && !self.rivals.contains(&set) {
            self.rivals.push(set);
        }
        match (set, is_inverted) {
            (Set::Nothing, true) => Filter::All,
            (_, false) => Filter::Inside(set.place(is_rival)),
            (_, true) => Filter::Outside(set.place(is_rival)),
        }
    }

    #[inline(always)]
    pub fn of_board<'a>(&self, measured: &'a Measured) -> &'a [Counts] {
        &measured[..self.board.len()]
    }

    #[inline(always)]
    pub fn of_amazon<'a>(&self, measured: &'a Measured, group: usize) -> &'a [Counts] {
        &measured[self.start_of(group)..][..self.per_amazon]
    }

    /// One position's inputs: each of the board's for both sides, then the replier's amazons', then the mover's.
    pub fn of_position(&self, measured: &Measured, lane: usize) -> Vec<u16> {
        let amazon = |side: usize, group| self.of_amazon(measured, group).iter().map(move |counts| counts[lane][side]);
        let amazons = [REPLIER, MOVER].into_iter().flat_map(|side| (0..GROUPS).flat_map(move |n| amazon(side, n)));
        self.of_board(measured).iter().flat_map(|counts| counts[lane]).chain(amazons).collect()
    }

    #[inline(always)]
    fn start_of(&self, group: usize) -> usize {
        self.board.len() + group * self.per_amazon
    }

    #[inline(always)]
    pub fn measure<V: Lanes, M: Vector, const SIDE: usize>(
        &self,
        batch: &Batch<V::Word, SIDE>,
        planes: &mut Planes<V, SIDE>,
        measured: &mut Measured,
    ) {
        for pass in 0..batch.positions.div_ceil(V::POSITIONS) {
            let first = pass * V::POSITIONS;
            let mut sets = Sets::new(planes, batch, first, self.wanted);
            for &set in &self.rivals {
                sets.add_rival(set);
            }
            for (index, &(set, filter)) in self.board.iter().enumerate() {
                count(&sets[set], filter, &sets).store(&mut measured[index], first);
            }
            for group in 0..GROUPS {
                self.measure_amazon(&sets, batch, group, first, &mut measured[self.start_of(group)..]);
            }
        }
        for part in 0..batch.positions.div_ceil(M::POSITIONS) {
            let first = part * M::POSITIONS;
            for &index in &self.parities {
                M::load(&measured[index], first).and(M::splat(0x0001_0001)).store(&mut measured[index], first);
            }
            for &index in &self.leads {
                let counts = M::load(&measured[index], first);
                counts.saturating_sub_halves(counts.swap_halves()).store(&mut measured[index], first);
            }
        }
        for &(index, place) in &self.places {
            for group in 0..GROUPS {
                place.measure::<M, _, SIDE>(batch, group, &mut measured[self.start_of(group) + index]);
            }
        }
    }

    #[inline(always)]
    fn measure_amazon<V: Lanes, const SIDE: usize>(
        &self,
        sets: &Sets<V, SIDE>,
        batch: &Batch<V::Word, SIDE>,
        group: usize,
        first: usize,
        counts: &mut [Counts],
    ) {
        // The set stays in registers while each of its masks is applied.
        macro_rules! count_masks {
            ($set:expr, $plane:expr) => {
                let masks = &self.by_amazon_set[$set as usize];
                if !masks.is_empty() {
                    let plane = $plane;
                    for &(index, filter) in masks {
                        count(&plane, filter, sets).store(&mut counts[index], first);
                    }
                }
            };
        }
        for (set, plane) in sets.of_group(group).iter().enumerate() {
            count_masks!(set, *plane);
        }
        let [_, area, _, range] = sets.of_group(group);
        let wide_area = area.king_step(&sets[Set::Empty]);
        count_masks!(AmazonSet::WideArea, wide_area);
        count_masks!(AmazonSet::Nearby, wide_area.king_step(&(sets[Set::Amazons] | sets[Set::Amazons].opponent())));
        count_masks!(AmazonSet::SoleRange, *range - sets[Set::SharedRange]);
        count_masks!(AmazonSet::Square, batch.group(group, first));
        count_masks!(
            AmazonSet::Adjacent,
            batch.group(group, first).king_step(&(sets[Set::Amazons] | sets[Set::Amazons].opponent()))
        );
    }
}

#[inline(always)]
fn count<V: Lanes, const SIDE: usize>(plane: &Plane<V, SIDE>, filter: Filter, sets: &Sets<V, SIDE>) -> V {
    let kept = match filter {
        Filter::All => *plane,
        Filter::Inside(place) => *plane & *sets.at(place),
        Filter::Outside(place) => *plane - *sets.at(place),
    };
    V::count(&kept.0)
}

#[cfg(test)]
mod tests;
