//! Memoizes results by the inputs that they were worked out from.
//!
//! Work on one key asks for inputs in an order that depends only on the answers so far. So all that is known about a
//! key forms a tree, and a look-up follows it by asking the same things.

use std::hash::Hash;

use rustc_hash::FxHashMap;

/// The number of an input, and a number that stands for its answer.
pub(crate) type Dependency = (usize, u64);

/// A position in a tree.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Cursor(usize);

/// What comes next in a look-up.
#[derive(Clone, Copy)]
pub(crate) enum Step<V> {
    /// Find the answer to this input.
    Ask(usize),
    Done(V),
}

pub(crate) struct MemoTable<K, V> {
    roots: FxHashMap<K, Cursor>,
    /// Each step, with the answer that leads to the one after it.
    steps: Vec<(Step<V>, u64)>,
    /// Where other answers lead.
    forks: FxHashMap<(Cursor, u64), Cursor>,
}

impl<K, V> Default for MemoTable<K, V> {
    fn default() -> Self {
        Self { roots: FxHashMap::default(), steps: Vec::new(), forks: FxHashMap::default() }
    }
}

impl<K: Hash + Eq, V: Copy> MemoTable<K, V> {
    pub fn start(&self, key: &K) -> Option<Cursor> {
        self.roots.get(key).copied()
    }

    pub fn step(&self, at: Cursor) -> Step<V> {
        self.steps[at.0].0
    }

    /// Where `answer` leads from a step that asks, if it has been given before.
    pub fn follow(&self, at: Cursor, answer: u64) -> Option<Cursor> {
        if self.steps[at.0].1 == answer { Some(Cursor(at.0 + 1)) } else { self.forks.get(&(at, answer)).copied() }
    }

    /// Adds a result that a look-up did not find. `dependencies` has each input once, in the order of asking.
    pub fn insert(&mut self, key: K, dependencies: &[Dependency], value: V) {
        let new = Cursor(self.steps.len());
        let (mut at, mut rest) = (*self.roots.entry(key).or_insert(new), dependencies);
        while at != new {
            let &[(input, answer), ref after @ ..] = rest else { unreachable!("a look-up would have found this") };
            debug_assert!(matches!(self.step(at), Step::Ask(asked) if asked == input), "the work skipped an input");
            at = self.follow(at, answer).unwrap_or_else(|| *self.forks.entry((at, answer)).or_insert(new));
            rest = after;
        }
        for &(input, answer) in rest {
            self.steps.push((Step::Ask(input), answer));
        }
        self.steps.push((Step::Done(value), 0));
    }
}
