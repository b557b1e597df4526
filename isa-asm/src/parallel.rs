//! Works on every core, and delivers the results in order.

use std::{
    collections::BTreeMap,
    sync::{Condvar, Mutex, MutexGuard, PoisonError},
    thread,
};

/// More threads than this only wait for the one that delivers.
const MAX_THREADS: usize = 16;

/// How many results may wait for each thread. It bounds memory when the consumer is slow.
const BACKLOG: usize = 3;

struct Queue<Jobs, R, E> {
    jobs: Jobs,
    taken: usize,
    delivered: usize,
    ready: BTreeMap<usize, R>,
    spare: Vec<R>,
    stopped: bool,
    error: Option<E>,
}

struct OnDrop<F: Fn()>(F);

impl<F: Fn()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        self.0();
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Does each job, and runs `deliver` on each result in the order of the jobs, until `deliver` fails.
///
/// Each thread works with a function of its own from `new_worker`. Results are reused, so `deliver` must leave
/// them empty. `job_count` is an estimate; it keeps small work on the calling thread.
pub(crate) fn in_order<J, R: Default + Send, E: Send, W: FnMut(J, &mut R)>(
    jobs: impl Iterator<Item = J> + Send,
    job_count: usize,
    new_worker: impl Fn() -> W + Sync,
    deliver: impl FnMut(&mut R) -> Result<(), E> + Send,
) -> Result<(), E> {
    let cores = if job_count > 1 { thread::available_parallelism().map_or(1, usize::from) } else { 1 };
    let threads = cores.min(job_count).clamp(1, MAX_THREADS);
    let (ready, spare) = (BTreeMap::new(), Vec::new());
    let queue =
        Mutex::new(Queue { jobs: jobs.fuse(), taken: 0, delivered: 0, ready, spare, stopped: false, error: None });
    let (deliver, progress) = (Mutex::new(deliver), Condvar::new());
    let worker = || {
        // However a thread ends, a panic included, the others must not wait for it.
        let _stop = OnDrop(|| {
            lock(&queue).stopped = true;
            progress.notify_all();
        });
        let mut work = new_worker();
        let mut state = lock(&queue);
        loop {
            while !state.stopped && state.taken - state.delivered >= BACKLOG * threads {
                state = progress.wait(state).unwrap_or_else(PoisonError::into_inner);
            }
            let Some(job) = (if state.stopped { None } else { state.jobs.next() }) else { return };
            let (index, mut result) = (state.taken, state.spare.pop().unwrap_or_default());
            state.taken += 1;
            drop(state);
            work(job, &mut result);
            state = lock(&queue);
            state.ready.insert(index, result);
            // Whoever holds the next result delivers it, so no thread sleeps while there is work.
            while let (next, Queue { ready, .. }) = (state.delivered, &mut *state)
                && let Some(mut result) = ready.remove(&next)
            {
                drop(state);
                let outcome = lock(&deliver)(&mut result);
                state = lock(&queue);
                if let Err(error) = outcome {
                    state.error = Some(error);
                    return;
                }
                state.delivered += 1;
                state.spare.push(result);
                progress.notify_all();
            }
        }
    };
    thread::scope(|scope| {
        // If the system refuses a thread, the rest do its share.
        (1..threads).for_each(|_| drop(thread::Builder::new().spawn_scoped(scope, worker)));
        worker();
    });
    lock(&queue).error.take().map_or(Ok(()), Err)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_arrive_in_order_until_delivery_fails() {
        let mut seen = Vec::new();
        let work = |job: usize, result: &mut usize| {
            (0..job % 7).for_each(|_| thread::yield_now());
            *result = job;
        };
        let outcome = in_order(
            0..,
            usize::MAX,
            || work,
            |&mut result| {
                seen.push(result);
                if result == 500 { Err("full") } else { Ok(()) }
            },
        );
        assert_eq!((outcome, seen), (Err("full"), (0..=500).collect()));
    }

    #[test]
    #[should_panic]
    fn a_panic_does_not_leave_other_threads_waiting() {
        let _ = in_order(0.., usize::MAX, || |job: usize, (): &mut ()| assert_ne!(job, 9), |()| Ok::<(), ()>(()));
    }
}
