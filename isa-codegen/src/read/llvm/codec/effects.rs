//! Says what a form reads and writes and what runs after it, or that this is not known.

use isa_dsl::Record;

use super::{candidates::Candidate, operands::Operands};
use crate::model::{Access, Bank, Expr, Flags, Flow, Id, Isa, Meaning, MemoryAccess, Opcode, Register, Shape};
use crate::read::llvm::fields::{is_on, optional_record, records_or_none};
use crate::read::llvm::side::{Def, Patterns};
use crate::read::vocabulary::{self, Bindings};
use crate::read::{Result, builder::Effects};

/// The fields of a hook that a format has too.
const OF_FORMATS: [&str; 5] = ["Uses", "Defs", "Accesses", "Flows", "InexactOperands"];

impl<'a> Operands<'a> {
    /// Gives `shape`, which has its operands, all its other effects.
    pub(super) fn add_effects(
        &mut self,
        candidate: &Candidate<'a>,
        hooks: &[Def<'a>],
        shape: &mut Shape,
        bindings: &mut Bindings<'a>,
    ) -> Result<()> {
        let (isa, opcode) = (self.back_end.isa, &self.back_end.isa.opcodes[candidate.opcode]);
        let (uses, defs) = (opcode.implicit_uses.clone(), opcode.implicit_defs.clone());
        let mut own = Effects { uses, defs, memory: MemoryAccess::of(opcode) };
        for &hook @ Def { record, .. } in hooks {
            let untouched = Patterns::of(record, "NotTouched");
            for all in [&mut own.uses, &mut own.defs] {
                all.retain(|&id| !untouched.has(&isa.registers[id].name));
            }
            shape.has_unknown_registers |= is_on(record, "HasUnknownRegisters");
            for access in records_or_none(record, "Touches") {
                let (name, slots) = (access.string("Name")?, &self.side.builder.bank.slots);
                let bound = bindings.slots.iter().rfind(|(own, _)| own == name).map(|(_, slot)| &slot.name);
                let Some(operand) = shape.operands.iter_mut().find(|it| Some(&slots[it.slot].name) == bound) else {
                    continue;
                };
                let when = self.side.in_hook((hook, "Touches"), bindings, |scope| {
                    scope.dag_expr(access.dag("When")?).map(|when| scope.folded(when))
                })?;
                *if access.bit("IsWrite")? { &mut operand.written } else { &mut operand.read } = when;
            }
            if OF_FORMATS.iter().any(|&field| records_or_none(record, field).next().is_some()) {
                let mut added = Shape { operands: std::mem::take(&mut shape.operands), ..Shape::default() };
                let read = self.side.in_hook((hook, "Uses"), bindings, |scope| scope.effects(&mut added));
                // A register that this release lacks costs only the effects.
                if self.side.excuse(read)?.is_none() {
                    let may_jump = records_or_none(record, "Flows").next().is_some();
                    added.flows = Vec::from_iter(may_jump.then(|| (Flow::Unknown, self.side.builder.bank.number(1))));
                    shape.has_unknown_registers = true;
                }
                own.memory.retain(|_| record.list("Accesses").is_ok_and(|it| it.is_empty()));
                let bank = &mut self.side.builder.bank;
                merge(bank, (&mut shape.uses, &mut shape.use_conditions), (&added.uses, &added.use_conditions));
                merge(bank, (&mut shape.defs, &mut shape.def_conditions), (&added.defs, &added.def_conditions));
                shape.operands = added.operands;
                shape.memory.extend(added.memory);
                shape.flows.splice(0..0, added.flows);
            }
        }
        shape.add_effects(&own);

        let (bank, list) = (&self.side.builder.bank, &self.back_end.operand_lists[candidate.opcode.index()]);
        let is_tied = |index| {
            list.parts[index as usize].tied_to.is_some() || list.parts.iter().any(|it| it.tied_to == Some(index))
        };
        let is_open = shape.operands.iter().zip(0..).any(|(operand, index)| {
            let mut meanings = bank.segments(&bank.slots[operand.slot]).map(|segment| &segment.meaning);
            let is_register =
                list.parts.get(index as usize).is_some_and(|part| part.class.is_some() && !is_tied(index));
            let is_touched = operand.read != Access::Never || operand.written != Access::Never;
            is_touched && meanings.clone().any(|meaning| *meaning == Meaning::Raw)
                || is_register && hooks.is_empty() && meanings.all(|meaning| *meaning == Meaning::Absent)
        });
        shape.has_unknown_registers |= is_open || candidate.may_touch_more || hooks.len() < candidate.hooks.len();
        if hooks.len() < candidate.hooks.len() {
            shape.flows.push((Flow::Unknown, self.side.builder.bank.number(1)));
        }
        Ok(())
    }
}

type Conditions = Vec<(Id<Register>, Id<Expr>)>;

/// Adds registers, each with its condition if it has one, to others.
fn merge(
    bank: &mut Bank,
    (all, conditions): (&mut Vec<Id<Register>>, &mut Conditions),
    added: (&[Id<Register>], &Conditions),
) {
    for &register in added.0 {
        let of = |conditions: &Conditions| conditions.iter().find(|it| it.0 == register).map(|it| it.1);
        let when = match all.contains(&register) {
            true => of(conditions).zip(of(added.1)).map(|(old, new)| bank.or(old, new)),
            false => of(added.1),
        };
        conditions.retain(|it| it.0 != register);
        conditions.extend(when.map(|when| (register, when)));
        all.extend(Some(register).filter(|it| !all.contains(it)));
    }
}

/// Whether the records alone may lack some of the registers that `opcode` touches.
pub(super) fn may_touch_more(opcode: &Opcode) -> bool {
    opcode.flags.intersects(Flags::VARIADIC | Flags::UNMODELED_SIDE_EFFECTS | Flags::CALL | Flags::RETURN)
}

/// What `hooks` say runs after their instruction.
pub(super) fn stated_flow(hooks: &[Def]) -> Result<Option<Flow>> {
    let stating = hooks.iter().rev().map(|hook| hook.record).find(|&it: &Record| optional_record(it, "Flow").is_some());
    stating.map(vocabulary::flow).transpose()
}

/// How many bits `hooks` say that their instruction loads or stores, or 0.
pub(super) fn stated_width(hooks: &[Def]) -> Result<u16> {
    let stating = hooks.iter().rev().map(|hook| hook.record).find(|it| it.int("AccessWidth").is_ok());
    stating.map_or(Ok(0), |record| vocabulary::bounded(record, "AccessWidth", 0..=u16::MAX.into()))
}

/// What is sure to run after `opcode`, by its records alone. The compiler often gets its jumps from pseudos, and then
/// the real instructions have no flags. Those that it `selects` as plain operations do not jump, unless they write `pc`.
pub(super) fn evident_flow(isa: &Isa, opcode: &Opcode, selects: bool) -> Flow {
    let mut results = opcode.operands.iter().take(opcode.definitions as usize).filter_map(|operand| operand.class);
    let is_counter = |&id: &Id<Register>| isa.registers[id].asm_name.eq_ignore_ascii_case("pc");
    let may_jump = opcode.flags.contains(Flags::VARIADIC)
        || opcode.implicit_defs.iter().any(is_counter)
        || results.any(|class| isa.register_classes[class].members.iter().any(is_counter));
    match opcode.flow {
        Flow::Next if selects && !may_jump => Flow::Next,
        Flow::Next | Flow::End => Flow::Unknown,
        _ if opcode.operands.iter().any(|operand| operand.predicate) => Flow::Unknown,
        flagged => flagged,
    }
}
