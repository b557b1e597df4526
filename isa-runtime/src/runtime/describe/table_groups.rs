//! Joins the groups of a generated table while rustc compiles it.

use super::Bounds;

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

    /// All `N` items, and the two parts of their lists' [`Bounds`].
    pub const fn items<const N: usize, const LOW: usize, const HIGH: usize>(
        groups: &[Self],
    ) -> (Option<[I; N]>, [u16; LOW], [u16; HIGH]) {
        let (mut all, mut low, mut high, mut row, mut end) = (None, [0; LOW], [0; HIGH], 0, 0);
        each!(group in if N == 0 { &[] } else { groups }, {
            each!(list in group.lists, {
                each!(item in *list, {
                    match &mut all {
                        Some::<[I; N]>(all) => all[end] = *item,
                        None => all = Some([*item; N]),
                    }
                    end += 1;
                });
                Bounds::set(&mut low, &mut high, row, end);
                row += 1;
            });
        });
        (all, low, high)
    }

    /// All strings with spaces after them up to `N` bytes, and the two parts of their [`Bounds`].
    pub const fn text<const N: usize, const LOW: usize, const HIGH: usize>(
        groups: &[Self],
    ) -> ([u8; N], [u16; LOW], [u16; HIGH]) {
        let (mut all, mut low, mut high, mut row, mut end) = ([b' '; N], [0; LOW], [0; HIGH], 0, 0);
        each!(group in if LOW == 0 { &[] } else { groups }, {
            all.split_at_mut(end).1.split_at_mut(group.text.len()).0.copy_from_slice(group.text.as_bytes());
            each!(length in group.lengths, {
                Bounds::set(&mut low, &mut high, row, end + *length);
                (row, end) = (row + 1, end + *length);
            });
        });
        (all, low, high)
    }
}
