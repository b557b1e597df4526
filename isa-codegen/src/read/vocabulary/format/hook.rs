//! Reads the dags of a side file, with names that an LLVM back end's reader has given their meaning.

use std::mem;

use isa_dsl::Record;

use super::{Formats, Scope, layout::FormatLayout, operands::Operands, site::Site};
use crate::model::{Bits, Slot};
use crate::read::builder::{BankBuilder, Fragment};
use crate::read::{Result, vocabulary::types::Subject};

/// What the dags of a hook can refer to.
#[derive(Clone, Default)]
pub(crate) struct Bindings<'a> {
    /// The bytes of the instruction.
    pub size: u8,
    /// The defaults of operands. Reading syntax adds those of its locals.
    pub template: Bits,
    /// What names stand for. Later ones hide earlier ones.
    pub slots: Vec<(String, Slot)>,
    /// The syntax that `$name` stands for, where that is more than its value.
    pub texts: Vec<(String, Option<Fragment>)>,
    pub subject: Subject<'a>,
}

impl<'a> Formats<'a> {
    /// Runs `work` on the bank of `builder`. One bank serves all the side files of a back end.
    pub(crate) fn on<T>(&mut self, builder: &mut BankBuilder<'a>, work: impl FnOnce(&mut Self) -> T) -> T {
        mem::swap(&mut self.builder, builder);
        let result = work(self);
        mem::swap(&mut self.builder, builder);
        result
    }

    /// Lets `work` read the `field` of `hook`.
    pub(crate) fn in_hook<T>(
        &mut self,
        (hook, field): (Record<'a>, &'static str),
        bindings: &mut Bindings<'a>,
        work: impl FnOnce(&mut Scope<'a, '_>) -> Result<T>,
    ) -> Result<T> {
        let (site, mut operands) =
            (Site { format: hook, field }, Operands::new(FormatLayout::of_alias(bindings.size), hook)?);
        (operands.bits.template, self.types.subject) = (bindings.template, bindings.subject.clone());
        if field == "Syntax" && hook.get("Locals").is_some() {
            operands.declare_locals(&mut self.types, hook)?;
            self.type_operands(site, &mut operands)?;
            bindings.template = operands.bits.template;
        }
        let mut scope = self.scope(site, &operands);
        scope.bind(bindings);
        work(&mut scope)
    }
}
