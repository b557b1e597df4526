//! Packs the lists of the registers that a shape reads and writes.

use super::BankPacker;
use crate::{
    model::{Access, Direction, Expr, Id, MemoryAccess, Operand, Register, Shape},
    support::rows::{AccessRow, MemoryRow, Range, ReaderRow, ValueRow, access, tag},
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
        let mut uses = implicit(&shape.uses, &shape.use_conditions);
        uses.extend(shape.operand_uses.iter().map(|&(register, when)| (register, Access::When(when))));
        let defs = implicit(&shape.defs, &shape.def_conditions);
        [
            self.access_list(shape, |operand| (operand.read, operand.read_count), &uses),
            self.access_list(shape, |operand| (operand.written, operand.written_count), &defs),
        ]
    }

    pub(super) fn memory(&mut self, shape: &Shape) -> Range {
        let mut list = Vec::new();
        for &MemoryAccess { direction, space, when } in &shape.memory {
            let (stores, space) = ((direction == Direction::Store).into(), space.map_or(0, |id| id.index() as u32 + 1));
            let when = self.access(when);
            list.push(self.memory.intern(MemoryRow { stores, space, when }));
        }
        self.lists.range(&list)
    }

    fn access_list(
        &mut self,
        shape: &Shape,
        access_to: fn(&Operand) -> (Access, Option<Id<Expr>>),
        implicit: &[(Id<Register>, Access)],
    ) -> Range {
        let mut list = Vec::new();
        for operand in shape.operands.iter().filter(|operand| access_to(operand).0 != Access::Never) {
            let reader = self.operand(operand, shape.size);
            if self.types.get(self.slots.get(reader.slot).kind).kinds & 1 << tag::REG != 0 {
                let (when, count) = access_to(operand);
                let count = count.map_or(0, |count| self.functions.index(count).saturating_add(1));
                let mut row = AccessRow { reader, when: self.access(when), count, ..AccessRow::default() };
                if let Some((extent, when)) = operand.extent {
                    (row.extent, row.extent_when) = (extent as u8, self.access(Access::When(when)));
                }
                list.push(self.accesses.intern(row));
            }
        }
        for &(register, when) in implicit {
            let (tag, number) = self.register_value(register);
            let values = self.values.run(&[ValueRow { tag, number }]);
            let (reader, when) = (ReaderRow { values, ..ReaderRow::default() }, self.access(when));
            list.push(self.accesses.intern(AccessRow { reader, when, ..AccessRow::default() }));
        }
        self.lists.range(&list)
    }
}

fn implicit(registers: &[Id<Register>], conditions: &[(Id<Register>, Id<Expr>)]) -> Vec<(Id<Register>, Access)> {
    let condition = |register| conditions.iter().find(|&&(conditional, _)| conditional == register);
    let access = |register| condition(register).map_or(Access::Always, |&(_, when)| Access::When(when));
    registers.iter().map(|&register| (register, access(register))).collect()
}
