//! Compares an old form with the new form that it became.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::{Findings, Kind, became, became_in_part, missing_from};
use crate::snapshot::{Codes, Digest, Field, Form, Owner, RAW, Snapshot, bit_ranges};

/// In a longer range of codes only the ends are looked at, which is enough since meanings are linear.
const CODES_TRIED: u64 = 4096;

pub(super) struct Differ<'a> {
    old: &'a Snapshot,
    new: &'a Snapshot,
    value_changes: FxHashMap<(Digest, Digest), Option<(Kind, String)>>,
}

impl<'a> Differ<'a> {
    pub fn new(old: &'a Snapshot, new: &'a Snapshot) -> Self {
        Self { old, new, value_changes: FxHashMap::default() }
    }

    /// With `names_format`, details start with the format, to tell the form from its siblings.
    pub fn compare(&mut self, old: &Form, new: &Form, names_format: bool, found: &mut Findings) {
        spellings(old, new, found);
        if old.requires != new.requires {
            found.add(Kind::Features, became(&old.requires, &new.requires));
        }
        if old.pattern == new.pattern && old.layout == new.layout && old.modes == new.modes {
            return;
        }
        let mut own = Findings::default();
        if let Some(detail) = encoding(old, new) {
            own.add(Kind::Encoding, detail);
        }
        if old.modes != new.modes {
            let is_narrower = missing_from(&old.modes, &new.modes).next().is_some();
            let kind = if is_narrower { Kind::FormRemoved } else { Kind::FormAdded };
            own.add(kind, format!("modes {}", became(&old.modes.join(","), &new.modes.join(","))));
        }
        self.operands(old, new, &mut own);
        own.add_set_difference(Kind::ImplicitRegisters, "uses", &old.layout.uses, &new.layout.uses);
        own.add_set_difference(Kind::ImplicitRegisters, "defines", &old.layout.defs, &new.layout.defs);
        self.text(old, new, &mut own);
        let prefix = if names_format { format!("{}: ", new.layout.format) } else { String::new() };
        own.0.into_iter().for_each(|(kind, detail)| found.add(kind, format!("{prefix}{detail}")));
    }

    fn operands(&mut self, old: &Form, new: &Form, found: &mut Findings) {
        let names = |form: &Form| form.layout.fields.iter().map(|field| field.name.clone()).collect::<Vec<_>>();
        found.add_operand_names(&names(old), &names(new));
        for (old_field, new_field) in
            old.layout.fields.iter().filter_map(|field| Some((field, partner(field, old, new)?)))
        {
            let name = &new_field.name;
            if old_field.usage() != new_field.usage() {
                found.add(Kind::Operands, format!("{name}: {}", became(&old_field.usage(), &new_field.usage())));
            }
            if let Some((kind, detail)) =
                old_field.values.zip(new_field.values).and_then(|(old, new)| self.values(old, new))
            {
                found.add(kind, format!("{name}: {detail}"));
            }
        }
    }

    fn values(&mut self, old: Digest, new: Digest) -> Option<(Kind, String)> {
        let compare = || match (self.old.values.get(&old), self.new.values.get(&new)) {
            _ if old == new => None,
            (Some(old), Some(new)) if old.0.len() <= new.0.len() => {
                let old_lists = old.0.iter().map(Vec::as_slice).chain(std::iter::repeat(&[][..]));
                let changes = old_lists.zip(&new.0).filter_map(|(old, new)| code_change(old, new));
                changes.min_by_key(|(kind, _)| *kind)
            }
            _ => Some((Kind::OperandValues, "its codes mean other things".to_owned())),
        };
        self.value_changes.entry((old, new)).or_insert_with(compare).clone()
    }

