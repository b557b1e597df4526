//! Builds the hash tables that find the code for a value without a search.

use crate::support::rows::{HintRow, SegmentRow, hint_key, tag};

/// A table has at most this many bits in its index.
const MOST_BITS: u32 = 7;

/// The entry that matches nothing.
pub(super) const NO_HINT: HintRow =
    HintRow { tag: tag::UNMATCHED, lowest: 0, span: 0, step_mask: 0, flip: 0, lift: 0, first: 0 };

/// The hint that stands for as much of `segment` as one can.
fn hint(segment: &SegmentRow) -> Option<HintRow> {
    let (flip, lowest) = match segment.divisor {
        1 => (0, segment.lowest),
        // Inverted, numbers that fall as their codes rise count up too.
        -1 if segment.code_step_mask == 0 => (-1, !segment.lowest.checked_add_unsigned(segment.span)?),
        _ => return None,
    };
    Some(HintRow {
        tag: segment.tag,
        lowest,
        span: segment.span.try_into().unwrap_or(u32::MAX),
        step_mask: segment.step_mask.try_into().ok()?,
        flip,
        lift: segment.lift,
        first: segment.first.try_into().ok()?,
    })
}

/// The keys of the values in `segment`.
fn keys_of(segment: &SegmentRow) -> Vec<u64> {
    let is_single = hint_key(segment.tag, 0) != hint_key(segment.tag, 1);
    let steps = if is_single { (0..=segment.span.min(1 << MOST_BITS)).collect() } else { vec![0, segment.span] };
    steps.into_iter().map(|step| hint_key(segment.tag, segment.lowest.wrapping_add_unsigned(step))).collect()
}

/// Whether some number lies in the ranges of both.
fn overlap(a: &SegmentRow, b: &SegmentRow) -> bool {
    let reaches = |a: &SegmentRow, b: &SegmentRow| i128::from(a.lowest) + i128::from(a.span) >= b.lowest.into();
    a.tag == b.tag && reaches(a, b) && reaches(b, a)
}

/// A hash table with the first segment for as many keys as fit, and its multiplier.
pub(super) fn hint_table(segments: &[SegmentRow]) -> (Vec<HintRow>, u64) {
    let mut keys: Vec<(u64, HintRow)> = Vec::new();
    // A literal takes more than its code, so it is never hinted.
    for (index, segment) in segments.iter().enumerate().filter(|(_, row)| row.tag & tag::KIND != tag::LITERAL) {
        if keys.len() == 1 << MOST_BITS {
            break;
        }
        // Keys share entries, so a hint must be right for every value that it matches.
        let is_first = !segments[..index].iter().any(|earlier| overlap(earlier, segment));
        let hint = hint(segment).filter(|_| is_first).unwrap_or(NO_HINT);
        for key in keys_of(segment) {
            if keys.len() < 1 << MOST_BITS && !keys.iter().any(|&(known, _)| known == key) {
                keys.push((key, hint));
            }
        }
    }
    let bits = (keys.len().max(1).ilog2() + 2).min(MOST_BITS);
    let place = |key: u64, multiplier: u64| key.wrapping_mul(multiplier) >> (64 - bits);
    // Earlier segments are the commoner ones, so a collision costs more the earlier its key comes.
    let cost = |multiplier: u64| {
        let mut taken = 0_u128;
        let collides = |&(_, &(key, _)): &(usize, &(u64, HintRow))| {
            let before = taken;
            taken |= 1 << place(key, multiplier);
            taken == before
        };
        keys.iter().rev().enumerate().rev().filter(collides).map(|(weight, _)| (weight + 1).pow(2)).sum::<usize>()
    };
    let (mut best, mut multiplier) = ((usize::MAX, 0), 0x9e37_79b9_7f4a_7c15_u64);
    for _ in 0..16 {
        best = best.min((cost(multiplier), multiplier));
        if best.0 == 0 {
            break;
        }
        multiplier = multiplier.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(2);
    }
    let mut table = vec![NO_HINT; 1 << bits];
    keys.iter().rev().for_each(|&(key, hint)| table[place(key, best.1) as usize] = hint);
    (table, best.1)
}
