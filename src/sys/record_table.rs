//! A hash table of records that are too long for one word, which threads share without locks.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use bytemuck::Zeroable;

use super::hash_table::OutOfMemory;

/// The key is stored mixed with the words, so a write torn by another thread reads as a miss.
#[derive(Zeroable)]
struct Slot<const WORDS: usize> {
    /// Lets a miss touch only one cache line.
    key: AtomicU64,
    check: AtomicU64,
    words: [AtomicU64; WORDS],
}

/// Each key has one slot, and a new record replaces what was there.
pub struct RecordTable<const WORDS: usize>(Box<[Slot<WORDS>]>);

impl<const WORDS: usize> RecordTable<WORDS> {
    pub fn new(bytes: usize) -> Result<Self, OutOfMemory> {
        let slots = (bytes / size_of::<Slot<WORDS>>()).max(1);
        bytemuck::try_zeroed_slice_box(slots).map(RecordTable).map_err(|()| OutOfMemory)
    }

    pub fn clear(&self) {
        self.0.iter().for_each(|slot| slot.key.store(0, Relaxed));
    }

    #[inline]
    pub fn get(&self, key: u64) -> Option<[u64; WORDS]> {
        let slot = self.slot(key);
        let words = (slot.key.load(Relaxed) == key).then(|| slot.words.each_ref().map(|word| word.load(Relaxed)))?;
        (slot.check.load(Relaxed) == check(key, &words)).then_some(words)
    }

    #[inline]
    pub fn put(&self, key: u64, words: &[u64; WORDS]) {
        let slot = self.slot(key);
        slot.key.store(key, Relaxed);
        slot.check.store(check(key, words), Relaxed);
        slot.words.iter().zip(words).for_each(|(place, &word)| place.store(word, Relaxed));
    }

    #[inline]
    fn slot(&self, key: u64) -> &Slot<WORDS> {
        &self.0[((u128::from(key) * self.0.len() as u128) >> 64) as usize]
    }
}

/// The rotation makes the order count, since two records for one key may hold the same words.
#[inline]
fn check(key: u64, words: &[u64]) -> u64 {
    words.iter().fold(!key, |check, word| check.rotate_left(7).wrapping_add(*word))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_record_lasts_until_it_is_replaced_or_cleared() {
        let table = RecordTable::new(0).unwrap();
        assert_eq!(table.get(0), None);
        table.put(1, &[2, 3]);
        assert_eq!((table.get(1), table.get(4)), (Some([2, 3]), None));
        table.put(4, &[5, 6]);
        assert_eq!((table.get(1), table.get(4)), (None, Some([5, 6])));
        table.clear();
        assert_eq!(table.get(4), None);
    }

    #[test]
    fn racing_writers_never_mix_their_records() {
        let table = RecordTable::new(0).unwrap();
        std::thread::scope(|scope| {
            for thread in 1..=4u64 {
                let table = &table;
                scope.spawn(move || {
                    for _ in 0..100_000 {
                        table.put(7, &[thread.wrapping_mul(0x9e37_79b9_7f4a_7c15); 30]);
                        assert!(table.get(7).is_none_or(|words| words == [words[0]; 30]));
                    }
                });
            }
        });
    }
}
