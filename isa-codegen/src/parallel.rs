//! Runs independent work side by side.

use std::{
    panic,
    sync::atomic::{AtomicUsize, Ordering},
    thread,
};

/// Runs `first` on this thread and `second` on another.
pub(crate) fn join<A, B: Send>(first: impl FnOnce() -> A, second: impl FnOnce() -> B + Send) -> (A, B) {
    thread::scope(|scope| {
        let second = scope.spawn(second);
        (first(), second.join().unwrap_or_else(|payload| panic::resume_unwind(payload)))
    })
}

/// Applies `work` to each item on every core, starting with the last. The results are in the order of the items.
pub(crate) fn map<'a, T: Sync, R: Send>(items: &'a [T], work: impl Fn(&'a T) -> R + Sync) -> Vec<R> {
    /// Room for the deepest nesting that a description may have, in an unoptimised build.
    const STACK_SIZE: usize = 64 << 20;
    let taken = AtomicUsize::new(0);
    let run = || {
        let indices = std::iter::from_fn(|| items.len().checked_sub(taken.fetch_add(1, Ordering::Relaxed) + 1));
        indices.map(|index| (index, work(&items[index]))).collect::<Vec<_>>()
    };
    let mut results = thread::scope(|scope| {
        let count = thread::available_parallelism().map_or(1, usize::from).min(items.len());
        let spawn = |_| thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, run).ok();
        let threads: Vec<_> = (0..count).filter_map(spawn).collect();
        let joined =
            threads.into_iter().map(|thread| thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload)));
        // This thread works only if no other could be started.
        joined.flatten().collect::<Vec<_>>().into_iter().chain(run()).collect::<Vec<_>>()
    });
    results.sort_unstable_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}
