//! Reads what an `Instruction` record says apart from its encoding.

use std::{collections::hash_map::Entry, path::Path, rc::Rc};

use isa_dsl::{Key, Record, Records, Value};
use rustc_hash::FxHashMap;

use super::{asm_string, operands::OperandList, patterns::Inferred};
use crate::model::{Flags, Flow, Id, Opcode, Register};
use crate::read::llvm::fields::{is_on, optional_record, records_or_none, text_or_empty};
use crate::read::{Result, llvm::machine::registers::Registers, names, origins::Origins};

/// The fields that set a flag.
const FLAG_FIELDS: [(&str, Flags); 39] = [
    ("canFoldAsLoad", Flags::FOLDABLE_AS_LOAD),
    ("hasDelaySlot", Flags::DELAY_SLOT),
    ("hasExtraDefRegAllocReq", Flags::EXTRA_DEF_REG_ALLOC_REQ),
    ("hasExtraSrcRegAllocReq", Flags::EXTRA_SRC_REG_ALLOC_REQ),
    ("hasPostISelHook", Flags::HAS_POST_ISEL_HOOK),
    ("hasSideEffects", Flags::UNMODELED_SIDE_EFFECTS),
    ("isAdd", Flags::ADD),
    ("isAsCheapAsAMove", Flags::CHEAP_AS_A_MOVE),
    ("isAuthenticated", Flags::AUTHENTICATED),
    ("isBarrier", Flags::BARRIER),
    ("isBitcast", Flags::BITCAST),
    ("isBranch", Flags::BRANCH),
    ("isCall", Flags::CALL),
    ("isCommutable", Flags::COMMUTABLE),
    ("isCompare", Flags::COMPARE),
    ("isConvergent", Flags::CONVERGENT),
    ("isConvertibleToThreeAddress", Flags::CONVERTIBLE_TO_3_ADDR),
    ("isEHScopeReturn", Flags::EH_SCOPE_RETURN),
    ("isExtractSubreg", Flags::EXTRACT_SUBREG),
    ("isIndirectBranch", Flags::INDIRECT_BRANCH),
    ("isInsertSubreg", Flags::INSERT_SUBREG),
    ("isMeta", Flags::META),
    ("isMoveImm", Flags::MOVE_IMM),
    ("isMoveReg", Flags::MOVE_REG),
    ("isNotDuplicable", Flags::NOT_DUPLICABLE),
    ("isPreISelOpcode", Flags::PRE_ISEL_OPCODE),
    ("isPredicable", Flags::PREDICABLE),
    ("isPseudo", Flags::PSEUDO),
    ("isReMaterializable", Flags::REMATERIALIZABLE),
    ("isRegSequence", Flags::REG_SEQUENCE),
    ("isReturn", Flags::RETURN),
    ("isSelect", Flags::SELECT),
    ("isTerminator", Flags::TERMINATOR),
    ("isTrap", Flags::TRAP),
    ("mayLoad", Flags::MAY_LOAD),
    ("mayRaiseFPException", Flags::MAY_RAISE_FP_EXCEPTION),
    ("mayStore", Flags::MAY_STORE),
    ("usesCustomInserter", Flags::USES_CUSTOM_INSERTER),
    ("variadicOpsAreDefs", Flags::VARIADIC_OPS_ARE_DEFS),
];

/// The fields that decide an instruction's operands.
const OPERAND_FIELDS: [&str; 3] = ["OutOperandList", "InOperandList", "Constraints"];

/// Turns records into opcodes.
pub(crate) struct Reader<'a, 'r> {
    registers: &'r Registers<'a>,
    inferred: &'r FxHashMap<Record<'a>, Inferred>,
    flag_keys: [(Key, Flags); FLAG_FIELDS.len()],
    operand_keys: [Key; OPERAND_FIELDS.len()],
    /// The flags that the target gives every instruction.
    common_flags: Flags,
    /// Whether an instruction that says nothing and has no pattern is taken to have side effects.
    guesses_side_effects: bool,
    /// Whether a result with parts counts as one, as it does up to LLVM 16.
    counts_whole_results: bool,
    syntax_variant: usize,
    /// Records that stand in for fixed opcodes.
    restated: FxHashMap<Record<'a>, Record<'a>>,
    operand_lists: FxHashMap<[Option<Value<'a>>; OPERAND_FIELDS.len()], Rc<OperandList<'a>>>,
}

impl<'a, 'r> Reader<'a, 'r> {
    pub fn new(
        records: &'a Records,
        target: Record<'a>,
        registers: &'r Registers<'a>,
        inferred: &'r FxHashMap<Record<'a>, Inferred>,
    ) -> Result<Self> {
        let instruction_set = target.record("InstructionSet")?;
        let mut common_flags = Flags::NONE;
        let pinned = Flags::EXTRA_SRC_REG_ALLOC_REQ | Flags::EXTRA_DEF_REG_ALLOC_REQ;
        common_flags.set(pinned, !is_on(target, "AllowRegisterRenaming"));
        let restated = (records.derived_from("TargetSpecializedStandardPseudoInstruction"))
            .filter_map(|record| Some((optional_record(record, "Instruction")?, record)));
        Ok(Self {
            registers,
            inferred,
            flag_keys: FLAG_FIELDS.map(|(field, flag)| (records.key(field), flag)),
            operand_keys: OPERAND_FIELDS.map(|field| records.key(field)),
            common_flags,
            guesses_side_effects: is_on(instruction_set, "guessInstructionProperties"),
            counts_whole_results: instruction_set.get("decodePositionallyEncodedOperands").is_some(),
            syntax_variant: asm_string::printed_variant(target),
            restated: restated.collect(),
            operand_lists: FxHashMap::default(),
        })
    }

