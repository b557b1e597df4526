//! Runs independent work side by side.

use std::{panic, thread};

/// Runs `first` on this thread and `second` on another.
pub(crate) fn join<A, B: Send>(first: impl FnOnce() -> A, second: impl FnOnce() -> B + Send) -> (A, B) {
    thread::scope(|scope| {
        let second = scope.spawn(second);
        (first(), second.join().unwrap_or_else(|payload| panic::resume_unwind(payload)))
    })
}
