//! The general square set: boards to 25x25 in eleven words.

use std::array;

use super::set::set_operators;
use super::{MAX_SIDE, Square, SquareSet};

const STRIDE: usize = MAX_SIDE + 1;
const WORDS: usize = (STRIDE * MAX_SIDE).div_ceil(64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Wide([u64; WORDS]);

impl Wide {
    #[inline(always)]
    fn combine(self, other: Wide, combine: impl Fn(u64, u64) -> u64) -> Wide {
        Wide(array::from_fn(|word| combine(self.0[word], other.0[word])))
    }

    /// Words beyond either end read as empty.
    #[inline(always)]
    fn word(&self, index: usize) -> u64 {
        self.0.get(index).copied().unwrap_or(0)
    }
}

set_operators!(Wide);

/// The word that holds a square, and its bit there.
#[inline(always)]
fn locate(square: Square) -> (usize, u64) {
    let index = square.rank() * STRIDE + square.file();
    (index / 64, 1 << (index % 64))
}

impl SquareSet for Wide {
    const SIDE: usize = MAX_SIDE;
    const EMPTY: Wide = Wide([0; WORDS]);

    #[inline]
    fn of(square: Square) -> Wide {
        Wide::from_squares([square])
    }

    #[inline]
    fn from_squares(squares: impl IntoIterator<Item = Square>) -> Wide {
        let mut set = Wide::EMPTY;
        squares.into_iter().map(locate).for_each(|(word, bit)| set.0[word] |= bit);
        set
    }

    #[inline]
    fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    #[inline]
    fn pop(&mut self) -> Option<Square> {
        let (index, word) = self.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
        let bit = 64 * index + word.trailing_zeros() as usize;
        *word &= *word - 1;
        Some(Square::at(bit % STRIDE, bit / STRIDE))
    }

    #[inline]
    fn rank(self, rank: usize) -> u32 {
        let first = rank * STRIDE;
        let window = u128::from(self.word(first / 64)) | u128::from(self.word(first / 64 + 1)) << 64;
        (window >> (first % 64)) as u32 % (1 << MAX_SIDE)
    }

    #[inline(always)]
    fn up(self, bits: usize) -> Wide {
        Wide(array::from_fn(|index| self.0[index] << bits | self.word(index.wrapping_sub(1)) >> (64 - bits)))
    }

    #[inline(always)]
    fn down(self, bits: usize) -> Wide {
        Wide(array::from_fn(|index| self.0[index] >> bits | self.word(index + 1) << (64 - bits)))
    }

    #[inline]
    fn words(self) -> impl Iterator<Item = u64> {
        self.0.into_iter()
    }

    #[inline(always)]
    fn contains(self, square: Square) -> bool {
        let (word, bit) = locate(square);
        self.word(word) & bit != 0
    }
}
