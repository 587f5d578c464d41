//! Move generation, evaluation and search. Set `OTRERA_SIMD` to compare the paths.
#![allow(missing_docs, reason = "criterion's macros make public functions")]

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use otrera::game::{Position, perft};
use otrera::workload;

/// Times `work`, which returns how many items it handled.
fn measure(criterion: &mut Criterion, group: &str, name: &str, mut work: impl FnMut() -> u64) {
    let mut group = criterion.benchmark_group(group);
    group.sample_size(20).throughput(Throughput::Elements(work()));
    group.bench_function(name, |bencher| bencher.iter(&mut work));
}

fn move_generation(criterion: &mut Criterion) {
    let (tuned, wide) = (Position::default(), Position::start(25, 25).unwrap());
    measure(criterion, "moves", "list 10x10", || black_box(&tuned).legal_moves().len() as u64);
    measure(criterion, "moves", "list 25x25", || black_box(&wide).legal_moves().len() as u64);
    measure(criterion, "moves", "perft 2", || perft(black_box(&tuned), 2));
}

fn evaluation(criterion: &mut Criterion) {
    measure(criterion, "evaluation", "batches", workload::evaluation());
}

fn search(criterion: &mut Criterion) {
    measure(criterion, "search", "depth 6", workload::search(6).unwrap());
}

criterion_group!(benches, move_generation, evaluation, search);
criterion_main!(benches);
