//! The instruction set, with what LLVM's assembler adds to its text.

use std::cell::Cell;

use amdgpu_isa::{Instruction, ParseError};
use isa_asm::{Align, Dialect, InstructionSet, Lookup, Rejection, Site, Value};

use super::{Settings, functions::with_calls};
use crate::{
    chip::Chip,
    isa::{Isa, OWN_SYMBOL},
    kernel::Registers,
    module::System,
};

pub(super) struct Language {
    isa: Isa,
    chip: Chip,
}

impl Language {
    pub(super) fn new(settings: &Settings) -> Self {
        let (mut isa, chip) = (Isa::of(settings.target), Chip::of(settings.processor()));
        let (prefix, first) = match settings.system {
            System::Hsa => (".amdgcn.gfx_generation_", "number"),
            _ => (".option.machine_version_", "major"),
        };
        let parts = [(first, chip.major), ("minor", chip.minor), ("stepping", chip.stepping)];
        isa.dialect.symbols = parts.map(|(part, number)| (format!("{prefix}{part}"), number.into())).into();
        isa.dialect.symbols.push((OWN_SYMBOL.into(), 1));
        isa.dialect.counters = vec![".amdgcn.next_free_vgpr".into(), ".amdgcn.next_free_sgpr".into()];
        isa.dialect.common_align = Align::Exponent;
        Self { isa, chip }
    }
}

/// Whether two encodings differ at most in how they store their constants.
fn mean_the_same(a: &Instruction, b: &Instruction) -> bool {
    let is_same_constant = |index| a.constant(index).is_some() && a.constant(index) == b.constant(index);
    let mut pairs = a.operands().zip(b.operands()).enumerate();
    a.form() == b.form()
        && pairs.all(|(index, (a, b))| a == b || a.modifiers() == b.modifiers() && is_same_constant(index))
}

impl InstructionSet for Language {
    type Error = ParseError;

    fn dialect(&self) -> &Dialect {
        &self.isa.dialect
    }

    fn evaluate(&self, text: &str, symbols: Lookup<'_>) -> Result<(Value, usize), Rejection<ParseError>> {
        with_calls((&self.isa, self.chip), text, symbols, &mut |text, symbols| self.isa.evaluate(text, symbols))
    }

    /// LLVM gives a literal to a constant that is defined later, even if it has an inline code. So do we, except where
    /// that would change its value: a literal of 32 bits is not the inline -1 in an operand of 64.
    fn assemble(&self, text: &str, site: &Site<'_>, out: &mut Vec<u8>) -> Result<(), Rejection<ParseError>> {
        let has_late_constant = Cell::new(false);
        let assemble = |as_literal: bool| {
            let symbols = |name: &str| match site.symbol(name) {
                Some(Value::Constant(number)) if site.is_late(name) => {
                    has_late_constant.set(true);
                    Some(if as_literal { Value::Distance(number) } else { Value::Constant(number) })
                }
                value => value,
            };
            with_calls((&self.isa, self.chip), text, &symbols, &mut |text, symbols| {
                let symbols = |name: &str| Isa::symbol(symbols(name));
                self.isa.target.assemble_with_warning(text, site.address(), &symbols).map_err(Isa::rejection)
            })
        };
        let (shortest, warning) = assemble(false)?;
        let with_literal = has_late_constant.get().then(|| assemble(true).ok()).flatten().map(|(it, _)| it);
        warning.into_iter().for_each(|warning| site.warn(warning.column(), warning));
        out.extend_from_slice(with_literal.filter(|it| mean_the_same(it, &shortest)).unwrap_or(shortest).bytes());
        Ok(())
    }

    #[inline]
    fn assemble_plain(&self, text: &str, constants: Lookup<'_>, out: &mut Vec<u8>) -> bool {
        self.isa.assemble_plain(text, constants, out)
    }

    /// The counters are the first vector and the first scalar register that no operand has named.
    fn count(&self, code: &[u8], counters: &mut [i64]) {
        let mut named = Registers::default();
        let instructions = self.isa.target.instructions(code).filter_map(|(_, instruction)| instruction.ok());
        for operand in instructions.flat_map(|instruction| instruction.operands()) {
            if let amdgpu_isa::Value::Reg(register) = operand.value() {
                named.add(register);
            }
        }
        counters.iter_mut().zip([named.vgprs, named.sgprs]).for_each(|(old, new)| *old = i64::from(new).max(*old));
    }
}
