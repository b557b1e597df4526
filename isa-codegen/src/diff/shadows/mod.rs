//! Finds the bytes and the lines that another form now takes, although their own form, the victim, is as it was.
//!
//! Each test errs on one side: it may see an overlap that selectors or rules exclude, and misses none.

mod bytes;
mod text;

use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

use rustc_hash::FxHashMap;

use super::{Breaks, Change, Kind, filter::Scope, form::partner, targets::Targets};
use crate::snapshot::{Codes, Contest, Encoding, Field, Form, Snapshot, Values};

/// The old forms that each new form was paired with.
pub(super) type Ancestors<'a> = FxHashMap<*const Form, Vec<Encoding<'a>>>;

/// A field of a new form whose values have changed, and the lists of values that it had.
#[derive(Clone, Copy)]
struct Retyped<'a> {
    field: &'a Field,
    before: &'a [Vec<Codes>],
}

pub(super) fn find<'a>(
    new: &'a Snapshot,
    ancestors: &Ancestors<'a>,
    targets: &Targets<'a>,
    scope: &Scope,
) -> Vec<Change> {
    let ancestors = |encoding: Encoding| ancestors.get(&encoding.key()).map_or(&[][..], Vec::as_slice);
    let mut found: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    let mut untouched = FxHashMap::default();
    let mut answers = text::Answers::default();
    for (old, new) in new.encodings().flat_map(|new| ancestors(new).iter().map(move |&old| (old, new))) {
        if old.form == new.form && targets.presence(0, old.form) == targets.presence(1, new.form) {
            untouched.extend((ancestors(new).len() == 1 && !targets.has_shifts()).then(|| (new.key(), old.position())));
        } else if let Some(field) =
            text::takes_from_itself(new, old, &mut answers).filter(|_| scope.covers(new.instruction))
        {
            let detail = format!("{} can now take text that another part of the syntax took", field.name);
            found
                .entry((new.instruction.public_name(), false, detail))
                .or_default()
                .extend(&targets.presence(1, new.form).on);
        }
    }
    let mut order = new.encodings().map(|it| untouched.get(&it.key()));
    // Forms that are all as they were, and in their order, compete as they did.
    if order.try_fold(None, |last, position| position.filter(|&it| last < Some(it)).map(Some)).is_some() {
        return Vec::new();
    }
    // Many forms exist on the same targets, and a search among features is slow.
    let mut known = FxHashMap::default();
    let mut harmed = |new: Encoding<'a>, excuses: &[&'a Form], victim: Encoding<'a>| {
        let place = |side, form| Rc::as_ptr(&targets.presence(side, form));
        let key = (place(1, new.form), place(0, victim.form), Vec::from_iter(excuses.iter().map(|it| place(0, it))));
        known.entry(key).or_insert_with(|| harmed(targets, new, excuses, victim, scope).map(Rc::<[_]>::from)).clone()
    };
    new.rivals(|contest, first, second| {
        let positions = untouched.get(&first.key()).zip(untouched.get(&second.key()));
        let is_bytes = matches!(contest, Contest::Bytes);
        if positions.is_some_and(|(a, b)| (a < b) == (first.position() < second.position()))
            || is_bytes && are_proven_apart(first, second, targets)
            || !scope.covers(first.instruction) && !scope.covers(second.instruction)
        {
            return;
        }
        for &victim in ancestors(second) {
            // Version 1 has no ranks, so its forms are taken to have been in today's order.
            let is_unranked = is_bytes && victim.side.definitions.is_none();
            let was_ahead =
                |old: &Encoding| is_unranked || old.turn(contest).is_some_and(|it| Some(it) < victim.turn(contest));
            let takes = |before| {
                if is_bytes { bytes::takes(first, before, victim) } else { text::takes(first, before, victim) }
            };
            if !is_unranked && victim.turn(contest).is_none() || harmed(first, &[], victim).is_none() || !takes(None) {
                continue;
            }
            let excuses = ancestors(first).iter().filter(|&old| was_ahead(old) && !takes(Some(*old)));
            if let Some(harmed) = harmed(first, &excuses.map(|old| old.form).collect::<Vec<_>>(), victim) {
                let is_own = first.instruction.name == second.instruction.name;
                let taker = if is_own {
                    format!("its {}", first.form.title())
                } else {
                    first.instruction.public_name().to_owned()
                };
                let detail = format!("{taker} can now take its {}", if is_bytes { "bytes" } else { "text" });
                found.entry((second.instruction.public_name(), is_bytes, detail)).or_default().extend(&*harmed);
            }
        }
    });
    let changes = found.into_iter().map(|((name, is_bytes, detail), harmed)| {
        let processors: Vec<_> = targets.processors(harmed).into_iter().map(str::to_owned).collect();
        let is_optional = processors.is_empty() && targets.all.iter().any(|it| !it.processor.is_empty());
        let detail = if is_optional { detail + ", with other features" } else { detail };
        let breaks = if is_bytes { Breaks::CODE } else { Breaks::ASSEMBLY };
        Change { breaks, processors, ..Change::new(Kind::Shadowed, name, detail) }
    });
    changes.collect()
}

