//! Finds the bytes and the lines that another form now takes, although their own form is as it was.
//!
//! Each test errs on one side: it may see an overlap that selectors or rules exclude, and misses none.

use rustc_hash::FxHashMap;

use super::{
    Breaks, Change, Kind,
    filter::Scope,
    form::partner,
    targets::Targets,
    values::{code_for, has, samples},
};
use crate::snapshot::{Codes, Contest, Digest, Encoding, Field, Form, Snapshot, Takes, Token};

/// An operand with more open bits than this is taken to allow something.
const MOST_TRIED_BITS: u32 = 12;

/// The old forms that each new form was paired with.
pub(super) type Ancestors<'a> = FxHashMap<*const Form, Vec<Encoding<'a>>>;

pub(super) fn find<'a>(
    new: &'a Snapshot,
    ancestors: &Ancestors<'a>,
    targets: &Targets<'a>,
    scope: &Scope,
) -> Vec<Change> {
    let of = |encoding: Encoding| ancestors.get(&encoding.key()).map_or(&[][..], Vec::as_slice);
    let is_as_before = |it: Encoding<'a>| matches!(of(it), [old] if old.form == it.form && targets.presence(0, old.form) == targets.presence(1, it.form));
    let untouched: FxHashMap<_, _> =
        new.encodings().filter(|&it| is_as_before(it)).map(|it| (it.key(), of(it)[0])).collect();
    let mut found: indexmap::IndexMap<_, Vec<usize>> = indexmap::IndexMap::new();
    new.rivals(|contest, first, second| {
        let is_in_order = |a: Encoding, b: Encoding| match (a.turn(contest), b.turn(contest)) {
            (Some(a), Some(b)) => a < b,
            // Version 1 has no ranks.
            _ => matches!(contest, Contest::Bytes) && a.side.definitions.is_none(),
        };
        if let (Some(&a), Some(&b)) = (untouched.get(&first.key()), untouched.get(&second.key()))
            && (a.instruction.number, a.key()).cmp(&(b.instruction.number, b.key()))
                == (first.instruction.number, first.key()).cmp(&(second.instruction.number, second.key()))
            && !targets.has_shifts()
        {
            return;
        }
        let is_tried = |it: &&Encoding| {
            it.turn(contest).is_some() || matches!(contest, Contest::Bytes) && it.side.definitions.is_none()
        };
        for &victim in of(second)
            .iter()
            .filter(is_tried)
            .filter(|it| scope.covers(it.instruction) || scope.covers(first.instruction))
        {
            let collides = |before| match contest {
                Contest::Bytes => share_bytes(first, before, victim),
                Contest::Word(_) => share_text(first, before, victim),
            };
            let excuses: Vec<_> = of(first)
                .iter()
                .filter(|&&it| is_in_order(it, victim) && !collides(Some(it)))
                .map(|it| it.form)
                .collect();
            let Some(harmed) = harmed(targets, first.form, &excuses, victim, scope).filter(|_| collides(None)) else {
                continue;
            };
            let (breaks, what) =
                if matches!(contest, Contest::Bytes) { (Breaks::CODE, "bytes") } else { (Breaks::ASSEMBLY, "text") };
            let own = first.instruction.name == second.instruction.name;
            let taker = if own { format!("its {}", first.form.title()) } else { first.instruction.name.clone() };
            found
                .entry((&second.instruction.name, breaks, format!("{taker} can now take its {what}")))
                .or_default()
                .extend(harmed);
        }
    });
    let changes = found.into_iter().map(|((name, breaks, detail), harmed)| {
        let processors: Vec<_> = targets.processors(harmed).into_iter().map(str::to_owned).collect();
        let is_optional = processors.is_empty() && targets.all.iter().any(|it| !it.processor.is_empty());
        let detail = if is_optional { detail + ", with other features" } else { detail };
        Change { breaks, processors, ..Change::new(Kind::Shadowed, name, detail) }
    });
    let mut changes: Vec<_> = changes.chain(within_forms(new, ancestors, scope)).collect();
    changes.sort_by(|a, b| (&a.name, &a.detail).cmp(&(&b.name, &b.detail)));
    changes.dedup();
    changes
}

