//! Each thread's working memory for the kernel. On the stack it would have to be cleared for every batch.

#![allow(unsafe_code)]

use std::cell::RefCell;

use bytemuck::{Pod, Zeroable, from_bytes_mut, must_cast_slice_mut};

/// Enough for any kernel. A batch touches about a fifth of it.
const BYTES: usize = 160 << 10;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct CacheLine([u8; 64]);

/// Memory that is not yet in use. It holds whatever the last batch left.
pub struct Scratch<'a>(&'a mut [CacheLine]);

impl<'a> Scratch<'a> {
    #[inline(always)]
    pub fn with<T>(work: impl FnOnce(Scratch) -> T) -> T {
        thread_local! {
            static LINES: RefCell<Box<[CacheLine]>> =
                RefCell::new(bytemuck::zeroed_slice_box(BYTES / size_of::<CacheLine>()));
        }
        LINES.with_borrow_mut(|lines| work(Scratch(lines)))
    }

    /// The same memory, for a while. What is reused soon is still in the cache.
    #[inline(always)]
    pub fn borrow(&mut self) -> Scratch<'_> {
        Scratch(self.0)
    }

    #[inline(always)]
    pub fn take<T: Pod>(&mut self) -> &'a mut T {
        let (taken, rest) = std::mem::take(&mut self.0).split_at_mut(size_of::<T>().div_ceil(size_of::<CacheLine>()));
        self.0 = rest;
        from_bytes_mut(&mut must_cast_slice_mut(taken)[..size_of::<T>()])
    }
}

/// The vector that begins at `first`. The safe casts leave a call in the kernel unless the whole program is optimised.
#[inline(always)]
pub fn read<V: Pod, T: Pod>(row: &[T], first: usize) -> V {
    let part = &row[first..first + size_of::<V>().div_ceil(size_of::<T>())];
    // SAFETY: the slice is long enough, and both types are plain data.
    unsafe { part.as_ptr().cast::<V>().read_unaligned() }
}

#[inline(always)]
pub fn write<V: Pod, T: Pod>(vector: V, row: &mut [T], first: usize) {
    let part = &mut row[first..first + size_of::<V>().div_ceil(size_of::<T>())];
    // SAFETY: as above.
    unsafe { part.as_mut_ptr().cast::<V>().write_unaligned(vector) }
}
