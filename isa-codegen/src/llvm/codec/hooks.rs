use crate::{llvm::Result, model::*};
use isa_dsl::{Record, Records};
pub(super) struct Hooks<'r>(&'r [Records]);
impl<'r> Hooks<'r> {
    pub fn read(files: &'r [Records]) -> Result<Self> {
        Ok(Self(files))
    }
    pub fn holds_literal(&self, _: Record) -> bool {
        false
    }
    pub fn explains(&self, _: Record) -> bool {
        false
    }
    pub fn operand_type(&mut self, _: &mut Bank, _: Record, _: u8, _: bool) -> Result<Option<Id<Type>>> {
        Ok(None)
    }
}