/// The targets that have the new form and had the victim, but none of the `excuses`, which did as much before.
/// None are listed if it takes other features.
fn harmed<'a>(
    targets: &Targets<'a>,
    new: &'a Form,
    excuses: &[&'a Form],
    victim: Encoding<'a>,
    scope: &Scope,
) -> Option<Vec<usize>> {
    let (is_llvm, victim) = (victim.instruction.asm_string.as_ref().is_some_and(|text| !text.is_empty()), victim.form);
    let (now, before) = (targets.presence(1, new), targets.presence(0, victim));
    let excuses: Vec<_> = excuses.iter().map(|&form| (form, targets.presence(0, form))).collect();
    let holds = |list: &[usize], target: &usize| list.binary_search(target).is_ok();
    let is_harmed = |target: &usize| holds(&before.on, target) && !excuses.iter().any(|(_, it)| holds(&it.on, target));
    let harmed: Vec<usize> = now.on.iter().copied().filter(is_harmed).collect();
    // LLVM's generations are plain features, which nobody mixes.
    if is_llvm && !now.on.is_empty() && !before.on.is_empty() {
        return (!harmed.is_empty()).then_some(harmed);
    }
    let mut cases: Vec<Vec<_>> = Vec::new();
    for target in now.within_reach.iter().filter(|it| holds(&before.within_reach, it) && scope.has_all_processors()) {
        let near = || (0..excuses.len()).filter(|&index| holds(&excuses[index].1.within_reach, target));
        if !cases.iter().any(|case| near().eq(case.iter().copied())) {
            cases.push(near().collect());
        }
    }
    let is_possible = |case: &Vec<usize>| {
        let absent = case.iter().map(|&index| (0, excuses[index].0.condition.as_deref(), false));
        let present = [(1, new.condition.as_deref(), true), (0, victim.condition.as_deref(), true)];
        (targets.definitions.is_some() || case.is_empty() && now.on.is_empty())
            && targets.can_be(absent.chain(present).collect())
    };
    (!harmed.is_empty() || cases.iter().any(is_possible)).then_some(harmed)
}

/// The lists of values that a side has under a key.
fn lists(side: &Snapshot, key: Option<Digest>) -> Option<&[Vec<Codes>]> {
    Some(&side.values.get(&key?)?.0)
}

/// Each field of `new` with what it was in `old`; `None` if they differ in more than their values.
fn aligned<'a>(new: Encoding<'a>, old: Encoding<'a>) -> Option<Vec<(&'a Field, &'a [Vec<Codes>])>> {
    let fields = old.form.layout.fields.iter().filter_map(|field| match partner(field, old.form, new.form) {
        Some(other)
            if other.bits == field.bits && (other.selector == field.selector || old.side.definitions.is_none()) =>
        {
            (other.values != field.values).then(|| Some((other, lists(old.side, field.values)?)))
        }
        None if field.bits.is_empty()
            || field.values.and_then(|key| old.side.values.get(&key)).is_some_and(|it| it.is_raw()) =>
        {
            None
        }
        _ => Some(None),
    });
    fields.collect()
}

