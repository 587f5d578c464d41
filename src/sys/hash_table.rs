//! A hash table that threads share without locks.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use bytemuck::Zeroable;

/// The slots of one bucket fill a cache line.
const WAYS: usize = 4;

/// The key is stored XORed with the data, so a write torn by another thread reads as a miss.
#[derive(Zeroable)]
struct Slot {
    check: AtomicU64,
    data: AtomicU64,
}

impl Slot {
    fn load(&self) -> (u64, u64) {
        let data = self.data.load(Relaxed);
        (self.check.load(Relaxed) ^ data, data)
    }

    fn store(&self, check: u64, data: u64) {
        self.check.store(check ^ data, Relaxed);
        self.data.store(data, Relaxed);
    }
}

/// Where an entry goes, and what tells it from the others there. Two independent halves make a 128-bit hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key {
    pub place: u64,
    pub check: u64,
}

impl Key {
    /// A 128-bit hash of `words`. `kind` keeps different sorts of entry apart.
    #[inline(always)]
    pub fn of(kind: u64, words: impl Iterator<Item = u64>) -> Key {
        const ODD_CONSTANTS: [u64; 2] = [0x9e37_79b9_7f4a_7c15, 0xd1b5_4a32_d192_ed03];
        let mix = |hash: u64, constant: u64| {
            let product = u128::from(hash) * u128::from(constant);
            product as u64 ^ (product >> 64) as u64
        };
        let [first, second] = ODD_CONSTANTS;
        let start = Key { place: mix(kind + 1, second), check: mix(kind + 1, first) };
        words.fold(start, |key, word| Key { place: mix(key.place ^ word, first), check: mix(key.check ^ word, second) })
    }
}

impl From<u64> for Key {
    fn from(hash: u64) -> Key {
        Key { place: hash, check: hash }
    }
}

/// The system refuses the memory for a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutOfMemory;

/// Maps keys to 64 bits of data, and forgets entries when it is full. Zero is not valid data.
pub struct HashTable {
    slots: Box<[Slot]>,
    /// The first slot on a cache line's edge. Asking the allocator to align would make it touch every page.
    first: usize,
    buckets: usize,
}

impl HashTable {
    /// The pages come zeroed from the system as they are first used, so even a large table is ready at once.
    pub fn new(bytes: usize) -> Result<HashTable, OutOfMemory> {
        const BUCKET_BYTES: usize = WAYS * size_of::<Slot>();
        let buckets = (bytes / BUCKET_BYTES).max(1);
        let slots: Box<[Slot]> = bytemuck::try_zeroed_slice_box((buckets + 1) * WAYS).map_err(|()| OutOfMemory)?;
        let first = slots.as_ptr().addr().wrapping_neg() % BUCKET_BYTES / size_of::<Slot>();
        Ok(HashTable { slots, first, buckets })
    }

    pub fn clear(&self) {
        self.slots.iter().for_each(|slot| slot.store(0, 0));
    }

    #[inline]
    pub fn get(&self, key: Key) -> Option<u64> {
        self.bucket(key).iter().map(Slot::load).find(|&(check, data)| check == key.check && data != 0).map(|hit| hit.1)
    }

    /// Overwrites the key's own entry, or else an empty one, or else the one in its bucket of least `worth`.
    #[inline]
    pub fn put(&self, key: Key, data: u64, worth: impl Fn(u64) -> i32) {
        let claim = |slot: &&Slot| match slot.load() {
            (check, _) if check == key.check => i32::MIN,
            (_, 0) => i32::MIN + 1,
            (_, old) => worth(old),
        };
        if let Some(slot) = self.bucket(key).iter().min_by_key(claim) {
            slot.store(key.check, data);
        }
    }

    /// A multiplication maps the hash onto any number of buckets, without a division.
    #[inline]
    fn bucket(&self, key: Key) -> &[Slot] {
        let bucket = ((u128::from(key.place) * self.buckets as u128) >> 64) as usize;
        &self.slots[self.first + bucket * WAYS..][..WAYS]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_bucket_gives_up_its_least_worthy_entry() {
        let table = HashTable::new(0).unwrap();
        for (key, data) in [(1, 30), (2, 10), (3, 40), (4, 50), (4, 20), (5, 60)] {
            table.put(Key::from(key), data, |data| data as i32);
        }
        let found = [1, 2, 3, 4, 5].map(|key| table.get(Key::from(key)));
        assert_eq!(found, [Some(30), None, Some(40), Some(20), Some(60)]);
        table.clear();
        assert_eq!(table.get(Key::from(1)), None);
    }

    #[test]
    fn racing_writers_never_mix_their_entries() {
        let table = HashTable::new(0).unwrap();
        let data_of = |key: u64| key.wrapping_mul(0x9e37_79b9_7f4a_7c15) | 1;
        std::thread::scope(|scope| {
            for thread in 0..4 {
                let table = &table;
                scope.spawn(move || {
                    for key in (0..200_000).map(|round| 1 + (round * 7 + thread) % 16) {
                        assert!(table.get(Key::from(key)).is_none_or(|data| data == data_of(key)));
                        table.put(Key::from(key), data_of(key), |data| (data ^ key) as i32 / 2);
                    }
                });
            }
        });
    }

    #[test]
    fn an_impossible_size_is_an_error() {
        assert!(HashTable::new(usize::MAX).is_err());
    }
}
