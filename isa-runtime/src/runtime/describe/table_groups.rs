//! Joins the groups of a generated table while rustc compiles it.

/// The rows that are compiled under one condition.
pub struct Group<R: 'static, I: 'static> {
    /// The rows.
    pub rows: &'static [R],
    /// The list of each.
    pub lists: &'static [&'static [I]],
    /// The length of the string of each.
    pub lengths: &'static [usize],
    /// Their strings, end to end.
    pub text: &'static str,
}

/// The sum of the first `count` of `sizes`.
pub const fn sum_before(sizes: &[usize], count: usize) -> usize {
    if count == 0 { 0 } else { sum_before(sizes, count - 1) + sizes[count - 1] }
}

/// Runs `body` with each element. Iterators are not available in constants.
macro_rules! each {
    ($element:ident in $slice:expr, $body:block) => {{
        let mut rest = $slice;
        while let [$element, others @ ..] = rest {
            $body
            rest = others;
        }
    }};
}

impl<R: Copy, I: Copy> Group<R, I> {
    /// The number of items of all `groups`, and the bytes of their strings.
    pub const fn totals(groups: &[Self]) -> (usize, usize) {
        let (mut items, mut bytes) = (0, 0);
        each!(group in groups, {
            each!(list in group.lists, { items += list.len() });
            bytes += group.text.len();
        });
        (items, bytes)
    }

    /// All `N` rows. With none, there is nothing to make an array of.
    pub const fn rows<const N: usize>(groups: &[Self]) -> Option<[R; N]> {
        let [Self { rows: [first, ..], .. }, ..] = groups else { return None };
        let mut all = [*first; N];
        let mut free: &mut [R] = &mut all;
        each!(group in groups, {
            let own;
            (own, free) = free.split_at_mut(group.rows.len());
            own.copy_from_slice(group.rows);
        });
        Some(all)
    }

    /// All `N` items, and where each list starts. `BOUNDS` is one more than the number of rows, or 0 with no items.
    pub const fn items<const N: usize, const BOUNDS: usize>(groups: &[Self]) -> (Option<[I; N]>, [u32; BOUNDS]) {
        let (mut all, mut bounds, mut row, mut end) = (None, [0; BOUNDS], 0, 0);
        each!(group in if N == 0 { &[] } else { groups }, {
            each!(list in group.lists, {
                each!(item in *list, {
                    match &mut all {
                        Some::<[I; N]>(all) => all[end] = *item,
                        None => all = Some([*item; N]),
                    }
                    end += 1;
                });
                row += 1;
                bounds[row] = end as u32;
            });
        });
        (all, bounds)
    }

    /// All strings with spaces after them up to `N` bytes, and where each starts. `BOUNDS` is as for items.
    pub const fn text<const N: usize, const BOUNDS: usize>(groups: &[Self]) -> ([u8; N], [u32; BOUNDS]) {
        let (mut all, mut bounds, mut row) = ([b' '; N], [0; BOUNDS], 0);
        each!(group in if BOUNDS == 0 { &[] } else { groups }, {
            let free = all.split_at_mut(bounds[row] as usize).1;
            free.split_at_mut(group.text.len()).0.copy_from_slice(group.text.as_bytes());
            each!(length in group.lengths, {
                bounds[row + 1] = bounds[row] + *length as u32;
                row += 1;
            });
        });
        (all, bounds)
    }
}
