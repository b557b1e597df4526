//! Stack and threads, taken as they are needed and as the process can afford them.

use std::sync::OnceLock;
use std::thread;

/// Runs one step of a recursion whose depth the input decides. If the stack is low, the step gets a new segment.
#[inline]
pub(crate) fn with_stack<T>(step: impl FnOnce() -> T) -> T {
    /// More than is used between two calls, even in an unoptimised build.
    const RED_ZONE: usize = 256 << 10;
    const SEGMENT: usize = 2 << 20;
    stacker::maybe_grow(RED_ZONE, SEGMENT, step)
}

/// How many threads it pays to work on, counting the caller's: one for each core, or fewer under `ulimit -v` or `-d`.
///
/// Starting a thread can still fail, at a limit on processes for instance.
pub fn available_threads() -> usize {
    /// Each thread costs a stack, and with glibc a heap that takes 128 MiB of address space to set up. Where that fails,
    /// each allocation takes pages of its own. Most of a limit should be left for the work itself.
    const MEMORY_PER_THREAD: u64 = 512 << 20;
    static THREADS: OnceLock<usize> = OnceLock::new();
    *THREADS.get_or_init(|| {
        let affordable = usize::try_from(memory_limit() / MEMORY_PER_THREAD).unwrap_or(usize::MAX);
        thread::available_parallelism().map_or(1, usize::from).min(affordable).max(1)
    })
}

/// Other systems do not enforce these limits, or have no allocator that needs the care.
fn memory_limit() -> u64 {
    #[cfg(target_os = "linux")]
    let limits = [rlimit::Resource::AS, rlimit::Resource::DATA].map(|limit| limit.get_soft().ok());
    #[cfg(not(target_os = "linux"))]
    let limits = [None];
    limits.into_iter().flatten().min().unwrap_or(u64::MAX)
}
