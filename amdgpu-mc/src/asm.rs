//! Assembles source text to raw code. The language is that of [`isa_asm`]; this module adds what is AMD's about it.

use amdgpu_isa::{ParseError, Processor, Target};
use isa_asm::{Assembler, Directive, Fault, Object};
pub use isa_asm::{MAX_CODE_SIZE, MAX_ERRORS, MAX_PASSES, Options};

use crate::{
    isa::{Isa, LateLiterals},
    object::TargetId,
};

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
    let isa = LateLiterals(Isa::of(*target));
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
