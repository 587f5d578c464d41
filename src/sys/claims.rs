//! Which positions other threads are searching right now, and what they have found there.
//!
//! Threads that walk one tree in one order would all search the same move at once. So a thread puts off a move that
//! another has claimed, until that one has the answer (as in Weill's ABDADA).

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

const SLOTS: usize = 4096;

/// A slot has the high bits of a key, and in these bits `FREE`, `HELD` or a result.
const STATE: u64 = (1 << 24) - 1;
const FREE: u64 = 0;
const HELD: u64 = 1;
/// This is added to a result to make a state.
const RESULT_OFFSET: i32 = 1 << 23;

/// A claim is only advice: one that is lost to a race or a collision costs some repeated work, and nothing else.
pub struct Claims(Box<[AtomicU64; SLOTS]>);

/// Lasts until it is dropped. The default holds nothing.
#[derive(Default)]
pub struct Claim<'a> {
    slot: Option<&'a AtomicU64>,
    /// What the slot is left with.
    word: u64,
}

impl Claims {
    pub fn new() -> Claims {
        Claims(bytemuck::zeroed_box())
    }

    /// Yields every item once, each with a claim on its `key`. One that another thread holds comes as soon as it is
    /// released, since its result may spare the rest, or else last. An item without a key keeps its place.
    pub fn share<T>(
        &self,
        mut items: impl Iterator<Item = T>,
        key: impl Fn(&T) -> Option<u64>,
    ) -> impl Iterator<Item = (T, Claim<'_>)> {
        let mut put_off: Vec<(T, u64)> = Vec::new();
        std::iter::from_fn(move || {
            if let Some((place, claim)) =
                (0..).zip(&put_off).find_map(|(place, item)| Some((place, self.claim(item.1)?)))
            {
                return Some((put_off.remove(place).0, claim));
            }
            for item in items.by_ref() {
                let Some(key) = key(&item) else { return Some((item, Claim::default())) };
                match self.claim(key) {
                    Some(claim) => return Some((item, claim)),
                    None => put_off.push((item, key)),
                }
            }
            (!put_off.is_empty()).then(|| (put_off.remove(0).0, Claim::default()))
        })
    }

    /// `None` if another thread holds the claim.
    pub fn claim(&self, key: u64) -> Option<Claim<'_>> {
        let (slot, key) = (&self.0[key as usize % SLOTS], key & !STATE);
        match slot.fetch_update(Relaxed, Relaxed, |word| (word & STATE != HELD).then_some(key | HELD)) {
            Ok(word) => Some(Claim { slot: Some(slot), word: if word & !STATE == key { word } else { key | FREE } }),
            Err(word) => (word != key | HELD).then(Claim::default),
        }
    }
}

impl Claim<'_> {
    /// What was last left with this key, unless another key has taken its slot since.
    pub fn result(&self) -> Option<i32> {
        (self.word & STATE != FREE).then_some((self.word & STATE) as i32 - RESULT_OFFSET)
    }

    /// Leaves a result for whoever claims the key next.
    pub fn leave(&mut self, result: i32) {
        debug_assert!(result.abs() < RESULT_OFFSET / 2);
        self.word = self.word & !STATE | (result + RESULT_OFFSET) as u64;
    }
}

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        if let Some(slot) = self.slot {
            slot.store(self.word, Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_claimed_item_comes_when_it_is_released_or_last() {
        let claims = Claims::new();
        let order = || claims.share(1..=4, |&key| Some(key)).map(|(key, _)| key);
        let held = claims.claim(1);
        assert_eq!(order().collect::<Vec<_>>(), [2, 3, 4, 1]);
        let mut items = order();
        assert_eq!(items.next(), Some(2));
        drop(held);
        assert_eq!(items.collect::<Vec<_>>(), [1, 3, 4]);
    }

    #[test]
    fn a_result_is_kept_for_its_own_key_alone() {
        let (claims, key, rival) = (Claims::new(), 7 << 40, 8 << 40);
        let result = |key| claims.claim(key).unwrap().result();
        claims.claim(key).unwrap().leave(-250);
        assert_eq!([key, key, rival, key].map(result), [Some(-250), Some(-250), None, None]);
    }
}
