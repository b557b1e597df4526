//! Reads operand lists and their constraints.

use std::{ops::Range, sync::Arc};

use isa_dsl::{Dag, Record, Value};

use crate::model::{Flags, OperandInfo};
use crate::read::Result;
use crate::read::llvm::{fields::text_or_empty, machine::registers::Registers};

/// The operands of every instruction with the same `outs`, `ins` and constraints.
pub(crate) struct OperandList<'a> {
    /// The operands as they are written.
    pub declared: Vec<Declared<'a>>,
    /// Their parts: one for a simple operand, and one for each entry of `MIOperandInfo` otherwise.
    pub parts: Arc<[OperandInfo]>,
    /// The type of each part.
    pub part_types: Vec<Record<'a>>,
    /// How many parts are results.
    pub definitions: usize,
    /// The flags that the operands imply.
    pub flags: Flags,
}

/// One entry of `outs` or `ins`.
pub(crate) struct Declared<'a> {
    pub name: &'a str,
    pub kind: Record<'a>,
    /// Its place in [`OperandList::parts`].
    pub parts: Range<usize>,
}

/// An [`OperandList`] under construction.
struct Builder<'a, 'r> {
    instruction: Record<'a>,
    registers: &'r Registers<'a>,
    declared: Vec<Declared<'a>>,
    parts: Vec<OperandInfo>,
    part_types: Vec<Record<'a>>,
    /// For each part, the name that `MIOperandInfo` gives it.
    inner_names: Vec<Option<&'a str>>,
    flags: Flags,
}

impl<'a> OperandList<'a> {
    pub fn read(instruction: Record<'a>, registers: &Registers<'a>) -> Result<Self> {
        let mut builder = Builder {
            instruction,
            registers,
            declared: Vec::new(),
            parts: Vec::new(),
            part_types: Vec::new(),
            inner_names: Vec::new(),
            flags: Flags::NONE,
        };
        builder.add_all(instruction.dag("OutOperandList")?)?;
        let definitions = builder.parts.len();
        builder.add_all(instruction.dag("InOperandList")?)?;
        for constraint in text_or_empty(instruction, "Constraints").split(',').map(str::trim) {
            builder.constrain(constraint)?;
        }
        let Builder { declared, parts, part_types, flags, .. } = builder;
        Ok(Self { declared, parts: parts.into(), part_types, definitions, flags })
    }
}

impl<'a> Builder<'a, '_> {
    fn add_all(&mut self, list: Dag<'a>) -> Result<()> {
        list.args().try_for_each(|(value, name)| self.add(value, name.unwrap_or_default()))
    }

    /// Adds `Type:$name`, or `(Type $part, $part):$name`.
    fn add(&mut self, value: Value<'a>, name: &'a str) -> Result<()> {
        let own_names: Vec<Option<&str>> =
            value.as_dag().iter().flat_map(|dag| dag.args()).map(|(_, name)| name).collect();
        let kind = self.operand_type(value.as_dag().map_or(value, |dag| dag.operator()))?;
        if kind.name() == "variable_ops" {
            self.flags |= Flags::VARIADIC;
            return Ok(());
        }
        let (predicate, optional_def) = (kind.is_a("PredicateOp"), kind.is_a("OptionalDefOperand"));
        self.flags |= if predicate { Flags::PREDICABLE } else { Flags::NONE };
        self.flags |= if optional_def && !predicate { Flags::HAS_OPTIONAL_DEF } else { Flags::NONE };
        let operand_type = match text_or_empty(kind, "OperandType") {
            "" if self.registers.class_of(kind).is_some() => "OPERAND_REGISTER",
            "" => "OPERAND_UNKNOWN",
            stated => stated,
        };

        let inner = kind.get("MIOperandInfo").and_then(|info| info.as_dag());
        let inner: Vec<(Value, Option<&str>)> = inner.iter().flat_map(|dag| dag.args()).collect();
        let start = self.parts.len();
        for index in 0..inner.len().max(1) {
            let (part_type, inner_name) = match inner.get(index) {
                Some(&(value, inner_name)) => (self.operand_type(value)?, inner_name),
                None => (kind, None),
            };
            let part_name = match (own_names.get(index).copied().flatten(), inner_name) {
                (Some(own), _) => own.to_owned(),
                _ if inner.len() < 2 => name.to_owned(),
                (_, Some(inner_name)) => format!("{name}.{inner_name}"),
                _ => format!("{name}.{index}"),
            };
            self.parts.push(OperandInfo {
                parent: (part_name != name).then(|| name.to_owned()),
                name: part_name,
                class: self.registers.class_of(part_type),
                operand_type: operand_type.to_owned(),
                predicate,
                optional_def,
                ..OperandInfo::default()
            });
            self.part_types.push(part_type);
            self.inner_names.push(inner_name);
        }
        self.declared.push(Declared { name, kind, parts: start..self.parts.len() });
        Ok(())
    }

    fn operand_type(&self, value: Value<'a>) -> Result<Record<'a>> {
        value.as_record().ok_or_else(|| self.instruction.error(format!("`{value}` is not an operand type")))
    }

    /// Applies `@earlyclobber $a` or `$a = $b`.
    fn constrain(&mut self, constraint: &str) -> Result<()> {
        if let Some(operand) = constraint.strip_prefix("@earlyclobber") {
            let part = self.part(operand)?;
            self.parts[part].early_clobber = true;
        } else if let Some((left, right)) = constraint.split_once('=') {
            let (left, right) = (self.part(left)?, self.part(right)?);
            self.parts[left.max(right)].tied_to = Some(left.min(right) as u32);
        } else if !constraint.is_empty() {
            return Err(self
                .instruction
                .error(format!("the constraint `{constraint}` is neither `$a = $b` nor `@earlyclobber $a`")));
        }
        Ok(())
    }

    /// The part that `$name` or `$name.part` means.
    fn part(&self, reference: &str) -> Result<usize> {
        let reference = reference.trim();
        let path = reference.strip_prefix('$').unwrap_or(reference);
        let (name, inner) = path.split_once('.').map_or((path, None), |(name, inner)| (name, Some(inner)));
        let found = match self.declared.iter().find(|declared| declared.name == name) {
            Some(declared) => declared.parts.clone().find(|&part| inner.is_none() || self.inner_names[part] == inner),
            None => self.parts.iter().position(|part| part.name == path),
        };
        found
            .ok_or_else(|| self.instruction.error(format!("a constraint names `{reference}`, which is not an operand")))
    }
}