    fn text(&self, old: &Form, new: &Form, found: &mut Findings) {
        let (old, new) = (&old.layout, &new.layout);
        if old.suffix != new.suffix {
            found.add(Kind::Syntax, format!("suffix {}", became(&old.suffix, &new.suffix)));
        }
        if let Some((old, new)) = old.syntax.as_ref().zip(new.syntax.as_ref()).filter(|(old, new)| old != new) {
            found.add(Kind::Syntax, became_in_part(old, new));
        }
        missing_from(&old.rules, &new.rules).for_each(|rule| found.add(Kind::RuleAdded, rule));
        missing_from(&new.rules, &old.rules).for_each(|rule| found.add(Kind::RuleRemoved, rule));
        let explains = |kind: Kind| kind == Kind::RuleRemoved || kind.breaks() != super::Breaks::NOTHING;
        let is_comparable = self.old.release == self.new.release && old.logic.is_some() && new.logic.is_some();
        if is_comparable && old.logic != new.logic && !found.0.iter().any(|&(kind, _)| explains(kind)) {
            found.add(Kind::Syntax, "a spelling or a condition in its syntax, rules or operand types changed");
        }
    }
}

fn spellings(old: &Form, new: &Form, found: &mut Findings) {
    found.add_mnemonic(&old.mnemonic, &new.mnemonic);
    if old.layout.syntax.is_none() || new.layout.syntax.is_none() {
        return;
    }
    for (kind, of, other) in [(Kind::AliasRemoved, old, new), (Kind::AliasAdded, new, old)] {
        let is_known =
            |alias: &str| other.aliases.iter().chain([&other.mnemonic]).any(|it| it.eq_ignore_ascii_case(alias));
        of.aliases.iter().filter(|alias| !is_known(alias)).for_each(|alias| found.add(kind, alias));
    }
}

/// The operand of `new` that `field` of `old` became: the one of its name, or else one that took over its bits.
fn partner<'a>(field: &Field, old: &Form, new: &'a Form) -> Option<&'a Field> {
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
        let has_modifier_moved =
            |(name, bit): &(String, u8)| other.modifiers.iter().any(|it| it.0 == *name && it.1 != *bit);
        if field.bits != other.bits {
            let (from, to) = (field.position(), other.position());
            let change = if from == to { format!("{to} holds other bits of its code") } else { became(&from, &to) };
            parts.push(format!("{} at {change}", other.name));
            explained.extend(field.stored_bits().chain(other.stored_bits()).map(|(position, _)| position));
        } else if field.constant != other.constant || field.modifiers.iter().any(has_modifier_moved) {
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

/// The first code that lost a meaning, or else the first that gained one.
fn code_change(old: &[Codes], new: &[Codes]) -> Option<(Kind, String)> {
    let mut tried = BTreeSet::new();
    for entry in old.iter().chain(new) {
        let (first, last, step) = entry.codes;
        tried.extend([first.saturating_sub(1), first, first.saturating_add(step.into()), entry.highest()]);
        tried.insert(last.saturating_add(1));
        if last.saturating_sub(first) < CODES_TRIED {
            tried.extend(first..=last);
        }
    }
    let changes = tried.into_iter().filter_map(|code| {
        let [old, new] = [old, new].map(|list| list.iter().filter_map(|entry| entry.meaning(code)).collect::<Vec<_>>());
        // Raw bits may mean anything.
        let has_raw = old.iter().chain(&new).any(|meaning| meaning == RAW);
        let [old, new] = [old, new].map(|meanings| meanings.into_iter().filter(|it| it != RAW).collect::<Vec<_>>());
        if has_raw && (old.is_empty() || new.is_empty()) {
            return None;
        }
        let is_lost =
            old.first().is_some_and(|meaning| new.first() != Some(meaning)) || missing_from(&new, &old).count() > 0;
        let kind = if is_lost { Kind::OperandValues } else { Kind::OperandValuesAdded };
        (is_lost || missing_from(&old, &new).count() > 0).then_some((kind, code, old, new))
    });
    let changes: Vec<_> = changes.collect();
    let (kind, code, old, new) = changes.iter().min_by_key(|change| change.0)?;
    let [old, new] =
        [old, new].map(|meanings| if meanings.is_empty() { "invalid".to_owned() } else { meanings.join(" or ") });
    let more = if changes.iter().filter(|change| change.0 == *kind).count() > 1 { ", and more" } else { "" };
    Some((*kind, format!("code {code}: {old} -> {new}{more}")))
}
