//! `otrera params`, which tells the tuner what it can set.

use std::io::{self, Write};

use crate::engine::TUNABLES;

pub fn run() -> anyhow::Result<()> {
    for tunable in TUNABLES {
        let (least, most) = (tunable.range.start(), tunable.range.end());
        writeln!(io::stdout(), "{} {} {least} {most}", tunable.name, tunable.value)?;
    }
    Ok(())
}
