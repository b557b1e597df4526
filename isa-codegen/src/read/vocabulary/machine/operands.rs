//! Gives descriptors their operands, from the forms.

use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::model::{Access, Bank, Codec, Isa, Meaning, OperandInfo, Slot};

/// The operand types, by the kinds of value that an operand has. The last is for several of them.
const TYPES: [&str; 4] = ["OPERAND_REGISTER", "OPERAND_IMMEDIATE", "OPERAND_PCREL", "OPERAND_UNKNOWN"];

/// What the forms of one operation say of an operand.
#[derive(Default)]
struct Summary {
    /// A bit for each of [`TYPES`].
    kinds: u8,
    is_result: bool,
    may_be_absent: bool,
    shapes: usize,
}

/// Gives each opcode the operands that any of its forms has: the results, then the others.
pub(super) fn describe(isa: &mut Isa, codec: &Codec) {
    let mut all: Vec<(usize, IndexMap<&str, Summary, FxBuildHasher>)> = Vec::new();
    all.resize_with(isa.opcodes.len(), Default::default);
    for bank in &codec.banks {
        let mut known = FxHashMap::default();
        for form in &bank.forms {
            let (shapes, operands) = &mut all[form.opcode.index()];
            *shapes += 1;
            for operand in &bank.shapes[form.shape].operands {
                let slot = &bank.slots[operand.slot];
                let (kinds, may_be_absent) = *known.entry(operand.slot).or_insert_with(|| kinds(bank, slot));
                let summary = operands.entry(&slot.name).or_default();
                summary.kinds |= kinds;
                summary.is_result |= operand.written != Access::Never;
                summary.may_be_absent |= may_be_absent;
                summary.shapes += 1;
            }
        }
    }
    let mut lists = FxHashSet::<Arc<[OperandInfo]>>::default();
    for (opcode, (shapes, mut operands)) in isa.opcodes.iter_mut().zip(all) {
        operands.sort_by(|_, a, _, b| b.is_result.cmp(&a.is_result));
        opcode.definitions = operands.values().filter(|it| it.is_result).count() as u32;
        let list = operands.into_iter().map(|(name, it)| OperandInfo {
            name: name.to_owned(),
            operand_type: TYPES[if it.kinds.is_power_of_two() { it.kinds.ilog2() as usize } else { 3 }].to_owned(),
            optional_def: it.is_result && (it.may_be_absent || it.shapes < shapes),
            ..OperandInfo::default()
        });
        let list: Arc<[OperandInfo]> = list.collect();
        opcode.operands = lists.get(&list).cloned().unwrap_or(list);
        lists.insert(Arc::clone(&opcode.operands));
    }
}

/// The kinds of value that `slot` has, and whether it can have none.
fn kinds(bank: &Bank, slot: &Slot) -> (u8, bool) {
    let kind = |meaning: &Meaning| match meaning {
        Meaning::Absent => 0,
        Meaning::Register(_) | Meaning::Registers { .. } | Meaning::List { .. } => 1,
        Meaning::Int(int) if int.relative.is_some() => 4,
        _ => 2,
    };
    bank.segments(slot)
        .fold((0, false), |(all, is_absent), it| (all | kind(&it.meaning), is_absent || kind(&it.meaning) == 0))
}
