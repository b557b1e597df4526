//! Compares what descriptors say about two instructions.

use super::{Findings, Kind, became, became_in_part};
use crate::snapshot::{Fingerprint, Instruction, Operand};

/// The two values, if both sides know them and they differ.
fn differing<'a, T: PartialEq>(old: &'a Option<T>, new: &'a Option<T>) -> Option<(&'a T, &'a T)> {
    old.as_ref().zip(new.as_ref()).filter(|(old, new)| old != new)
}

/// `is_exact` says that both sides know what version 2 of snapshots added.
pub(super) fn compare(old: &Instruction, new: &Instruction, is_exact: bool) -> Findings {
    let Instruction {
        number: _,
        name: _,
        derived_name: _,
        fingerprint: _,
        mnemonic,
        asm_string,
        family,
        defs,
        size,
        sched,
        flags,
        ts_flags,
        effects,
        implicit_uses,
        implicit_defs,
        operands,
        forms,
    } = old;
    let mut found = Findings::default();
    // Forms say the same more exactly, for each processor.
    if old.known_forms().is_empty() || new.known_forms().is_empty() {
        if let Some((old, new)) = differing(mnemonic, &new.mnemonic) {
            found.add_mnemonic(old, new);
        }
        if let Some((old_size, new_size)) = differing(size, &new.size) {
            let has_bytes = forms.is_none() && *old_size != 0 && *new_size != 0 && !old.is_pseudo();
            found.add(if has_bytes { Kind::Encoding } else { Kind::Flags }, format!("size {old_size} -> {new_size}"));
        }
    } else if let Some((before, after)) = differing(mnemonic, &new.mnemonic)
        && new.known_forms().iter().any(|form| form.mnemonic == *before)
            == old.known_forms().iter().any(|form| form.mnemonic == *before)
    {
        found.add(Kind::Flags, format!("mnemonic of the descriptor {}", became(before, after)));
    }
    if let Some((old_text, new_text)) = differing(asm_string, &new.asm_string)
        && !old.is_pseudo()
        && skeleton(old, new) != skeleton(new, old)
    {
        found.add(Kind::Syntax, became_in_part(old_text, new_text));
    }
    if let Some((old, new)) = differing(defs, &new.defs) {
        found.add(Kind::Operands, format!("results {old} -> {new}"));
    }
    if let Some((old, new)) = differing(operands, &new.operands) {
        operand_lists(old, new, is_exact, &mut found);
    }
    for (kind, what, old, new) in [
        (Kind::Flags, "", flags, &new.flags),
        (Kind::Flags, "", effects, &new.effects),
        (Kind::ImplicitRegisters, "uses", implicit_uses, &new.implicit_uses),
        (Kind::ImplicitRegisters, "defines", implicit_defs, &new.implicit_defs),
    ] {
        if let Some((old, new)) = differing(old, new) {
            found.add_set_difference(kind, what, old, new);
        }
    }
    for (kind, what, old, new) in [
        (Kind::Flags, "family ", family, &new.family),
        (Kind::TargetFlags, "", ts_flags, &new.ts_flags),
        (Kind::Scheduling, "", sched, &new.sched),
    ] {
        if let Some((old, new)) = differing(old, new) {
            found.add(kind, format!("{what}{}", became(old, new)));
        }
    }
    found
}

/// What must be assumed of an instruction whose fingerprints are these.
pub(super) fn compare_fingerprints(Fingerprint(old): Fingerprint, Fingerprint(new): Fingerprint) -> Findings {
    let kinds = [Kind::Encoding, Kind::Mnemonic, Kind::Syntax, Kind::Operands, Kind::Flags];
    // The syntax takes in the mnemonic.
    let differs = |&part: &usize| old[part] != new[part] && (kinds[part] != Kind::Syntax || old[1] == new[1]);
    let mut found = Findings::default();
    (0..kinds.len())
        .filter(differs)
        .for_each(|part| found.add(kinds[part], "another fingerprint; compare the roots for details"));
    found
}

/// An `AsmString` without its mnemonic, its spaces and the names that `other` lacks, which are compared by themselves.
fn skeleton(instruction: &Instruction, other: &Instruction) -> String {
    let parts = |instruction: &Instruction| {
        let text = instruction.asm_string.as_deref().unwrap_or_default();
        let text = text.replacen(instruction.mnemonic.as_deref().unwrap_or_default(), "", 1);
        let parts = text.split('$').enumerate().map(|(index, part)| {
            let end = part.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(part.len());
            let braced = part.strip_prefix('{').and_then(|braced| braced.split_once('}'));
            let (name, rest) = if index == 0 { ("", part) } else { braced.unwrap_or(part.split_at(end)) };
            let (name, modifier) = name.split_once(':').unwrap_or((name, ""));
            (name.to_owned(), format!("{modifier}:{}", rest.split_whitespace().collect::<String>()))
        });
        parts.collect::<Vec<_>>()
    };
    let others = parts(other);
    let shared = |name: String| if others.iter().any(|other| other.0 == name) { name } else { String::new() };
    parts(instruction).into_iter().map(|(name, rest)| format!("${}:{rest}", shared(name))).collect()
}

fn operand_lists(old: &[Operand], new: &[Operand], is_exact: bool, found: &mut Findings) {
    let names = |operands: &[Operand]| operands.iter().map(|operand| operand.name.clone()).collect::<Option<Vec<_>>>();
    let (old_names, new_names) = (names(old), names(new));
    let mut pairs: Vec<_> = old.iter().zip(new).enumerate().collect();
    if let Some((old_names, new_names)) = differing(&old_names, &new_names) {
        found.add_operand_names(old_names, new_names);
        let partner = |operand: &Operand| old.iter().find(|old| old.name == operand.name);
        pairs = new.iter().enumerate().filter_map(|(index, new)| Some((index, (partner(new)?, new)))).collect();
    } else if old.len() != new.len() {
        return found.add(Kind::Operands, format!("{} operands -> {}", old.len(), new.len()));
    }
    for (index, (old, new)) in pairs {
        let Operand { name: _, class, operand_type, tied_to, early_clobber, role } = old;
        let name = || new.name.clone().unwrap_or_else(|| format!("operand {index}"));
        if (class, operand_type, tied_to, early_clobber)
            != (&new.class, &new.operand_type, &new.tied_to, &new.early_clobber)
        {
            found.add(Kind::Operands, format!("{}: {old} -> {new}", name()));
        } else if is_exact && *role != new.role {
            found.add(Kind::Operands, format!("{}: {}", name(), became(role, &new.role)));
        }
    }
}