/// Whether some bytes may be valid for both `new` and `victim`, and not for what the former was `before`.
fn share_bytes(new: Encoding, before: Option<Encoding>, victim: Encoding) -> bool {
    let [(a, a_ones), (b, b_ones)] = [new, victim].map(Encoding::fixed);
    let (fixed, ones) = (a | b, a_ones | b_ones);
    let is_valid = |list: &Vec<Codes>, code| list.iter().any(|entry| entry.holds(code));
    let allows = |gainer: Option<(&Field, &[Vec<Codes>])>| {
        let fields =
            [new, victim].into_iter().flat_map(|it| it.form.layout.fields.iter().map(move |field| (it, field)));
        let tests = fields.filter_map(|(of, field)| {
            let bits: Vec<_> = field.stored_bits().map(|(at, offset)| (of.in_memory(at), offset & 63)).collect();
            let open = bits.iter().try_fold(0, |open, &(bit, _)| (bit != 0).then_some(open | bit & !fixed))?;
            let earlier = gainer.filter(|it| std::ptr::eq(it.0, field)).map_or(&[][..], |it| it.1);
            let lists = lists(of.side, field.values)?;
            let passes = move |word: u128| {
                let code = bits
                    .iter()
                    .fold(field.constant, |code, &(bit, offset)| code | u64::from(word & bit != 0) << offset);
                lists.iter().enumerate().any(|(index, list)| {
                    is_valid(list, code) && !earlier.get(index).is_some_and(|it| is_valid(it, code))
                })
            };
            (open.count_ones() <= MOST_TRIED_BITS).then_some((open, passes))
        });
        let mut tests: Vec<_> = tests.collect();
        tests.sort_by_key(|(open, _)| open.count_ones());
        tests.iter().all(|&(open, _)| {
            let mut subsets = std::iter::successors(Some(open), |&set| set.checked_sub(1).map(|less| less & open));
            subsets.any(|set| tests.iter().all(|(own, passes)| own & !open != 0 || passes(ones | set)))
        })
    };
    // Codes that it had already are no gain, even where they are too many to try.
    let gains = |&(field, old): &(&Field, &[Vec<Codes>])| {
        let mut lists = lists(new.side, field.values).into_iter().flatten().enumerate();
        lists.any(|(index, list)| {
            let edges = old
                .get(index)
                .into_iter()
                .flatten()
                .flat_map(|it| [it.codes.0.wrapping_sub(1), it.codes.1.wrapping_add(1)]);
            samples(list)
                .map(|it| it.1)
                .chain(edges)
                .any(|code| is_valid(list, code) && !old.get(index).is_some_and(|it| is_valid(it, code)))
        })
    };
    (a_ones ^ b_ones) & a & b == 0
        && match before.filter(|old| old.fixed() == (a, a_ones)).and_then(|old| aligned(new, old)) {
            Some(changed) => changed.into_iter().filter(gains).any(|gainer| allows(Some(gainer))),
            None => allows(None),
        }
}

/// Whether `new` has a value that `old` lacked, and whose text `other` may take. Unknown values may.
fn share_a_value(new: Option<&[Vec<Codes>]>, old: &[Vec<Codes>], other: Option<&[Vec<Codes>]>) -> bool {
    let (Some(new), Some(other)) = (new, other) else { return true };
    new.iter().enumerate().any(|(index, list)| {
        let is_gained = |sample| !old.get(index).is_some_and(|old| has(old, sample));
        let takes =
            |sample| list.iter().any(|entry| code_for(entry, sample).is_some_and(|(_, code)| is_gained((entry, code))));
        let mut others = other.iter().flatten();
        samples(list).filter(|&it| is_gained(it)).any(|it| others.clone().any(|entry| code_for(entry, it).is_some()))
            || others.any(|entry| samples(std::slice::from_ref(entry)).any(takes))
    })
}

