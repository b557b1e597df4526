//! Remembers the output for recent instructions. Compiled code repeats most of its instructions exactly, and copying
//! the earlier output is several times faster than parsing or printing one again.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

/// With more slots, fewer fit a core's own cache.
const MAX_SLOTS: usize = 1 << 12;

/// A table in which each key has one slot, and takes it from whatever was there.
pub(crate) struct Memo<K> {
    slots: Vec<(Option<K>, Vec<u8>)>,
}

impl<K: Copy + Eq + Hash> Memo<K> {
    /// A table for a job of about `count` instructions.
    pub(crate) fn new(count: usize) -> Self {
        Self { slots: vec![(None, Vec::new()); (count / 16).next_power_of_two().min(MAX_SLOTS)] }
    }

    /// Empties the table.
    pub(crate) fn forget(&mut self) {
        self.slots.iter_mut().for_each(|(known, _)| *known = None);
    }

    /// Appends what `produce` appends for `key`, which must be the same every time. Returns false, and remembers
    /// nothing, if `produce` does.
    #[inline(always)]
    pub(crate) fn append(&mut self, key: K, out: &mut Vec<u8>, produce: impl FnOnce(&mut Vec<u8>) -> bool) -> bool {
        let index = FxBuildHasher.hash_one(key) as usize & (self.slots.len() - 1);
        let ((known, output), start) = (&mut self.slots[index], out.len());
        if *known == Some(key) {
            out.extend_from_slice(output);
        } else if produce(out) {
            output.clear();
            output.extend_from_slice(&out[start..]);
        } else {
            return false;
        }
        // An equal key that refers to text is nearer in memory than the one before it.
        *known = Some(key);
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_success_is_remembered_and_only_for_its_own_key() {
        let (mut memo, mut out, mut produced) = (Memo::new(0), Vec::new(), Vec::new());
        for key in [1, 1, 0, 0, 1, 2, 1] {
            let succeeded = memo.append(key, &mut out, |out| {
                produced.push(key);
                out.extend((key != 0).then_some(key));
                key != 0
            });
            assert_eq!(succeeded, key != 0);
        }
        assert_eq!((out, produced), (vec![1, 1, 1, 2, 1], vec![1, 0, 0, 2, 1]));
    }
}
