//! Packing an entry into the one word that a slot holds.

/// Some bits of a word.
#[derive(Clone, Copy)]
pub struct Field {
    shift: u32,
    bits: u32,
}

impl Field {
    pub const fn lowest(bits: u32) -> Field {
        Field { shift: 0, bits }
    }

    /// The field just above this one. As a constant, it does not compile unless it fits.
    pub const fn then(self, bits: u32) -> Field {
        assert!(self.shift + self.bits + bits <= u64::BITS);
        Field { shift: self.shift + self.bits, bits }
    }

    /// The largest value that it holds.
    pub const fn max(self) -> u32 {
        (1 << self.bits) - 1
    }

    /// Higher bits of `value` are dropped.
    pub fn pack(self, value: u32) -> u64 {
        u64::from(value & self.max()) << self.shift
    }

    /// The word with `value` in this field.
    pub fn replace(self, word: u64, value: u32) -> u64 {
        word & !self.pack(u32::MAX) | self.pack(value)
    }

    pub fn unpack(self, word: u64) -> u32 {
        (word >> self.shift) as u32 & self.max()
    }
}
