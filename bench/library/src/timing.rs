//! Times loops on a machine that may have other work.

use std::{
    hint::black_box,
    time::{Duration, Instant},
};

/// The time that `work` takes on all `pieces`, in order. For each piece, the fastest of `runs` counts: a short stretch
/// is far likelier than a long one to run undisturbed.
pub fn fastest<P>(pieces: &[P], runs: u32, work: impl Fn(&P) -> u64) -> Duration {
    let mut best = vec![Duration::MAX; pieces.len()];
    for _ in 0..runs {
        for (piece, best) in pieces.iter().zip(&mut best) {
            let start = Instant::now();
            black_box(work(black_box(piece)));
            *best = start.elapsed().min(*best);
        }
    }
    best.into_iter().sum()
}
