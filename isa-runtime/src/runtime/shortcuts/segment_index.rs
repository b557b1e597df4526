//! A shortcut from a code, or from a value, to the segment of a value set that has it.

use core::hint::select_unpredictable;

use super::{Detail, Field, Id, Role, Segment, SegmentList, Table, Tag};

/// The most entries for the codes of one set.
const MOST_CODES: u64 = 1024;
/// The entries for the values of a set with several segments.
const KEYS: usize = 64;

/// The shortcuts that read and store operands. Without them, every slice is empty.
#[derive(Clone, Copy)]
pub struct SlotShortcuts {
    /// One for each list of segments.
    pub sets: &'static [SetIndex],
    /// One for each slot.
    pub fields: &'static [Field],
    /// The entries of every [`SetIndex`].
    pub entries: &'static [Option<Id<Segment>>],
}

/// Where the entries of one value set lie.
#[derive(Clone, Copy, Debug)]
pub struct SetIndex {
    /// A value's entry is `start - 1 - (key & key_mask)`, and a code's is `start + min(code >> shift, limit)`.
    start: u32,
    limit: u16,
    shift: u8,
    key_mask: u8,
}

impl SetIndex {
    /// An index that finds nothing.
    pub const NONE: Self = Self { start: u32::MAX, limit: 0, shift: 0, key_mask: 0 };
    /// Stands for the shift of a set with too many codes to list. Its one entry for them is empty.
    const UNLISTED: u8 = u8::MAX;

    /// The index of a set with these segments, if its entries start at `start`, and where they end.
    const fn plan(segments: &[Segment], list: &[Id<Segment>], start: u32) -> (Self, u32) {
        // Every code from `limit` on belongs to the segment that reaches furthest.
        let (mut edges, mut furthest, mut limit, mut next) = (1 << 63, None, 0, 0);
        while next < list.len() {
            let segment = &segments[list[next].index()];
            next += 1;
            if !matches!(segment.role, Role::Both) {
                continue;
            }
            edges |= segment.first | segment.last.wrapping_add(1) | (segment.step as u64 - 1);
            let (shorter, longer) = match furthest {
                None => (None, segment.last),
                Some(last) if last < segment.last => (Some(last), segment.last),
                Some(last) => (Some(segment.last), last),
            };
            furthest = Some(longer);
            match shorter {
                Some(last) if last >= limit => limit = last.saturating_add(1),
                _ => {}
            }
        }
        let (shift, keys) =
            (edges.trailing_zeros() as u8, [1, 1, 8, KEYS as u32][if list.len() < 3 { list.len() } else { 3 }]);
        let (limit, shift) = if limit >> shift < MOST_CODES { (limit >> shift, shift) } else { (0, Self::UNLISTED) };
        (
            Self { start: start + keys, limit: limit as u16, shift, key_mask: keys as u8 - 1 },
            start + keys + limit as u32 + 1,
        )
    }

    /// Makes `id` the answer for every code that it may have.
    const fn claim_codes(&self, id: Id<Segment>, segment: &Segment, entries: &mut [Option<Id<Segment>>]) {
        if self.shift != Self::UNLISTED && matches!(segment.role, Role::Both) {
            let (mut entry, last, limit) = (segment.first >> self.shift, segment.last >> self.shift, self.limit as u64);
            while entry <= last && entry < limit {
                entries[self.start as usize + entry as usize] = Some(id);
                entry += segment.step as u64;
            }
            if last >= limit {
                entries[self.start as usize + limit as usize] = Some(id);
            }
        }
    }

    /// Makes `answer` the one for every value that `segment` may have.
    const fn claim_values(&self, answer: Option<Id<Segment>>, segment: &Segment, entries: &mut [Option<Id<Segment>>]) {
        // The ends have both signs, and so many neighbours have every key that the numbers can have.
        let (least, greatest) = segment.range();
        entries[self.value_entry(segment.tag, least)] = answer;
        if least == greatest {
            return;
        }
        entries[self.value_entry(segment.tag, greatest)] = answer;
        let mut count = if is_listed(segment.tag) { (segment.last - segment.first) / segment.step as u64 } else { 0 };
        count = if count < KEYS as u64 { count } else { KEYS as u64 };
        while count > 0 {
            let number = segment.number(segment.first + count * segment.step as u64);
            entries[self.value_entry(segment.tag, number)] = answer;
            count -= 1;
        }
    }

