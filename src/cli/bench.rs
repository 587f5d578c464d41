//! `otrera bench`. Its node count is a fingerprint: it changes only when the engine's play does.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use crate::engine::workload;
use crate::sys::Simd;

const EVALUATION_TIME: Duration = Duration::from_secs(1);

pub fn run() -> anyhow::Result<()> {
    let mut output = io::stdout().lock();
    writeln!(output, "path {}", Simd::active())?;

    let evaluate = workload::evaluation();
    let (started, mut evaluations) = (Instant::now(), 0);
    while started.elapsed() < EVALUATION_TIME {
        evaluations += evaluate();
    }
    writeln!(output, "{} evaluations/s", per_second(evaluations, started))?;

    let mut search = workload::search(workload::BENCH_DEPTH)?;
    let started = Instant::now();
    let nodes = search();
    Ok(writeln!(output, "{nodes} nodes {} nps", per_second(nodes, started))?)
}

fn per_second(count: u64, started: Instant) -> u64 {
    (count as f64 / started.elapsed().as_secs_f64()) as u64
}
