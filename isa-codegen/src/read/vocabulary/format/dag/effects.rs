//! Reads what a format does to registers and to memory.

use isa_dsl::Record;

use super::scope::Scope;
use crate::model::{Access, Direction, Expr, Extent, Id, MemoryAccess, Operand, Register, Shape};
use crate::read::{
    Result,
    builder::{Kind, Query},
    vocabulary::{machine::opcodes, types::Resolved},
};

/// Something that counts only when an expression is true.
type Guarded<T> = (T, Id<Expr>);

impl<'a> Scope<'a, '_> {
    /// When an operand is accessed, given its type in `ins` or in `outs`.
    pub fn access(&mut self, listed: Option<&Resolved<'a>>) -> Result<Access> {
        let Some(listed) = listed else { return Ok(Access::Never) };
        let Some(when) = listed.accessed_if else { return Ok(Access::Always) };
        let when = self.dag_expr(when)?;
        Ok(self.folded(when))
    }

    /// How many of an operand's registers are accessed, given its type in `ins` or in `outs`.
    pub fn accessed_count(&mut self, listed: Option<&Resolved<'a>>) -> Result<Option<Id<Expr>>> {
        listed.and_then(|listed| listed.accessed_count).map(|count| self.dag_expr(count)).transpose()
    }

    /// Gives `shape`, which has its operands, its implicit registers, its memory accesses, its flow and its extents.
    pub fn effects(&mut self, shape: &mut Shape) -> Result<()> {
        for (field, registers, conditions) in
            [("Uses", &mut shape.uses, &mut shape.use_conditions), ("Defs", &mut shape.defs, &mut shape.def_conditions)]
        {
            let listed = self.unguarded(field)?;
            *conditions = self.registers(field, listed)?;
            *registers = conditions.iter().map(|&(register, _)| register).collect();
            conditions.retain(|&(_, when)| self.builder.bank.constant(when).is_none());
        }
        let (mut uses, mut accesses) = (Vec::new(), self.unguarded("Accesses")?);
        for &register in &self.cx.machine.computed {
            let when = self.is_read(register, &shape.operands);
            uses.extend(register.records("Uses")?.into_iter().map(|used| (used, when)));
            accesses.extend(register.records("Accesses")?.into_iter().map(|access| (access, when)));
        }
        shape.operand_uses = self.registers("Uses", uses)?;
        shape.drop_repeated_uses();
        shape.memory = self.memory(accesses)?;
        self.site.field = "Flows";
        for entry in self.site.format.records(self.site.field)? {
            let when = self.dag_expr(entry.dag("When")?)?;
            shape.flows.extend((self.folded(when) != Access::Never).then_some((opcodes::flow(entry)?, when)));
        }
        self.extents(&mut shape.operands)
    }

    /// The records in a field of the format.
    fn unguarded(&mut self, field: &'static str) -> Result<Vec<Guarded<Record<'a>>>> {
        let always = self.builder.bank.number(1);
        Ok(self.site.format.records(field)?.into_iter().map(|record| (record, always)).collect())
    }

    pub fn folded(&self, when: Id<Expr>) -> Access {
        match self.builder.bank.constant(when) {
            Some(0) => Access::Never,
            Some(_) => Access::Always,
            None => Access::When(when),
        }
    }

    /// Whether one of `operands` reads `register`.
    fn is_read(&mut self, register: Record<'a>, operands: &[Operand]) -> Id<Expr> {
        let mut any = self.builder.bank.number(0);
        for operand in operands.iter().filter(|operand| operand.read != Access::Never) {
            let slot = self.builder.bank.slots[operand.slot].clone();
            let mut named = self.builder.query(Query::Is(vec![Kind::Register(self.cx.machine.id(register))]), &slot);
            if let Access::When(read) = operand.read {
                named = self.builder.bank.and(named, read);
            }
            any = self.builder.bank.or(any, named);
        }
        any
    }

    /// The registers that `listed` can stand for, each once.
    fn registers(
        &mut self,
        field: &'static str,
        listed: Vec<Guarded<Record<'a>>>,
    ) -> Result<Vec<Guarded<Id<Register>>>> {
        self.site.field = field;
        let (mut found, mut pending) = (Vec::<Guarded<Id<Register>>>::new(), listed);
        pending.reverse();
        while let Some((record, when)) = pending.pop() {
            self.spend(1)?;
            if self.folded(when) == Access::Never {
                continue;
            } else if record.is_a("RegistersIf") {
                let yes = self.dag_expr(record.dag("When")?)?;
                for (list, branch) in [("No", self.builder.bank.not(yes)), ("Yes", yes)] {
                    let when = self.builder.bank.and(when, branch);
                    pending.extend(record.records(list)?.into_iter().rev().map(|record| (record, when)));
                }
                continue;
            }
            let register = self.cx.machine.register(record)?;
            match found.iter_mut().find(|(known, _)| *known == register) {
                Some((_, earlier)) => *earlier = self.builder.bank.or(*earlier, when),
                None => found.push((register, when)),
            }
        }
        found.iter().try_for_each(|&(_, when)| self.check_size(when).map(drop))?;
        Ok(found)
    }

    fn memory(&mut self, listed: Vec<Guarded<Record<'a>>>) -> Result<Vec<MemoryAccess>> {
        self.site.field = "Accesses";
        let mut found = Vec::new();
        for (record, guard) in listed {
            let when = self.dag_expr(record.dag("When")?)?;
            let when = self.builder.bank.and(guard, when);
            let when = self.check_size(when)?;
            found.push(MemoryAccess {
                direction: if record.bit("IsStore")? { Direction::Store } else { Direction::Load },
                space: record.optional_record("Space")?.map(|space| self.cx.machine.id(space)),
                when: self.folded(when),
            });
        }
        found.retain(|access| access.when != Access::Never);
        Ok(found)
    }

    fn extents(&mut self, operands: &mut [Operand]) -> Result<()> {
        self.site.field = "InexactOperands";
        for entry in self.site.format.records(self.site.field)? {
            let (name, how, slots) = (entry.string("Name")?, entry.record("How")?, &self.builder.bank.slots);
            let extent = Extent::ALL.iter().copied().find(|known| format!("{known:?}Regs") == how.name());
            let extent =
                extent.ok_or_else(|| entry.error(format!("`{how}` is not one of the vocabulary's extents")))?;
            let operand = operands.iter_mut().find(|operand| slots[operand.slot].name == name);
            if let Some(operand) = operand.filter(|operand| operand.extent.is_none()) {
                let when = self.dag_expr(entry.dag("When")?)?;
                operand.extent = (self.folded(when) != Access::Never).then_some((extent, when));
            }
        }
        Ok(())
    }
}
