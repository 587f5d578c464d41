//! Which positions other threads are searching right now.
//!
//! Threads that walk one tree in one order would all search the same move at once. So a thread puts off a move that
//! another has claimed, and by its turn the answer is usually in the table (as in Weill's ABDADA).

use std::collections::VecDeque;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

const SLOTS: usize = 4096;
const FREE: u64 = 0;

/// A claim is only advice: one that is lost to a race or a collision costs some repeated work, and nothing else.
pub struct Claims(Box<[AtomicU64; SLOTS]>);

/// Lasts until it is dropped.
pub struct Claim<'a>(Option<&'a AtomicU64>);

impl Claims {
    pub fn new() -> Claims {
        Claims(bytemuck::zeroed_box())
    }

    /// Yields every item once, each with a claim on its `key`, and those that were claimed by others last.
    /// An item without a key keeps its place.
    pub fn share<T>(
        &self,
        mut items: impl Iterator<Item = T>,
        key: impl Fn(&T) -> Option<u64>,
    ) -> impl Iterator<Item = (T, Claim<'_>)> {
        let mut put_off = VecDeque::new();
        std::iter::from_fn(move || {
            for item in items.by_ref() {
                match key(&item).map_or(Some(Claim(None)), |key| self.claim(key)) {
                    Some(claim) => return Some((item, claim)),
                    None => put_off.push_back(item),
                }
            }
            put_off.pop_front().map(|item| (item, Claim(None)))
        })
    }

    /// `None` if another thread holds the claim.
    pub fn claim(&self, key: u64) -> Option<Claim<'_>> {
        let slot = &self.0[key as usize % SLOTS];
        match slot.compare_exchange(FREE, key, Relaxed, Relaxed) {
            Ok(_) => Some(Claim(Some(slot))),
            Err(holder) => (holder != key).then_some(Claim(None)),
        }
    }
}

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        if let Some(slot) = self.0 {
            slot.store(FREE, Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_claimed_item_comes_last_until_it_is_released() {
        let claims = Claims::new();
        let order = || claims.share(1..=3, |&key| Some(key)).map(|(key, _)| key).collect::<Vec<u64>>();
        let held = claims.share(1..=3, |&key| Some(key)).next();
        assert_eq!(order(), [2, 3, 1]);
        drop(held);
        assert_eq!(order(), [1, 2, 3]);
    }
}
