//! Shares the parsing between two threads. The preprocessor's parses when the evaluator is about to run out of
//! statements, and once it has no other work. The evaluator's parses rather than wait.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Condvar, Mutex, MutexGuard, OnceLock, PoisonError};

use super::batch::{self, Attempt, Parsed};
use crate::source::{Piece, Scanned};

/// How many batches may wait for the evaluator: enough to even out the two threads' work, in little memory.
const LOOKAHEAD: usize = 32;
/// With fewer batches than this waiting, parsing is more urgent than preprocessing.
const LOW_SUPPLY: usize = 3;
/// The preprocessor leaves this many pieces for the evaluator's thread to parse.
const SPARE_PIECES: usize = 2;

/// The pieces between the preprocessor and the evaluator.
#[derive(Default)]
pub(crate) struct Queue {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    /// The pieces that no thread has taken yet, and the number of the first.
    unclaimed: VecDeque<Piece>,
    claimed: usize,
    ready: BTreeMap<usize, Attempt>,
    /// One of the ends has been dropped.
    is_closed: bool,
    /// Waking is a system call, so it is done only if a thread waits.
    has_sleeper: bool,
}

type Locked<'a> = MutexGuard<'a, State>;

impl Queue {
    /// The preprocessor's end and the evaluator's.
    pub fn ends(&self) -> (Feeder<'_>, Parser<'_>) {
        (Feeder(End(self)), Parser(End(self)))
    }

    fn lock(&self) -> Locked<'_> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait<'a>(&self, mut state: Locked<'a>) -> Locked<'a> {
        state.has_sleeper = true;
        self.changed.wait(state).unwrap_or_else(PoisonError::into_inner)
    }

    fn wake(&self, state: &mut State) {
        if std::mem::take(&mut state.has_sleeper) {
            self.changed.notify_all();
        }
    }

    /// Parses the first unclaimed piece, without holding the lock.
    fn parse_next<'a>(&'a self, mut state: Locked<'a>) -> Locked<'a> {
        let Some(piece) = state.unclaimed.pop_front() else { return state };
        let index = state.claimed;
        state.claimed += 1;
        drop(state);
        let batch = batch::parse(piece);
        let mut state = self.lock();
        state.ready.insert(index, batch);
        self.wake(&mut state);
        state
    }
}

/// Lets the other thread go when this one stops, even by a panic.
struct End<'a>(&'a Queue);

impl Drop for End<'_> {
    fn drop(&mut self) {
        let mut state = self.0.lock();
        state.is_closed = true;
        self.0.wake(&mut state);
    }
}

/// Takes pieces from the preprocessor.
pub(crate) struct Feeder<'a>(End<'a>);

impl Feeder<'_> {
    /// Takes the next piece. This never waits, so the evaluator may wait for the end of the program.
    pub fn push(&self, piece: Piece) {
        let End(queue) = self.0;
        let mut state = queue.lock();
        state.unclaimed.push_back(piece);
        queue.wake(&mut state);
        if state.unclaimed.len() > SPARE_PIECES && state.ready.len() < LOW_SUPPLY {
            drop(queue.parse_next(state));
        }
    }

    /// Parses until there is no piece left, or the evaluator wants no more.
    pub fn finish(self) {
        let End(queue) = self.0;
        let mut state = queue.lock();
        while !state.is_closed && !state.unclaimed.is_empty() {
            state = if state.ready.len() < LOOKAHEAD { queue.parse_next(state) } else { queue.wait(state) };
        }
        drop(state);
    }
}

/// Gives the evaluator its statements.
pub(crate) struct Parser<'a>(End<'a>);

impl Parser<'_> {
    /// Hands each batch of top-level statements to `consume`, in order, with the offset of its end, until `consume`
    /// returns false.
    pub fn run(self, scanned: &OnceLock<Scanned>, mut consume: impl FnMut(&[Parsed], usize) -> bool) {
        for batch in (0..).map_while(|index| self.batch(index)) {
            let batch = batch.unwrap_or_else(|backing| batch::parse_singly(*backing, &scanned.wait().source));
            if !consume(batch.borrow_dependent(), batch.borrow_owner().piece.end()) {
                return;
            }
        }
    }

    fn batch(&self, index: usize) -> Option<Attempt> {
        let End(queue) = self.0;
        let mut state = queue.lock();
        loop {
            if let Some(batch) = state.ready.remove(&index) {
                if state.ready.len() <= LOOKAHEAD / 2 {
                    queue.wake(&mut state);
                }
                return Some(batch);
            } else if !state.unclaimed.is_empty() && state.ready.len() < LOOKAHEAD {
                state = queue.parse_next(state);
            } else if state.is_closed {
                return None;
            } else {
                state = queue.wait(state);
            }
        }
    }
}