/// Whether some line may suit both `new` and `victim`, and not what the former was `before`.
fn share_text<'a>(new: Encoding<'a>, before: Option<Encoding<'a>>, victim: Encoding<'a>) -> bool {
    let (ours, theirs) = (&new.form.layout, &victim.form.layout);
    let values = |of: Encoding<'a>, index: usize| lists(of.side, of.form.layout.fields.get(index)?.values);
    let is_known = ours.grammar.is_some() && theirs.grammar.is_some();
    let allows = |gainer: Option<(&Field, &[Vec<Codes>])>| {
        let length = if is_known { ours.opening.len().max(theirs.opening.len()) } else { 0 };
        let verdict = (0..length).find_map(|at| match (ours.opening.get(at), theirs.opening.get(at)) {
            (Some(Token::Varies), _) | (_, Some(Token::Varies)) => Some(true),
            (Some(Token::Text(a)), Some(Token::Text(b))) => (!a.eq_ignore_ascii_case(b)).then_some(false),
            (Some(&Token::Operand(a)), Some(&Token::Operand(b))) => {
                let old = gainer.filter(|it| ours.fields.get(a).is_some_and(|own| std::ptr::eq(it.0, own)));
                (!share_a_value(values(new, a), old.map_or(&[], |it| it.1), values(victim, b))).then_some(false)
            }
            (Some(&Token::Text(sign)), Some(&Token::Operand(index))) => Some(may_start(sign, values(victim, index))),
            (Some(&Token::Operand(index)), Some(&Token::Text(sign))) => Some(may_start(sign, values(new, index))),
            // A sign that follows a number may be part of it in the shorter syntax.
            (None, rest) | (rest, None) => {
                Some(matches!(rest, Some(Token::Text(sign)) if "+-*/%&|^<>=!".contains(*sign)))
            }
        });
        verdict.unwrap_or(true)
    };
    let keeps_limits = |old: &Encoding| {
        let old = &old.form.layout;
        if is_known {
            old.checks.iter().all(|it| ours.checks.contains(it))
        } else {
            old.rules.len() <= ours.rules.len()
        }
    };
    match before.filter(keeps_limits).and_then(|old| aligned(new, old)) {
        Some(changed) => {
            let gains = |&(field, old): &(&Field, &[Vec<Codes>])| {
                let new = lists(new.side, field.values).into_iter().flatten().enumerate();
                new.clone().any(|(index, list)| samples(list).any(|it| !old.get(index).is_some_and(|old| has(old, it))))
            };
            changed.into_iter().filter(gains).any(|gainer| allows(Some(gainer)))
        }
        None => allows(None),
    }
}

/// Whether the text of one of `values` may start with `sign`.
fn may_start(sign: char, values: Option<&[Vec<Codes>]>) -> bool {
    values.is_none_or(|lists| {
        lists.iter().flatten().any(|entry| match entry.takes {
            Takes::Keyword => entry.text.starts_with(sign),
            Takes::Text => sign.is_alphabetic() || "_[".contains(sign),
            Takes::Number(..) | Takes::AnyNumber => sign.is_alphanumeric() || "_.$(+-~!'".contains(sign),
        })
    })
}

/// An operand in a choice or an optional part can gain a value that another part of the same syntax took.
fn within_forms<'a>(new: &'a Snapshot, ancestors: &Ancestors<'a>, scope: &Scope) -> impl Iterator<Item = Change> {
    let mut known = FxHashMap::default();
    let pairs =
        new.encodings().flat_map(|new| ancestors.get(&new.key()).into_iter().flatten().map(move |&old| (old, new)));
    let pairs = pairs.filter(|(old, new)| {
        scope.covers(new.instruction) && old.form.layout.grammar.is_some() && new.form.layout.grammar.is_some()
    });
    pairs.filter_map(move |(old, new)| {
        let loose = |of: Encoding<'a>| {
            let layout = &of.form.layout;
            layout
                .fields
                .iter()
                .enumerate()
                .filter(|(index, _)| !layout.opening.contains(&Token::Operand(*index)))
                .map(|it| it.1)
        };
        let (field, _) = aligned(new, old)?.into_iter().find(|&(field, before)| {
            let others = loose(old).filter(|it| it.name != field.name).filter_map(|it| it.values);
            let mut shares = |other: Digest| {
                *known.entry((field.values, before.as_ptr(), other)).or_insert_with(|| {
                    share_a_value(lists(new.side, field.values), before, lists(old.side, Some(other)))
                })
            };
            let words = || {
                lists(new.side, field.values).into_iter().flatten().flatten().filter(|it| it.takes == Takes::Keyword)
            };
            let is_in_syntax = |it: &Codes| {
                before.iter().flatten().all(|old| old.text != it.text)
                    && old.side.definitions.as_ref().is_some_and(|side| {
                        side.words.contains(&it.text)
                            && side.fact(crate::snapshot::Topic::Item, &format!("Keyword::{}", it.text)).is_none()
                    })
            };
            loose(new).any(|it| std::ptr::eq(it, field))
                && (others.chain(old.form.layout.views.iter().copied()).any(&mut shares) || words().any(is_in_syntax))
        })?;
        let detail = format!("{} can now take text that another part of the syntax took", field.name);
        Some(Change { breaks: Breaks::ASSEMBLY, ..Change::new(Kind::Shadowed, &new.instruction.name, detail) })
    })
}
