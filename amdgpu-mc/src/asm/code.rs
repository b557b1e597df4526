//! The code that one pass produces.

/// The largest code that is assembled, in bytes.
pub const MAX_CODE_SIZE: u64 = 1 << 30;

/// A repeated pattern, after as many zeros as make the rest of `size` a multiple of its width.
#[derive(Clone, Copy)]
pub(super) struct Fill {
    /// In little-endian order.
    pub(super) pattern: u64,
    pub(super) width: usize,
    pub(super) size: u64,
}

/// Bytes, and fills that are written out only at the end, so that a pass never pays for their size.
#[derive(Default)]
pub(super) struct Code {
    pub(super) bytes: Vec<u8>,
    /// Each with the number of `bytes` before it.
    fills: Vec<(usize, Fill)>,
    filled: u64,
}

impl Code {
    /// The address of the next byte.
    pub(super) fn address(&self) -> u64 {
        self.bytes.len() as u64 + self.filled
    }

    pub(super) fn fill(&mut self, fill: Fill) {
        self.filled += fill.size;
        self.fills.push((self.bytes.len(), fill));
    }

    pub(super) fn zeros(&mut self, size: u64) {
        self.fill(Fill { pattern: 0, width: 1, size });
    }

    pub(super) fn clear(&mut self) {
        self.bytes.clear();
        self.fills.clear();
        self.filled = 0;
    }

    pub(super) fn into_bytes(self) -> Vec<u8> {
        if self.filled == 0 {
            return self.bytes;
        }
        let (mut all, mut done) = (Vec::with_capacity(self.address() as usize), 0);
        for (position, Fill { pattern, width, size }) in self.fills {
            all.extend_from_slice(&self.bytes[done..position]);
            all.resize(all.len() + size as usize % width, 0);
            all.append(&mut pattern.to_le_bytes()[..width].repeat(size as usize / width));
            done = position;
        }
        all.extend_from_slice(&self.bytes[done..]);
        all
    }
}
