//! One machine's part of a numbered list of jobs.

use std::str::FromStr;

/// Part `index` of `count`, from 1. Jobs are dealt out in turn, so a longer list leaves each where it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
#[display("{index}/{count}")]
pub struct Shard {
    index: u32,
    count: u32,
}

crate::sys::stored_as_text!(Shard);

impl Shard {
    pub const WHOLE: Shard = Shard { index: 1, count: 1 };

    /// Jobs are numbered from 0.
    pub fn holds(self, job: u32) -> bool {
        job % self.count == self.index - 1
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Shard, Self::Err> {
        let (index, count) = text.split_once('/').unwrap_or_default();
        match (index.trim().parse(), count.trim().parse()) {
            (Ok(index), Ok(count)) if (1..=count).contains(&index) => Ok(Shard { index, count }),
            _ => Err("a shard is I/N with I from 1 to N, as in 1/4"),
        }
    }
}
