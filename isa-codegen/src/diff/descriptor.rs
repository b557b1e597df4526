//! Compares what descriptors say about two instructions.

use super::{Findings, Kind, became, became_in_part};
use crate::snapshot::{Instruction, Operand};

/// The two values, if both sides know them and they differ.
fn differing<'a, T: PartialEq>(old: &'a Option<T>, new: &'a Option<T>) -> Option<(&'a T, &'a T)> {
    old.as_ref().zip(new.as_ref()).filter(|(old, new)| old != new)
}

pub(super) fn compare(old: &Instruction, new: &Instruction) -> Findings {
    let mut found = Findings::default();
    // Forms say the same more exactly, for each processor.
    if old.known_forms().is_empty() || new.known_forms().is_empty() {
        if let Some((old, new)) = differing(&old.mnemonic, &new.mnemonic) {
            found.add_mnemonic(old, new);
        }
        if let Some((old_size, new_size)) = differing(&old.size, &new.size) {
            let has_bytes = old.forms.is_none() && *old_size != 0 && *new_size != 0 && !old.is_pseudo();
            found.add(if has_bytes { Kind::Encoding } else { Kind::Flags }, format!("size {old_size} -> {new_size}"));
        }
    }
    if let Some((old_text, new_text)) = differing(&old.asm_string, &new.asm_string)
        && !old.is_pseudo()
        && skeleton(old_text, old) != skeleton(new_text, new)
    {
        found.add(Kind::Syntax, became_in_part(old_text, new_text));
    }
    if let Some((old, new)) = differing(&old.defs, &new.defs) {
        found.add(Kind::Operands, format!("results {old} -> {new}"));
    }
    if let Some((old, new)) = differing(&old.operands, &new.operands) {
        operands(old, new, &mut found);
    }
    for (kind, what, old, new) in [
        (Kind::Flags, "", &old.flags, &new.flags),
        (Kind::Flags, "", &old.effects, &new.effects),
        (Kind::ImplicitRegisters, "uses", &old.implicit_uses, &new.implicit_uses),
        (Kind::ImplicitRegisters, "defines", &old.implicit_defs, &new.implicit_defs),
    ] {
        if let Some((old, new)) = differing(old, new) {
            found.add_set_difference(kind, what, old, new);
        }
    }
    for (kind, what, old, new) in [
        (Kind::Flags, "family ", &old.family, &new.family),
        (Kind::TargetFlags, "", &old.ts_flags, &new.ts_flags),
        (Kind::Scheduling, "", &old.sched, &new.sched),
    ] {
        if let Some((old, new)) = differing(old, new) {
            found.add(kind, format!("{what}{}", became(old, new)));
        }
    }
    found
}

/// An `AsmString` without its mnemonic, its spaces and the names of its operands, which are compared by themselves.
fn skeleton(text: &str, instruction: &Instruction) -> String {
    let is_in_name = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let text = text.replacen(instruction.mnemonic.as_deref().unwrap_or_default(), "", 1);
    let mut parts = text.split('$');
    let start = parts.next();
    let rest = parts.map(|part| match part.strip_prefix('{') {
        Some(braced) => braced.split_once('}').map_or("", |(_, after)| after),
        None => part.trim_start_matches(is_in_name),
    });
    start.into_iter().chain(rest).collect::<Vec<_>>().join("$").split_whitespace().collect()
}

fn operands(old: &[Operand], new: &[Operand], found: &mut Findings) {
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
    for (index, (old, new)) in pairs.into_iter().filter(|(_, (old, new))| !old.is_like(new)) {
        let name = new.name.clone().unwrap_or_else(|| format!("operand {index}"));
        found.add(Kind::Operands, format!("{name}: {old} -> {new}"));
    }
}
