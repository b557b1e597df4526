//! Whether one form can decode the bytes of another.

use super::{Retyped, retyped};
use crate::{
    diff::values::tried_codes,
    snapshot::{Codes, Encoding},
};

/// An operand with more open bits than this is taken to allow something.
const MOST_TRIED_BITS: u32 = 12;

/// Whether some bytes may be valid for both `new` and `victim`, and not for what the former was `before`.
pub(super) fn takes(new: Encoding, before: Option<Encoding>, victim: Encoding) -> bool {
    let gains = |&Retyped { field, before }: &Retyped| {
        let now = new.side.values_of(field).map_or(&[][..], |values| &values.0);
        tried_codes(now.iter().chain(before).flatten()).into_iter().any(|code| is_gained(now, before, code))
    };
    match before.filter(|old| old.fixed() == new.fixed()).and_then(|old| retyped(new, old)) {
        Some(fields) => fields.into_iter().filter(gains).any(|gainer| overlap([new, victim], Some(gainer))),
        None => overlap([new, victim], None),
    }
}

fn is_gained(now: &[Vec<Codes>], before: &[Vec<Codes>], code: u64) -> bool {
    let holds = |list: &Vec<Codes>| list.iter().any(|entry| entry.holds(code));
    now.iter().enumerate().any(|(index, list)| holds(list) && !before.get(index).is_some_and(holds))
}

/// Whether the fixed bits agree and leave each operand a valid code, which for `gainer` must be a new one.
fn overlap(forms: [Encoding; 2], gainer: Option<Retyped>) -> bool {
    let [(a, a_ones), (b, b_ones)] = forms.map(Encoding::fixed);
    let fields = forms.into_iter().flat_map(|it| it.form.layout.fields.iter().map(move |field| (it, field)));
    // For each operand, its open bits and a test of the whole word.
    let tests = fields.filter_map(|(of, field)| {
        let bits: Vec<_> = field.stored_bits().map(|(at, offset)| (of.in_memory(at), offset & 63)).collect();
        let open = bits.iter().try_fold(0, |open, &(bit, _)| (bit != 0).then_some(open | bit & !(a | b)))?;
        let (now, before) = (&of.side.values_of(field)?.0, Retyped::old_lists(gainer, field));
        let passes = move |word: u128| {
            let set = bits.iter().filter(|(bit, _)| word & bit != 0);
            is_gained(now, before, set.fold(field.constant, |code, (_, offset)| code | 1 << offset))
        };
        (open.count_ones() <= MOST_TRIED_BITS).then_some((open, passes))
    });
    let mut tests: Vec<_> = tests.collect();
    tests.sort_by_key(|(open, _)| open.count_ones());
    let can_pass = |open: u128| {
        let mut subsets = std::iter::successors(Some(open), |&set| set.checked_sub(1).map(|less| less & open));
        subsets.any(|set| tests.iter().all(|(own, passes)| own & !open != 0 || passes(a_ones | b_ones | set)))
    };
    (a_ones ^ b_ones) & a & b == 0 && tests.iter().all(|&(open, _)| can_pass(open))
}
