//! Assembles source text to raw code. The language is that of [`isa_asm`]; this module adds what is AMD's about it.

use std::cell::Cell;

use amdgpu_isa::{Instruction, ParseError, Processor, Symbol, Target};
use isa_asm::{Assembler, Dialect, Directive, Fault, InstructionSet, Lookup, Object, Rejection, Site, Value};
pub use isa_asm::{MAX_CODE_SIZE, MAX_ERRORS, MAX_PASSES, Options};

use crate::object::TargetId;

/// A fault in the source, with its place.
pub type Error = isa_asm::Error<ParseError>;
/// What is wrong with a statement.
pub type ErrorKind = isa_asm::ErrorKind<ParseError>;
/// One or more errors.
pub type Errors = isa_asm::Errors<ParseError>;
/// The sections and symbols of a source or its errors, with its warnings.
pub type Assembly = isa_asm::Assembly<ParseError>;

/// Assembles `source`, which may start with a byte-order mark, to code that lies at address 0. It reads no files.
///
/// # Errors
/// The first [`MAX_ERRORS`] faults, in the order of the source.
pub fn assemble(target: &Target, source: &str) -> Result<Vec<u8>, Errors> {
    assemble_bytes(target, source.as_bytes())
}

/// Like [`assemble`], for the bytes of a file.
///
/// # Errors
/// Also if they are not UTF-8.
pub fn assemble_bytes(target: &Target, source: &[u8]) -> Result<Vec<u8>, Errors> {
    assemble_with(target, source, Options::default()).result.map(Object::into_image)
}

/// Like [`assemble_bytes`], with includes and predefined symbols, and with all that the source gives.
pub fn assemble_with(target: &Target, source: &[u8], options: Options) -> Assembly {
    let isa = Amdgpu::new(*target);
    Assembler::new(&isa).options(options).directives(&mut |it| directive(it, target)).assemble_bytes(source)
}

fn directive<'a>(
    directive: &mut Directive<'_, 'a, '_, ParseError>,
    target: &Target,
) -> Result<(), Fault<'a, ParseError>> {
    if !directive.name().eq_ignore_ascii_case(".amdgcn_target") {
        return Err(directive.unsupported());
    }
    let (at, text) = (directive.rest(), directive.string()?);
    // Four parts of a triple come first.
    let named = text.splitn(5, '-').nth(4).and_then(|id| id.parse::<TargetId>().ok());
    let same = named.is_some_and(|id| Some(id.machine_id) == target.processor().and_then(Processor::machine_id));
    if same { Ok(()) } else { Err(Fault { at, kind: ErrorKind::OtherTarget(text) }) }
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

isa_asm::instruction_set!(struct Generated for amdgpu_isa);

/// The instruction set, with LLVM's choice of literals.
pub(crate) struct Amdgpu(Generated);

impl Amdgpu {
    pub(crate) fn new(target: Target) -> Self {
        let mut isa = Generated::new(target);
        isa.dialect.nops.extend(target.assemble("s_nop 0").map(|nop| nop.bytes().to_vec()));
        isa.dialect.symbols = target.processor().map(version_symbols).unwrap_or_default();
        Self(isa)
    }
}

/// Whether two encodings differ at most in how they store their constants.
fn mean_the_same(a: &Instruction, b: &Instruction) -> bool {
    let is_same_constant = |index| a.constant(index).is_some() && a.constant(index) == b.constant(index);
    let mut pairs = a.operands().zip(b.operands()).enumerate();
    a.form() == b.form()
        && pairs.all(|(index, (a, b))| a == b || a.modifiers() == b.modifiers() && is_same_constant(index))
}

impl InstructionSet for Amdgpu {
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
                value => Generated::symbol(value),
            })
        };
        let (shortest, warning) = assemble(false).map_err(Generated::rejection)?;
        let with_literal = has_late_constant.get().then(|| assemble(true).ok()).flatten().map(|(it, _)| it);
        warning.into_iter().for_each(|warning| site.warn(warning.column(), warning));
        out.extend_from_slice(with_literal.filter(|it| mean_the_same(it, &shortest)).unwrap_or(shortest).bytes());
        Ok(())
    }

    #[inline]
    fn assemble_plain(&self, text: &str, out: &mut Vec<u8>) -> bool {
        let Ok((instruction, None)) = self.0.target.assemble_with_warning(text, 0, &|_| None) else { return false };
        out.extend_from_slice(instruction.bytes());
        true
    }
}