    /// The opcode that `defined` describes, without its number and scheduling class, and its operands.
    pub fn opcode(&mut self, defined: Record<'a>, origins: &mut Origins) -> Result<(Opcode, Rc<OperandList<'a>>)> {
        let record = self.restated.get(&defined).copied().unwrap_or(defined);
        let operands = match self.operand_lists.entry(self.operand_keys.map(|key| record.get(key))) {
            Entry::Occupied(known) => Rc::clone(known.get()),
            Entry::Vacant(new) => Rc::clone(new.insert(Rc::new(OperandList::read(record, self.registers)?))),
        };
        let flags = self.flags(record, operands.flags);
        let asm_string = asm_string::select_variant(text_or_empty(defined, "AsmString"), self.syntax_variant);
        let origin = origins.of(defined);
        let whole_results =
            || operands.declared.iter().filter(|operand| operand.parts.end <= operands.definitions).count();
        let opcode = Opcode {
            name: defined.name().to_owned(),
            mnemonic: asm_string::mnemonic(&asm_string).to_owned(),
            asm_string,
            family: Path::new(origins.file(origin)).file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            size: u32::try_from(record.int("Size")?).unwrap_or(0),
            definitions: if self.counts_whole_results { whole_results() } else { operands.definitions } as u32,
            operands: operands.parts.clone(),
            flags,
            target_flags: record.int("TSFlags")? as u64,
            implicit_uses: self.implicit(record, "Uses")?,
            implicit_defs: self.implicit(record, "Defs")?,
            flow: flow(flags),
            origin,
            ..Opcode::default()
        };
        Ok((opcode, operands))
    }

    fn flags(&self, record: Record<'a>, from_operands: Flags) -> Flags {
        let (mut flags, mut unset) = (self.common_flags | from_operands, Flags::NONE);
        for &(key, flag) in &self.flag_keys {
            match record.get(key).map(|value| value.as_int()) {
                Some(None) => unset |= flag,
                Some(Some(1..)) => flags |= flag,
                _ => {}
            }
        }
        if flags.contains(Flags::PREDICABLE) && is_on(record, "isUnpredicable") {
            flags.set(Flags::PREDICABLE, false);
        }
        match self.inferred.get(&record) {
            Some(inferred) => flags | inferred.flags(unset != Flags::NONE),
            None if self.guesses_side_effects && unset.contains(Flags::UNMODELED_SIDE_EFFECTS) => {
                flags | Flags::UNMODELED_SIDE_EFFECTS
            }
            None => flags,
        }
    }

    fn implicit(&self, record: Record<'a>, field: &str) -> Result<Vec<Id<Register>>> {
        let find = |register: Record<'a>| {
            let not_a_register = || record.error(format!("`{}` in `{field}` is not a register", register.name()));
            self.registers.register(register).ok_or_else(not_a_register)
        };
        records_or_none(record, field).map(find).collect()
    }
}

/// What generated code calls each of `instructions`. An anonymous one is named after the first word of its text.
pub(crate) fn names(instructions: &[Record]) -> Vec<String> {
    names::of(instructions, |index| {
        let text = asm_string::select_variant(text_or_empty(instructions[index], "AsmString"), 0);
        let mut parts = text.split_whitespace().next().unwrap_or_default().split("${");
        let (start, rest) = (parts.next(), parts.filter_map(|part| Some(part.split_once('}')?.1)));
        start.into_iter().chain(rest).collect::<String>().to_ascii_uppercase()
    })
}

fn flow(flags: Flags) -> Flow {
    let is_barrier = flags.contains(Flags::BARRIER);
    if flags.contains(Flags::RETURN) {
        Flow::Return
    } else if flags.contains(Flags::CALL) {
        Flow::Call
    } else if flags.intersects(Flags::BRANCH | Flags::INDIRECT_BRANCH) {
        if is_barrier { Flow::Branch } else { Flow::ConditionalBranch }
    } else if is_barrier && flags.contains(Flags::TERMINATOR) {
        Flow::End
    } else {
        Flow::Next
    }
}