    const fn value_entry(&self, tag: Tag, number: i64) -> usize {
        let key = if is_listed(tag) { number_key(number) } else { kind_key(tag, number) };
        self.start as usize - 1 - (key & self.key_mask as usize)
    }
}

/// Whether sets tend to have a segment for each such value: a named register, a float, a keyword or an operation.
#[inline(always)]
const fn is_listed(tag: Tag) -> bool {
    (tag.0 & 0xff7f).wrapping_sub(Tag::REG.0) <= Tag::OPERATION.0 - Tag::REG.0
}

#[inline(always)]
const fn number_key(number: i64) -> usize {
    KEYS / 2 + (number ^ number >> 52) as usize % (KEYS / 2)
}

/// Tells apart kinds, the signs of numbers, and the first thirteen register files.
#[inline(always)]
const fn kind_key(tag: Tag, number: i64) -> usize {
    tag.0.wrapping_add((tag.0 >> 8) * 2).wrapping_add((number >> 63) as u32) as usize % (KEYS / 2)
}

impl SlotShortcuts {
    /// No shortcuts.
    pub const NONE: Self = Self { sets: &[], fields: &[], entries: &[] };

    /// The first segment that holds `code`, if any does. Otherwise it may be any.
    #[inline(always)]
    pub(crate) fn by_code(&self, index: &SetIndex, code: u64) -> Option<Id<Segment>> {
        let entry = (code >> (index.shift & 63)).min(index.limit.into()) as u32;
        *self.entries.get(index.start.wrapping_add(entry) as usize)?
    }

    /// A segment before which none has this value. It has no modifiers. Its codes are valid, and call for a literal
    /// only if it is one itself.
    #[inline(always)]
    pub(crate) fn by_value(&self, index: &SetIndex, tag: Tag, number: i64) -> Option<Id<Segment>> {
        let key = select_unpredictable(is_listed(tag), number_key(number), kind_key(tag, number));
        *self.entries.get(index.start as usize - 1 - (key & usize::from(index.key_mask)))?
    }
}

/// Fills `indexes` with one for each of `sets`, as far as it has room, and gives the number of their entries.
pub const fn plan_set_indexes(
    sets: &Table<SegmentList, Id<Segment>>,
    segments: &[Segment],
    indexes: &mut [SetIndex],
) -> usize {
    let (mut set, mut end) = (0, 0);
    while set < sets.rows.len() {
        let index;
        (index, end) = SetIndex::plan(segments, sets.list_at(set), end);
        if set < indexes.len() {
            indexes[set] = index;
        }
        set += 1;
    }
    end as usize
}

/// The first and the last code that calls for a literal.
const fn literal_codes(segments: &[Segment], mut list: &[Id<Segment>]) -> (u64, u64) {
    let (mut least, mut greatest) = (u64::MAX, 0);
    while let [id, rest @ ..] = list {
        if let &Segment { first, last, detail: Detail::Literal(_), .. } = &segments[id.index()] {
            (least, greatest) =
                (if first < least { first } else { least }, if last > greatest { last } else { greatest });
        }
        list = rest;
    }
    (least, greatest)
}

/// Fills the `entries` that `indexes` point into.
pub const fn fill_set_indexes(
    sets: &Table<SegmentList, Id<Segment>>,
    segments: &[Segment],
    indexes: &[SetIndex],
    entries: &mut [Option<Id<Segment>>],
) {
    let mut set = 0;
    while set < indexes.len() {
        let mut list = sets.list_at(set);
        let (first_literal, last_literal) =
            if sets.rows[set].has(Tag::LITERAL) { literal_codes(segments, list) } else { (u64::MAX, 0) };
        // Earlier segments overwrite later ones.
        while let [earlier @ .., id] = list {
            let segment = &segments[id.index()];
            indexes[set].claim_codes(*id, segment, entries);
            if segment.tag.modifiers() == 0 {
                let is_apart = segment.last < first_literal || segment.first > last_literal;
                let is_sure = matches!(segment.role, Role::Both) && (is_apart || segment.literal().is_some());
                indexes[set].claim_values(if is_sure { Some(*id) } else { None }, segment, entries);
            }
            list = earlier;
        }
        set += 1;
    }
}
