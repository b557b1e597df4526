//! Tables stored as string literals, which compile far faster than arrays of the same data.

/// Little-endian numbers of `WIDTH` bytes each. With a width of 0, every number is 0.
pub(super) struct Numbers<const WIDTH: usize>(pub(super) &'static [u8]);

impl<const WIDTH: usize> Numbers<WIDTH> {
    /// The number at `index`.
    #[inline]
    pub(super) const fn wide(&self, index: usize) -> u64 {
        let (mut number, mut byte) = (0, WIDTH);
        while byte > 0 {
            byte -= 1;
            number = number << 8 | self.0[index * WIDTH + byte] as u64;
        }
        number
    }

    /// The number at `index`, in a table of indices.
    #[inline]
    pub(super) const fn get(&self, index: usize) -> usize {
        self.wide(index) as usize
    }

    /// The number at `index`, in a table that stores 0 for nothing and every number plus one.
    #[inline]
    pub(super) const fn optional(&self, index: usize) -> Option<usize> {
        self.get(index).checked_sub(1)
    }
}

/// Lists of numbers, end to end.
pub(super) struct Lists<const BOUND: usize, const ITEM: usize> {
    /// Where each list starts, then where the last one ends.
    pub(super) bounds: Numbers<BOUND>,
    pub(super) items: Numbers<ITEM>,
}

impl<const BOUND: usize, const ITEM: usize> Lists<BOUND, ITEM> {
    /// The list at `index`.
    #[inline]
    pub(super) fn get(&'static self, index: usize) -> impl ExactSizeIterator<Item = usize> + Clone {
        (self.bounds.get(index)..self.bounds.get(index + 1)).map(|item| self.items.get(item))
    }
}

/// Strings, end to end.
pub(super) struct Strings<const BOUND: usize> {
    /// Where each string starts, then where the last one ends.
    pub(super) bounds: Numbers<BOUND>,
    pub(super) text: &'static str,
}

impl<const BOUND: usize> Strings<BOUND> {
    /// The string at `index`.
    #[inline]
    pub(super) const fn get(&self, index: usize) -> &'static str {
        self.text.split_at(self.bounds.get(index + 1)).0.split_at(self.bounds.get(index)).1
    }

    /// The first index of `wanted`, given the indices of all `count` strings in stably sorted order.
    pub(super) fn find<const WIDTH: usize>(&self, order: &Numbers<WIDTH>, count: usize, wanted: &str) -> Option<usize> {
        let (mut low, mut high) = (0, count);
        while low < high {
            let middle = low.midpoint(high);
            if self.get(order.get(middle)) < wanted {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        (low < count).then(|| order.get(low)).filter(|&index| self.get(index) == wanted)
    }
}
