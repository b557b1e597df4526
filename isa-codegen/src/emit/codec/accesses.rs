//! Packs the lists of the registers that a shape reads and writes.

use super::BankPacker;
use crate::{
    model::{Access, Expr, Id, Operand, Register, Shape},
    support::rows::{AccessRow, Range, ReaderRow, ValueRow, access, tag},
};

impl BankPacker<'_> {
    pub(super) fn access(&mut self, when: Access) -> u16 {
        match when {
            Access::Never => access::NEVER,
            Access::Always => access::ALWAYS,
            Access::When(expr) => access::WHEN.saturating_add(self.functions.index(expr)),
        }
    }

    /// The reads of a shape, and its writes.
    pub(super) fn reads_and_writes(&mut self, shape: &Shape) -> [Range; 2] {
        [
            self.access_list(shape, |operand| operand.read, &shape.uses, &shape.use_conditions),
            self.access_list(shape, |operand| operand.written, &shape.defs, &shape.def_conditions),
        ]
    }

    fn access_list(
        &mut self,
        shape: &Shape,
        access_to: fn(&Operand) -> Access,
        implicit: &[Id<Register>],
        conditions: &[(Id<Register>, Id<Expr>)],
    ) -> Range {
        let mut list = Vec::new();
        for operand in shape.operands.iter().filter(|operand| access_to(operand) != Access::Never) {
            let reader = self.operand(operand, shape.size);
            if self.types.get(self.slots.get(reader.slot).kind).kinds & 1 << tag::REG != 0 {
                let when = self.access(access_to(operand));
                list.push(self.accesses.intern(AccessRow { reader, when }));
            }
        }
        for &register in implicit {
            let (tag, number) = self.register_value(register);
            let values = self.values.run(&[ValueRow { tag, number }]);
            let condition = conditions.iter().find(|&&(conditional, _)| conditional == register);
            let when = self.access(condition.map_or(Access::Always, |&(_, when)| Access::When(when)));
            list.push(self.accesses.intern(AccessRow { reader: ReaderRow { values, ..ReaderRow::default() }, when }));
        }
        self.lists.range(&list)
    }
}
