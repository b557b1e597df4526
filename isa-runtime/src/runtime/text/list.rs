//! Sets of registers in assembly text: `r0, r4-r7, lr`.

use super::{Cursor, Detail, Id, Operand, Reg, RegList, Tag, Text, ValueSet, low_bits};

impl Cursor<'_> {
    /// Reads a set of registers, if one of `sets` has such values. It may be empty. It ends before a separator that no
    /// register of its file follows.
    #[inline(never)]
    pub(crate) fn register_set(&mut self, sets: &[Id<ValueSet>]) -> Option<Operand> {
        let (isa, mut mask) = (self.isa, 0);
        let (tag, separator) =
            sets.iter().flat_map(|&set| isa.segments(set)).find_map(|segment| match segment.detail {
                Detail::List(separator, _) => Some((segment.tag, separator)),
                _ => None,
            })?;
        let mut after = *self;
        while let Some(more) = after.member_range(tag) {
            (mask, *self) = (mask | more, after);
            if !after.eat(separator) {
                break;
            }
        }
        Some(Operand::new(isa, tag, mask as i64))
    }

    /// Reads one register, or an ascending range, as a mask.
    fn member_range(&mut self, tag: Tag) -> Option<u64> {
        let (first, mut after) = (self.member(tag)?, *self);
        let last = if after.eat(b'-') { after.member(tag).filter(|last| last.index >= first.index) } else { None };
        if last.is_some() {
            *self = after;
        }
        let last = last.unwrap_or(first);
        Some(low_bits(last.index as u8 + last.count) >> first.index << first.index)
    }

    fn member(&mut self, tag: Tag) -> Option<Reg> {
        self.peek();
        let reg = self.registers()?.ok()?;
        (reg.file.index() == tag.file() && reg.index.saturating_add(reg.count.into()) <= u64::BITS).then_some(reg)
    }
}

impl Text {
    /// Writes a set of registers. With `ranges`, three or more consecutive registers become a range.
    #[inline(never)]
    pub(crate) fn put_list(&mut self, start: usize, list: RegList, separator: u8, ranges: bool) -> usize {
        let (mut at, mut rest) = (start, list.mask);
        while rest != 0 {
            let first = rest.trailing_zeros();
            let count = Some((rest >> first).trailing_ones()).filter(|&count| ranges && count > 2).unwrap_or(1);
            if at != start {
                at = self.put(at, &[separator, b' '][..1 + usize::from(separator == b',')]);
            }
            at = self.put_reg(at, Reg::new(list.file, first, 1));
            if count > 1 {
                at = self.put(at, b"-");
                at = self.put_reg(at, Reg::new(list.file, first + count - 1, 1));
            }
            rest ^= low_bits(count as u8) << first;
        }
        at
    }
}
