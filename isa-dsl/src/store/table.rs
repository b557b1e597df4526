//! The hash set behind interning.

/// Not zero, since zeroed pages would fault twice: once when probed, and again when written.
const EMPTY: u64 = u64::MAX;

/// A set of indices into an arena that the caller owns.
///
/// Each slot holds a hash beside its index, so a probe touches one cache line and growth never reads the arena. It is
/// also not generic, which keeps it quick in the unoptimised builds that build scripts get.
pub(crate) struct IndexTable {
    /// [`EMPTY`], or the hash in the high half and the index in the low half.
    slots: Vec<u64>,
    len: usize,
}

/// A search in progress.
pub(crate) struct Probe {
    hash: u32,
    slot: usize,
}

impl Default for IndexTable {
    fn default() -> Self {
        Self { slots: vec![EMPTY; 64], len: 0 }
    }
}

impl IndexTable {
    #[inline(always)]
    pub fn probe(&self, hash: u32) -> Probe {
        Probe { hash, slot: hash as usize & (self.slots.len() - 1) }
    }

    /// The next index stored under the probe's hash.
    #[inline(always)]
    pub fn candidate(&self, probe: &mut Probe) -> Option<u32> {
        loop {
            let entry = self.slots[probe.slot];
            if entry == EMPTY {
                return None;
            }
            probe.slot = (probe.slot + 1) & (self.slots.len() - 1);
            if (entry >> 32) as u32 == probe.hash {
                return Some(entry as u32);
            }
        }
    }

    /// Adds `index` where `probe` ran out of candidates.
    #[inline(always)]
    pub fn insert(&mut self, probe: Probe, index: u32) {
        self.slots[probe.slot] = (probe.hash as u64) << 32 | index as u64;
        self.len += 1;
        if self.len * 4 > self.slots.len() * 3 {
            self.grow();
        }
    }

    #[cold]
    fn grow(&mut self) {
        let mask = self.slots.len() * 2 - 1;
        let mut slots = vec![EMPTY; mask + 1];
        for &entry in &self.slots {
            if entry != EMPTY {
                let mut slot = (entry >> 32) as usize & mask;
                while slots[slot] != EMPTY {
                    slot = (slot + 1) & mask;
                }
                slots[slot] = entry;
            }
        }
        self.slots = slots;
    }

    pub fn bytes(&self) -> usize {
        self.slots.len() * size_of::<u64>()
    }
}

/// Folds two words into a running hash.
#[inline(always)]
pub(crate) fn mix(hash: u64, low: u32, high: u32) -> u64 {
    let product = (hash ^ (low as u64 | (high as u64) << 32) ^ 0x243f_6a88_85a3_08d3) as u128 * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}
