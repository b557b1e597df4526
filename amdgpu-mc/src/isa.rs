//! `amdgpu-isa`, as `isa-asm` needs it.

use std::cell::Cell;

use amdgpu_isa::{Instruction, ParseError, Processor, Symbol, Target};
use isa_asm::{Dialect, InstructionSet, Lookup, Rejection, Site, Value};

isa_asm::instruction_set!(pub(crate) struct Isa for amdgpu_isa);
isa_asm::decoder!(Isa for amdgpu_isa);

impl Isa {
    /// The instruction set of `target`, with all of AMD's dialect.
    pub(crate) fn of(target: Target) -> Self {
        let mut isa = Self { numbers_are_relative: true, ..Self::new(target) };
        isa.dialect.nops.extend(target.assemble("s_nop 0").map(|nop| nop.bytes().to_vec()));
        isa.dialect.symbols = target.processor().map(version_symbols).unwrap_or_default();
        isa
    }
}

/// The symbols that tell a source its processor. A generic processor has no stepping.
fn version_symbols(processor: Processor) -> Vec<(String, i64)> {
    let name = processor.name().trim_start_matches("gfx");
    let (major, minor, stepping) = match name.strip_suffix("-generic") {
        Some(family) => family.split_once('-').map_or((family, "0", ""), |(major, minor)| (major, minor, "")),
        None => (&name[..name.len() - 2], &name[name.len() - 2..][..1], &name[name.len() - 1..]),
    };
    let symbol = |(part, digits, radix)| {
        Some((format!(".amdgcn.gfx_generation_{part}"), i64::from_str_radix(digits, radix).ok()?))
    };
    [("number", major, 10), ("minor", minor, 16), ("stepping", stepping, 16)].into_iter().filter_map(symbol).collect()
}

/// The instruction set, with LLVM's choice of literals for constants that are defined later.
pub(crate) struct LateLiterals(pub(crate) Isa);

/// Whether two encodings differ at most in how they store their constants.
fn mean_the_same(a: &Instruction, b: &Instruction) -> bool {
    let is_same_constant = |index| a.constant(index).is_some() && a.constant(index) == b.constant(index);
    let mut pairs = a.operands().zip(b.operands()).enumerate();
    a.form() == b.form()
        && pairs.all(|(index, (a, b))| a == b || a.modifiers() == b.modifiers() && is_same_constant(index))
}

impl InstructionSet for LateLiterals {
    type Error = ParseError;

    fn dialect(&self) -> &Dialect {
        &self.0.dialect
    }

    fn evaluate(&self, text: &str, symbols: Lookup<'_>) -> Result<(Value, usize), Rejection<ParseError>> {
        self.0.evaluate(text, symbols)
    }

    /// LLVM gives a literal to a constant that is defined later, even if it has an inline code. So do we, except where
    /// that would change its value: a literal of 32 bits is not the inline -1 in an operand of 64.
    fn assemble(&self, text: &str, site: &Site<'_>, out: &mut Vec<u8>) -> Result<(), Rejection<ParseError>> {
        let has_late_constant = Cell::new(false);
        let assemble = |as_literal: bool| {
            self.0.target.assemble_with_warning(text, site.address(), &|name| match site.symbol(name) {
                Some(Value::Constant(number)) if site.is_late(name) => {
                    has_late_constant.set(true);
                    Some(if as_literal { Symbol::Distance(number) } else { Symbol::Constant(number) })
                }
                value => Isa::symbol(value),
            })
        };
        let (shortest, warning) = assemble(false).map_err(Isa::rejection)?;
        let with_literal = has_late_constant.get().then(|| assemble(true).ok()).flatten().map(|(it, _)| it);
        warning.into_iter().for_each(|warning| site.warn(warning.column(), warning));
        out.extend_from_slice(with_literal.filter(|it| mean_the_same(it, &shortest)).unwrap_or(shortest).bytes());
        Ok(())
    }

    #[inline]
    fn assemble_plain(&self, text: &str, out: &mut Vec<u8>) -> bool {
        self.0.assemble_plain(text, out)
    }
}
