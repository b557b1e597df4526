//! Whether one form can parse the lines of another.

use rustc_hash::FxHashMap;

use super::{Retyped, retyped};
use crate::{
    diff::values::{Sample, code_for, has, samples, starts_other_text},
    snapshot::{Codes, Digest, Encoding, Field, Snapshot, Takes, Token, Values},
};

/// Whether new values, old ones and those of another slot have been found to clash.
pub(super) type Answers = FxHashMap<(Option<Digest>, *const Vec<Codes>, Digest), bool>;

/// Whether some line may suit both `new` and `victim`, and not what the former was `before`.
pub(super) fn takes(new: Encoding, before: Option<Encoding>, victim: Encoding) -> bool {
    let keeps_rules = |old: &Encoding| {
        let (old, new) = (&old.form.layout, &new.form.layout);
        old.rules.len() <= new.rules.len()
            && (new.grammar.is_none() || old.checks.iter().all(|it| new.checks.contains(it)))
    };
    let gains = |it: &Retyped| new.side.values_of(it.field).is_some_and(|now| gained(now, it.before).next().is_some());
    match before.filter(keeps_rules).and_then(|old| retyped(new, old)) {
        Some(fields) => fields.into_iter().filter(gains).any(|gainer| overlap(new, victim, Some(gainer))),
        None => overlap(new, victim, None),
    }
}

/// An operand in a choice or an optional part that has gained a value which another part of the syntax took.
pub(super) fn takes_from_itself<'a>(new: Encoding<'a>, old: Encoding<'a>, answers: &mut Answers) -> Option<&'a Field> {
    let loose = |of: Encoding<'a>| {
        let fields = of.form.layout.fields.iter().enumerate();
        fields.filter(|&(index, _)| !of.form.layout.opening.contains(&Token::Operand(index))).map(|(_, field)| field)
    };
    let (words, _) = (&old.side.definitions.as_ref()?.words, new.form.layout.grammar?);
    let clashes = |&Retyped { field, before }: &Retyped| {
        let Some(now) = new.side.values_of(field).filter(|_| loose(new).any(|it| std::ptr::eq(it, field))) else {
            return false;
        };
        let others = loose(old).filter(|it| it.name != field.name).filter_map(|it| it.values);
        let mut others = others.chain(old.form.layout.views.iter().copied());
        gained(now, before).any(|(entry, _)| entry.takes == Takes::Keyword && words.contains(&entry.text))
            || others.any(|key| {
                let answer = answers.entry((field.values, before.as_ptr(), key));
                *answer.or_insert_with(|| {
                    old.side.values.get(&key).is_none_or(|other| share(now, before, other, old.side))
                })
            })
    };
    retyped(new, old)?.into_iter().find(clashes).map(|it| it.field)
}

/// Walks both openings until they must differ, or until one varies. At `gainer`, only new values count.
fn overlap<'a>(new: Encoding<'a>, victim: Encoding<'a>, gainer: Option<Retyped>) -> bool {
    let [ours, theirs] = [new, victim].map(|it| &it.form.layout);
    let values = |of: Encoding<'a>, index: usize| of.side.values_of(of.form.layout.fields.get(index)?);
    let length = ours.grammar.and(theirs.grammar).map_or(0, |_| ours.opening.len().max(theirs.opening.len()));
    let answer = (0..length).find_map(|at| match (ours.opening.get(at), theirs.opening.get(at)) {
        (Some(Token::Varies), _) | (_, Some(Token::Varies)) => Some(true),
        (Some(Token::Text(a)), Some(Token::Text(b))) => (!a.eq_ignore_ascii_case(b)).then_some(false),
        (Some(&Token::Operand(a)), Some(&Token::Operand(b))) => {
            let (now, other) = (values(new, a)?, values(victim, b)?);
            (!share(now, Retyped::old_lists(gainer, &ours.fields[a]), other, victim.side)).then_some(false)
        }
        (Some(&Token::Text(sign)), Some(&Token::Operand(index))) => Some(may_start(sign, values(victim, index))),
        (Some(&Token::Operand(index)), Some(&Token::Text(sign))) => Some(may_start(sign, values(new, index))),
        // In the shorter syntax, a sign may continue an expression.
        (None, rest) | (rest, None) => Some(matches!(rest, Some(Token::Text(sign)) if "+-*/%&|^<>=!".contains(*sign))),
    });
    answer.unwrap_or(true)
}

fn gained<'a>(now: &'a Values, before: &[Vec<Codes>]) -> impl Iterator<Item = Sample<'a>> {
    let lists = now.0.iter().enumerate();
    lists.flat_map(move |(index, list)| {
        samples(list).filter(move |&it| !before.get(index).is_some_and(|old| has(old, it)))
    })
}

/// Whether `now` has a value that it lacked `before`, and whose text `other`, of the old `side`, may take.
fn share(now: &Values, before: &[Vec<Codes>], other: &Values, side: &Snapshot) -> bool {
    let takes = |values: &Values, sample: Sample| {
        let is_ambiguous =
            |list: &Vec<Codes>| side.definitions.as_ref().is_none_or(|it| starts_other_text(it, sample.0, list));
        values.0.iter().any(|list| list.iter().any(|entry| code_for(entry, sample).is_some()) || is_ambiguous(list))
    };
    // A wide range can hold a narrow one between its samples, so both directions are tried.
    let is_taken = |sample| match before {
        [] => takes(now, sample),
        _ => now.0.iter().zip(before).any(|(list, old)| {
            list.iter().any(|entry| code_for(entry, sample).is_some_and(|(_, code)| !has(old, (entry, code))))
        }),
    };
    gained(now, before).any(|sample| takes(other, sample)) || gained(other, &[]).any(is_taken)
}

/// Whether the text of one of `values` may start with `sign`.
fn may_start(sign: char, values: Option<&Values>) -> bool {
    values.is_none_or(|values| {
        values.0.iter().flatten().any(|entry| match entry.takes {
            Takes::Keyword => entry.text.starts_with(sign),
            Takes::Text | Takes::Registers(..) => sign.is_alphabetic() || "_[".contains(sign),
            Takes::Number(..) | Takes::AnyNumber => sign.is_alphanumeric() || "_.$(+-~!'".contains(sign),
        })
    })
}
