//! Compares an old form with the new form that it became.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::{Breaks, Finding, Findings, Kind, became, became_in_part, missing_from, targets::Targets, values};
use crate::snapshot::{Digest, Field, Form, Layout, Owner, Snapshot, Values, bit_ranges};

pub(super) struct Differ<'a, 'b> {
    sides: [&'a Snapshot; 2],
    targets: &'b Targets<'a>,
    /// Whether both sides know what version 2 of snapshots added.
    is_exact: bool,
    /// Whether features count that processors lack by default.
    has_options: bool,
    value_changes: FxHashMap<(Digest, Digest, u64), Vec<Finding>>,
}

impl<'a, 'b> Differ<'a, 'b> {
    pub fn new(sides: [&'a Snapshot; 2], targets: &'b Targets<'a>, has_options: bool) -> Self {
        Self {
            sides,
            targets,
            is_exact: targets.definitions.is_some(),
            has_options,
            value_changes: FxHashMap::default(),
        }
    }

    /// With `names_format`, details start with the format, to tell the form from its siblings.
    pub fn compare(&mut self, old: &'a Form, new: &'a Form, names_format: bool, found: &mut Findings) {
        // Where a form exists has decided the pairs, and the opcode is part of the pattern.
        let Form {
            generation: _,
            processors: _,
            profiles: _,
            opcode: _,
            origins: _,
            mnemonic,
            aliases: _,
            preferred,
            pattern,
            modes,
            requires,
            condition,
            rank,
            layout,
        } = old;
        found.add_mnemonic(mnemonic, &new.mnemonic);
        aliases(old, new, found);
        if *preferred != new.preferred {
            found.add(Kind::Syntax, "the aliases that it is printed as, or that are tried before it, changed");
        }
        if *requires != new.requires || self.is_exact && *condition != new.condition && !requires.is_empty() {
            let demands = vec![(0, condition.as_deref(), true), (1, new.condition.as_deref(), false)];
            let is_lost =
                self.has_options && !new.requires.is_empty() && (!self.is_exact || self.targets.can_be(demands, None));
            if is_lost || *requires != new.requires {
                found.add_as(
                    Kind::Features,
                    if is_lost { Breaks::CODE } else { Breaks::NOTHING },
                    became(requires, &new.requires),
                );
            }
        }
        let mut own = Findings::default();
        // The order of ranks is compared among rivals.
        match (rank, new.rank) {
            (Some(_), None) if self.is_exact => own.add(Kind::FormRemoved, "no longer decoded"),
            (None, Some(_)) if self.is_exact => own.add(Kind::FormAdded, "now decoded"),
            _ => {}
        }
        if !self.is_exact && *modes != new.modes {
            let is_narrower = missing_from(modes, &new.modes).next().is_some();
            let kind = if is_narrower { Kind::FormRemoved } else { Kind::FormAdded };
            own.add(kind, format!("modes {}", became(&modes.join(","), &new.modes.join(","))));
        }
        if *pattern != new.pattern || *layout != new.layout {
            if let Some(detail) = encoding(old, new) {
                own.add_as(
                    Kind::Encoding,
                    if holds_the_same(old, new) { Breaks::BINARY } else { Breaks::CODE },
                    detail,
                );
            }
            self.layout(old, new, &mut own);
        }
        let prefix = if names_format { format!("{}: ", new.layout.format) } else { String::new() };
        own.0.into_iter().for_each(|(kind, breaks, detail)| found.add_as(kind, breaks, format!("{prefix}{detail}")));
    }

    fn layout(&mut self, old_form: &Form, new_form: &Form, found: &mut Findings) {
        // The grammar stands for the opening and the views too.
        let Layout {
            format,
            fields,
            uses,
            defs,
            suffix,
            syntax,
            rules,
            logic,
            suffixes,
            grammar,
            opening: _,
            views: _,
            checks,
            effects,
            flows,
        } = &*old_form.layout;
        let new = &*new_form.layout;
        let names = |fields: &[Field]| fields.iter().map(|field| field.name.clone()).collect::<Vec<_>>();
        found.add_operand_names(&names(fields), &names(&new.fields));
        for (side, of, other) in [(0, old_form, new_form), (1, new_form, old_form)] {
            let is_raw = |side: usize, field: &Field| self.sides[side].values_of(field).is_none_or(Values::is_raw);
            // What LLVM leaves to C++ can be split, joined and tied without a change in the bytes.
            let mut others = other.layout.fields.iter().filter(|it| !it.bits.is_empty() && is_raw(1 - side, it));
            let is_covered = others.any(|it| partner(it, other, of).is_none());
            let is_open: Vec<_> =
                of.layout.fields.iter().map(|it| is_covered || it.bits.is_empty() || is_raw(side, it)).collect();
            for (field, is_open) in of.layout.fields.iter().zip(is_open) {
                match partner(field, of, other) {
                    Some(partner) if side == 0 => self.field(field, partner, found),
                    None if syntax.is_some() || !is_open => {
                        found.add(Kind::OperandValues, format!("{}: {}", field.name, ["is gone", "is new"][side]));
                    }
                    _ => {}
                }
            }
        }
        found.add_set_difference(Kind::ImplicitRegisters, "uses", uses, &new.uses);
        found.add_set_difference(Kind::ImplicitRegisters, "defines", defs, &new.defs);
        if *format != new.format && syntax.is_some() {
            found.add(Kind::Flags, format!("format {}", became(format, &new.format)));
        }
        if *flows != new.flows {
            found.add(Kind::Flags, "the operands that decide what runs next changed");
        }
        if self.is_exact && *effects != new.effects {
            found.add(Kind::Flags, "its accesses to memory or registers changed");
        }

        let (Some(syntax), Some(new_syntax)) = (syntax, &new.syntax) else { return };
        if *suffix != new.suffix {
            found.add(Kind::Syntax, format!("suffix {}", became(suffix, &new.suffix)));
        }
        // An outline also has names that the reader makes up, so it counts only where no digest knows better.
        let (digest, new_digest) = if self.is_exact { (grammar, new.grammar) } else { (logic, new.logic) };
        let differs = digest.is_none() || *digest != new_digest;
        if differs && syntax != new_syntax {
            found.add(Kind::Syntax, became_in_part(syntax, new_syntax));
        } else if differs && self.is_exact {
            found.add(Kind::Syntax, "a spelling or a condition in its syntax changed");
        }
        if self.is_exact {
            missing_from(&new.suffixes, suffixes)
                .for_each(|it| found.add(Kind::AliasRemoved, format!("suffix `{it}`")));
            missing_from(suffixes, &new.suffixes).for_each(|it| found.add(Kind::AliasAdded, format!("suffix `{it}`")));
            for (kind, of, others) in
                [(Kind::RuleAdded, new, checks), (Kind::RuleRemoved, &old_form.layout, &new.checks)]
            {
                of.checks
                    .iter()
                    .zip(&of.rules)
                    .filter(|(it, _)| !others.contains(it))
                    .for_each(|(_, rule)| found.add(kind, rule));
            }
        } else if differs {
            missing_from(rules, &new.rules).for_each(|rule| found.add(Kind::RuleAdded, rule));
            missing_from(&new.rules, rules).for_each(|rule| found.add(Kind::RuleRemoved, rule));
            let explains = |(kind, breaks, _): &Finding| *kind == Kind::RuleRemoved || breaks.intersects(Breaks::CODE);
            if logic.is_some() && new.logic.is_some() && !found.0.iter().any(explains) {
                found.add_as(
                    Kind::Syntax,
                    Breaks::CODE,
                    "a spelling or a condition in its syntax, rules or operand types changed",
                );
            }
        }
    }

    fn field(&mut self, old: &Field, new: &Field, found: &mut Findings) {
        // The first three are part of the encoding.
        let Field {
            bits: _,
            constant: _,
            modifiers: _,
            name: _,
            read,
            written,
            default,
            data,
            values,
            selector,
            formula,
            preset,
            access,
        } = old;
        let mut add = |kind, breaks, detail: &str| found.add_as(kind, breaks, format!("{}: {detail}", new.name));
        if (read, written, default, data) != (&new.read, &new.written, &new.default, &new.data)
            || old.usage() != new.usage()
        {
            let keeps_default = default.is_none_or(|code| new.default == Some(code));
            add(
                Kind::Operands,
                if keeps_default { Breaks::API } else { Breaks::API | Breaks::ASSEMBLY },
                &became(&old.usage(), &new.usage()),
            );
        }
        if *formula != new.formula {
            add(Kind::OperandValues, Breaks::CODE, "its value is computed in another way");
        }
        if self.is_exact {
            for (differs, kind, breaks, detail) in [
                (*selector != new.selector, Kind::OperandValues, Breaks::CODE, "other bits choose its type"),
                (
                    *preset != new.preset && default.is_none(),
                    Kind::Syntax,
                    Breaks::ASSEMBLY,
                    "it has another code when left out",
                ),
                (*access != new.access, Kind::Operands, Breaks::API, "its accesses or kinds of data changed"),
            ] {
                differs.then(|| add(kind, breaks, detail));
            }
        }
        let Some(keys) = values.zip(new.values).filter(|(old, new)| old != new) else { return };
        let highest = old.stored() | old.constant | new.stored() | new.constant;
        let highest = if formula.is_some() { u64::MAX } else { highest };
        let changes = self.value_changes.entry((keys.0, keys.1, highest)).or_insert_with(|| {
            match (self.sides[0].values.get(&keys.0), self.sides[1].values.get(&keys.1)) {
                (Some(old), Some(new)) => {
                    values::compare(old, new, highest, self.targets.definitions.map(|[old, _]| old))
                }
                _ => vec![(Kind::OperandValues, Breaks::CODE, "its codes mean other things".to_owned())],
            }
        });
        changes.iter().for_each(|(kind, breaks, detail)| add(*kind, *breaks, detail));
    }
}

fn aliases(old: &Form, new: &Form, found: &mut Findings) {
    if old.layout.syntax.is_none() || new.layout.syntax.is_none() {
        return;
    }
    for (kind, of, other) in [(Kind::AliasRemoved, old, new), (Kind::AliasAdded, new, old)] {
        let is_known =
            |alias: &str| other.aliases.iter().chain([&other.mnemonic]).any(|it| it.eq_ignore_ascii_case(alias));
        of.aliases.iter().filter(|alias| !is_known(alias)).for_each(|alias| found.add(kind, alias));
    }
}

/// Whether the same operands fit both encodings, in as many bytes, so that text is not affected.
fn holds_the_same(old: &Form, new: &Form) -> bool {
    let room = |field: &Field| (field.stored(), field.constant, field.modifiers.len());
    let shares_bits = |form: &Form| {
        let bits = form.layout.fields.iter().map(|field| field.stored_bits().count() + field.modifiers.len());
        bits.sum::<usize>() != form.pattern.matches('.').count()
    };
    let keeps_room = |field| {
        partner(field, old, new).is_some_and(|other| {
            room(other) == room(field) && (other.bits == field.bits || !shares_bits(old) && !shares_bits(new))
        })
    };
    old.size() == new.size() && shares_bits(old) == shares_bits(new) && old.layout.fields.iter().all(keeps_room)
}

/// The operand of `new` that `field` of `old` became: the one of its name, or else one that took over its bits.
pub(super) fn partner<'a>(field: &Field, old: &Form, new: &'a Form) -> Option<&'a Field> {
    // Of two tied operands either may be the one that is stored.
    let is_namesake = |a: &Field, b: &Field| a.name == b.name && a.bits.is_empty() == b.bits.is_empty();
    let is_unclaimed = |other: &Field| !old.layout.fields.iter().any(|old| is_namesake(old, other));
    let fields = || new.layout.fields.iter();
    (fields().find(|other| is_namesake(field, other)))
        .or_else(|| fields().find(|other| other.bits == field.bits && is_unclaimed(other)))
}

