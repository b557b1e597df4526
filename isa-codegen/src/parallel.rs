//! Runs independent work side by side, or in turn where no other thread can be had.

use std::{
    panic,
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicUsize, Ordering},
    },
    thread::{self, Scope, ScopedJoinHandle},
};

use isa_dsl::available_threads;

/// Room for the deepest nesting that the readers allow, in an unoptimised build.
const STACK: usize = 4 << 20;

/// Runs `work` with [`STACK`] to spare, however little its caller has.
pub(crate) fn with_stack<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(STACK, STACK + STACK / 4, work)
}

/// Runs `first` on this thread, and `second` on another or else afterwards.
pub(crate) fn join<A, B: Send>(first: impl FnOnce() -> A, second: impl FnOnce() -> B + Send) -> (A, B) {
    let second = Mutex::new(Some(second));
    let run_second = || second.lock().unwrap_or_else(PoisonError::into_inner).take().map(|second| second());
    thread::scope(|scope| {
        let helper = if available_threads() > 1 { spawn(scope, run_second) } else { None };
        let first = with_stack(first);
        let second = helper.map_or_else(|| with_stack(run_second), finish);
        (first, second.expect("only one thread runs it"))
    })
}

/// Applies `work` to each item on every core, starting with the last. The results are in the order of the items.
pub(crate) fn map<'a, T: Sync, R: Send>(items: &'a [T], work: impl Fn(&'a T) -> R + Sync) -> Vec<R> {
    let taken = AtomicUsize::new(0);
    let run = || {
        let indices = std::iter::from_fn(|| items.len().checked_sub(taken.fetch_add(1, Ordering::Relaxed) + 1));
        indices.map(|index| (index, work(&items[index]))).collect::<Vec<_>>()
    };
    let mut results = thread::scope(|scope| {
        let helpers: Vec<_> = (1..available_threads().min(items.len())).map_while(|_| spawn(scope, run)).collect();
        let mut results = with_stack(run);
        results.extend(helpers.into_iter().flat_map(finish));
        results
    });
    results.sort_unstable_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}

fn spawn<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: impl FnOnce() -> T + Send + 'scope,
) -> Option<ScopedJoinHandle<'scope, T>> {
    thread::Builder::new().stack_size(STACK + STACK / 4).spawn_scoped(scope, work).ok()
}

fn finish<T>(thread: ScopedJoinHandle<T>) -> T {
    thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
}
