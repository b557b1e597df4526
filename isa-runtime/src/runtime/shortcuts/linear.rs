//! A shortcut between codes and values that needs no look-up, for sets whose values lie on one line.

use core::num::NonZeroU8;

use super::{Id, Role, Segment, Tag};

/// Every valid code stands for `(code ^ flip) * scale + bias`.
#[derive(Clone, Copy, Debug)]
pub struct Linear {
    tag: Tag,
    bias: i32,
    /// The sign bit, if there is one.
    flip: u32,
    scale: NonZeroU8,
    /// With a scale of 1, so many values of `code ^ flip` from the least on are known to be what encoding gives.
    least: u8,
    count: u16,
}

impl Linear {
    /// The line of a set with these segments, whose codes have the bits `stored`, if it has one.
    pub(crate) const fn of(segments: &[Segment], list: &[Id<Segment>], stored: u32) -> Option<Self> {
        match (Self::with_flip(segments, list, 0), stored.checked_ilog2()) {
            (None, Some(top)) => Self::with_flip(segments, list, 1 << top),
            (line, _) => line,
        }
    }

    const fn with_flip(segments: &[Segment], mut list: &[Id<Segment>], flip: u64) -> Option<Self> {
        let [id, ..] = list else { return None };
        let &Segment { tag, first, scale, .. } = &segments[id.index()];
        let bias = segments[id.index()].number(first).wrapping_sub(((first ^ flip) as i64).wrapping_mul(scale));
        if tag.is_literal() || scale as u8 as i64 != scale || bias as i32 as i64 != bias {
            return None;
        }
        let (mut least, mut end, mut grows) = (first ^ flip, first ^ flip, scale == 1);
        while let [id, rest @ ..] = list {
            let segment = &segments[id.index()];
            let (first, last) = (segment.first ^ flip, segment.last ^ flip);
            let is_read = matches!(segment.role, Role::Both);
            let is_in_line = segment.tag.0 == tag.0
                && (first ^ last) & flip == 0
                && (first == last || segment.scale == scale)
                && segment.number(segment.first) == (first as i64).wrapping_mul(scale).wrapping_add(bias);
            if is_read && !is_in_line || segment.last > u32::MAX as u64 {
                return None;
            }
            grows &= is_read && segment.step == 1 && tag.modifiers() == 0 && !tag.is_minimum();
            if grows && first == end {
                end = last + 1;
            } else if grows && last + 1 == least {
                least = first;
            }
            list = rest;
        }
        let count = if least > 0xff {
            0
        } else if end - least > 0xffff {
            0xffff
        } else {
            (end - least) as u16
        };
        let Some(scale) = NonZeroU8::new(scale as u8) else { return None };
        Some(Self { tag, bias: bias as i32, flip: flip as u32, scale, least: least as u8, count })
    }

    /// The value of a valid code.
    #[inline(always)]
    pub(crate) fn value(&self, code: u32) -> (Tag, i64) {
        (self.tag, i64::from(code ^ self.flip) * i64::from(self.scale.get()) + i64::from(self.bias))
    }

    /// The code for a value, if it is known to have one.
    #[inline(always)]
    pub(crate) fn code(&self, tag: Tag, number: i64) -> Option<u64> {
        let flipped = number.wrapping_sub(self.bias.into()) as u64;
        let is_known = tag == self.tag && flipped.wrapping_sub(self.least.into()) < self.count.into();
        is_known.then_some(flipped ^ u64::from(self.flip))
    }
}