/// Says which bits differ, and what they were and are.
fn encoding(old: &Form, new: &Form) -> Option<String> {
    if old.size() != new.size() {
        return Some(format!("size {} -> {}", old.size(), new.size()));
    }
    let mut parts = Vec::new();
    let mut explained = BTreeSet::new();
    for field in &old.layout.fields {
        let Some(other) = partner(field, old, new) else { continue };
        if field.bits != other.bits {
            let (from, to) = (field.position(), other.position());
            let change = if from == to { format!("{to} holds other bits of its code") } else { became(&from, &to) };
            parts.push(format!("{} at {change}", other.name));
            explained.extend(field.stored_bits().chain(other.stored_bits()).map(|(position, _)| position));
        } else if field.constant != other.constant || field.modifiers.iter().any(|it| !other.modifiers.contains(it)) {
            parts.push(format!("the implied bits or modifier bits of {}", other.name));
        }
    }
    let (old_owners, new_owners) = (old.owners(), new.owners());
    let differs = |&bit: &usize| match (old_owners[bit], new_owners[bit]) {
        (Owner::Fixed(old), Owner::Fixed(new)) => old != new,
        _ if explained.contains(&bit) => false,
        // An operand that is split or joined leaves the bytes as they are.
        (Owner::Operand(..), Owner::Operand(..)) => false,
        (Owner::Modifier(_, old), Owner::Modifier(_, new)) => old != new,
        (old, new) => old != new,
    };
    let changed: Vec<usize> = (0..old_owners.len().min(new_owners.len())).filter(differs).collect();
    let is_fixed = |bit: usize| matches!((old_owners[bit], new_owners[bit]), (Owner::Fixed(_), Owner::Fixed(_)));
    let (fixed, others): (Vec<usize>, Vec<usize>) = changed.iter().partition(|&&bit| is_fixed(bit));
    let opcodes = old.opcode.zip(new.opcode).filter(|(old, new)| old != new && !fixed.is_empty());
    if let Some((old, new)) = opcodes {
        parts.insert(0, format!("opcode {old:#x} -> {new:#x} ({})", bits(&fixed)));
    }
    let rest = if opcodes.is_some() { &others } else { &changed };
    let same_role =
        |a: usize, b: usize| [&old_owners, &new_owners].iter().all(|owners| role(owners[a]) == role(owners[b]));
    for run in rest.chunk_by(|&low, &high| low + 1 == high && same_role(low, high)).rev() {
        parts.push(format!("{}: {} -> {}", bits(run), contents(&old_owners, run), contents(&new_owners, run)));
    }
    (!parts.is_empty()).then(|| parts.join("; "))
}

fn bits(positions: &[usize]) -> String {
    format!("{} {}", if positions.len() == 1 { "bit" } else { "bits" }, bit_ranges(positions))
}

/// What a bit is for; nothing for a fixed one.
fn role(owner: Owner) -> Option<String> {
    match owner {
        Owner::Fixed(_) => None,
        Owner::Ignored(false) => Some("ignored".to_owned()),
        Owner::Ignored(true) => Some("ignored, written as 1".to_owned()),
        Owner::Operand(field, _) => Some(field.name.clone()),
        Owner::Modifier(field, modifier) => Some(format!("{} of {}", modifier, field.name)),
    }
}

fn contents(owners: &[Owner], run: &[usize]) -> String {
    role(owners[run[0]]).unwrap_or_else(|| {
        run.iter().rev().map(|&bit| if owners[bit] == Owner::Fixed(true) { '1' } else { '0' }).collect()
    })
}
