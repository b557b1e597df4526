//! Reads back what `emit/descriptors.rs`, `emit/registers.rs` and `emit/features.rs` wrote.

use std::sync::Arc;

use super::{Damage, Modules};
use crate::model::{
    Feature, Flags, Flow, Id, Isa, MemorySpace, Opcode, OperandInfo, Processor, Register, RegisterClass, SchedClass,
};

/// Fills in `isa`, whose opcodes have their names and numbers.
pub(super) fn read(modules: &mut Modules, isa: &mut Isa) -> Result<(), Damage> {
    let mut names = |module| modules.names(module).map(Vec::into_iter);
    isa.registers = names("register")?.map(|name| Register { name, ..Register::default() }).collect();
    isa.register_classes = names("register_class")?.map(|name| RegisterClass { name, members: Vec::new() }).collect();
    isa.sched_classes = names("sched_class")?.map(|name| SchedClass { name }).collect();
    isa.memory_spaces = names("memory_space")?.map(|name| MemorySpace { name, description: String::new() }).collect();
    processors(modules, isa)?;
    opcodes(modules, isa)
}

fn processors(modules: &mut Modules, isa: &mut Isa) -> Result<(), Damage> {
    let (names, feature_count) = (modules.names("processor")?, modules.names("feature")?.len());
    let tables = modules.get("feature_tables")?;
    let flags = tables.strings("FLAGS", feature_count)?;
    isa.features = flags.into_iter().map(|flag| Feature { flag, ..Feature::default() }).collect();
    let (aliases, words) = (tables.strings("ALIASES", 0)?, tables.numbers("PROCESSOR_FEATURES")?);
    let aliases = tables.lists("ALIAS_LISTS", names.len(), |items, at| items.pick(at, &aliases).cloned())?;
    let word_count = feature_count.div_ceil(64).max(1);
    for (index, (name, aliases)) in names.into_iter().zip(aliases).enumerate() {
        let words = (0..word_count).map(|word| words.wide(index * word_count + word)).collect::<Result<Vec<_>, _>>()?;
        isa.processors.push(Processor { name, aliases, features: features_in(&words, isa), machine_id: None });
    }
    Ok(())
}

/// The features whose bits are set.
pub(super) fn features_in(words: &[u64], isa: &Isa) -> Vec<Id<Feature>> {
    let is_set = |index: &usize| words.get(index / 64).is_some_and(|word| word >> (index % 64) & 1 == 1);
    (0..isa.features.len()).filter(is_set).map(Id::new).collect()
}

fn opcodes(modules: &mut Modules, isa: &mut Isa) -> Result<(), Damage> {
    let text = modules.get("descriptor_tables")?.strings("TEXT", 1)?;
    let operand_lists = operand_lists(modules, isa, &text)?;
    let tables = modules.get("descriptor_tables")?;
    let register_lists = tables.lists("REGISTER_LISTS", 1, |items, at| items.id(at, &isa.registers))?;
    let column = |name| tables.numbers(name);
    let (rows, mnemonic, plain) = (column("ROW")?, column("MNEMONIC")?, column("PLAIN_FORM")?);
    let (family, size, results) = (column("FAMILY")?, column("SIZE")?, column("DEFINITIONS")?);
    let (operands, uses, defs) = (column("OPERANDS")?, column("IMPLICIT_USES")?, column("IMPLICIT_DEFS")?);
    let (sched, flow, space) = (column("SCHED_CLASS")?, column("FLOW")?, column("MEMORY_SPACE")?);
    let (atomic, flags, target_flags) = (column("ATOMIC")?, column("FLAGS")?, column("TARGET_FLAGS")?);
    let asm_string = column("ASM_STRING")?;
    for index in 0..isa.opcodes.len() {
        let row = rows.get(index)?;
        isa.opcodes[index] = Opcode {
            mnemonic: mnemonic.pick(index, &text)?.clone(),
            asm_string: asm_string.pick(index, &text)?.clone(),
            family: family.pick(row, &text)?.clone(),
            size: size.get(row)? as u32,
            definitions: results.get(row)? as u32,
            operands: operands.pick(row, &operand_lists)?.clone(),
            flags: Flags(flags.wide(row)?),
            target_flags: target_flags.wide(row)?,
            implicit_uses: uses.pick(row, &register_lists)?.clone(),
            implicit_defs: defs.pick(row, &register_lists)?.clone(),
            sched_class: sched.id(row, &isa.sched_classes)?,
            flow: *flow.pick(row, &Flow::ALL)?,
            memory_space: space.optional_id(row, &isa.memory_spaces)?,
            atomic: atomic.get(row)? != 0,
            plain_form: plain.optional_id(index, &isa.opcodes)?,
            ..std::mem::take(&mut isa.opcodes[index])
        };
    }
    Ok(())
}

fn operand_lists(modules: &mut Modules, isa: &Isa, text: &[String]) -> Result<Vec<Arc<[OperandInfo]>>, Damage> {
    let types = modules.names("operand_type")?;
    let tables = modules.get("descriptor_tables")?;
    let column = |name| tables.numbers(&format!("OPERAND_{name}"));
    let (name, class, kind) = (column("NAME")?, column("CLASS")?, column("TYPE")?);
    let (tied_to, early_clobber) = (column("TIED_TO")?, column("EARLY_CLOBBER")?);
    let lists = tables.lists("OPERAND_LISTS", 1, |items, at| {
        let index = items.get(at)?;
        Ok(OperandInfo {
            name: name.pick(index, text)?.clone(),
            class: class.optional_id(index, &isa.register_classes)?,
            operand_type: kind.pick(index, &types)?.clone(),
            tied_to: (tied_to.get(index)? as u32).checked_sub(1),
            early_clobber: early_clobber.get(index)? != 0,
            ..OperandInfo::default()
        })
    });
    Ok(lists?.into_iter().map(Arc::from).collect())
}