fn is_llvm(encoding: Encoding) -> bool {
    encoding.side.definitions.as_ref().is_some_and(|side| side.is_llvm)
}

/// The vocabulary's reader refuses an overlap of forms that have one rank and one processor.
fn are_proven_apart<'a>(a: Encoding<'a>, b: Encoding<'a>, targets: &Targets<'a>) -> bool {
    let [a_on, b_on] = [a, b].map(|it| targets.presence(1, it.form));
    !is_llvm(a) && a.form.rank == b.form.rank && a_on.on.iter().any(|it| b_on.on.contains(it))
}

/// The targets that have the new form and had the victim, but none of the `excuses`, which took as much before.
/// The list is empty if that takes other features, and `None` if no choice of features does it.
fn harmed<'a>(
    targets: &Targets<'a>,
    new: Encoding<'a>,
    excuses: &[&'a Form],
    victim: Encoding<'a>,
    scope: &Scope,
) -> Option<Vec<usize>> {
    let (now, before) = (targets.presence(1, new.form), targets.presence(0, victim.form));
    let excused: Vec<_> = excuses.iter().map(|&form| targets.presence(0, form)).collect();
    let is_harmed = |target: &usize| before.on.contains(target) && !excused.iter().any(|it| it.on.contains(target));
    let harmed: Vec<usize> = now.on.iter().copied().filter(is_harmed).collect();
    if !harmed.is_empty() || !scope.has_all_processors() {
        return (!harmed.is_empty()).then_some(harmed);
    }
    let common = now.within_reach.iter().filter(|target| before.within_reach.contains(target));
    let cases = common.map(|target| {
        let near = excuses.iter().zip(&excused).filter(|(_, presence)| presence.within_reach.contains(target));
        // LLVM's generations are plain features, which nobody mixes.
        (
            near.map(|(form, _)| (0, form.condition.as_deref(), false)).collect::<Vec<_>>(),
            is_llvm(new).then_some(*target),
        )
    });
    let present = [(1, new.form.condition.as_deref(), true), (0, victim.form.condition.as_deref(), true)];
    let is_possible = |(absent, base): (Vec<_>, _)| {
        (targets.definitions.is_some() || absent.is_empty() && now.on.is_empty())
            && targets.can_be([&absent[..], &present].concat(), base)
    };
    cases.collect::<BTreeSet<_>>().into_iter().any(is_possible).then_some(harmed)
}

/// The fields of `new` whose values differ from those of `old`; `None` if the fields differ in more than that.
fn retyped<'a>(new: Encoding<'a>, old: Encoding<'a>) -> Option<Vec<Retyped<'a>>> {
    let mut found = Vec::new();
    for own in &old.form.layout.fields {
        let before = old.side.values_of(own);
        match partner(own, old.form, new.form) {
            Some(field) if field.bits != own.bits => return None,
            Some(field) if field.selector != own.selector && old.side.definitions.is_some() => return None,
            Some(field) if field.values != own.values => found.push(Retyped { field, before: &before?.0 }),
            None if !own.bits.is_empty() && !before.is_some_and(Values::is_raw) => return None,
            _ => {}
        }
    }
    Some(found)
}

impl<'a> Retyped<'a> {
    /// What `field` had before, if it is the one that changed; otherwise nothing, so that all its values count.
    fn old_lists(retyped: Option<Self>, field: &Field) -> &'a [Vec<Codes>] {
        retyped.filter(|it| std::ptr::eq(it.field, field)).map_or(&[], |it| it.before)
    }
}
