//! Prints code as a listing, as source or as JSON. [`isa_asm::disasm`] does so; this module chooses the targets.

use std::io;

use amdgpu_isa::{DecodeError, Feature, Processor, Target, TargetError};
pub use isa_asm::disasm::Format;
use isa_asm::disasm::{self as shown, File, Mode};

use crate::{
    isa::Isa,
    object::{CodeObject, Section, Symbol, TargetId, WaveSize},
};

/// The bytes that a listing or JSON shows as invalid.
pub type Undecoded = shown::Undecoded<DecodeError>;

/// Code, with the targets to decode it for.
#[derive(Clone, Debug)]
pub struct Program<'a> {
    /// The name and the target ID of a code object. Raw code has none.
    origin: Option<(String, TargetId)>,
    sections: Vec<Section<'a>>,
    target: Target,
    /// For kernels whose wave size is known.
    wave32: Target,
    wave64: Target,
}

impl<'a> Program<'a> {
    /// Raw code at address 0.
    pub fn raw(code: &'a [u8], target: Target) -> Self {
        Self { origin: None, sections: vec![Section::raw(code)], target, wave32: target, wave64: target }
    }

    /// A code object, to be called `name`. `features` are changes in the syntax of `-mattr`; unless they give a wave
    /// size, each kernel has the one that the file gives it.
    ///
    /// # Errors
    /// If `features` are unknown, or impossible on `processor`.
    pub fn object(
        name: String,
        object: CodeObject<'a>,
        processor: Processor,
        features: &str,
    ) -> Result<Self, TargetError> {
        let target = |size| WaveSize::target(size, processor, features);
        Ok(Self {
            origin: Some((name, object.target)),
            sections: object.sections,
            target: target(object.wave_size)?,
            wave32: target(Some(WaveSize::Wave32))?,
            wave64: target(Some(WaveSize::Wave64))?,
        })
    }

    fn shown(&self) -> shown::Program<'_, Isa> {
        let mode = |target, size| Mode { isa: Isa::of(target), tag: ("wave_size", size as u64) };
        let file = self.origin.as_ref().map(|(name, id)| File { name, format: "elf64-amdgpu", target: id.to_string() });
        shown::Program {
            isa: Isa::of(self.target),
            modes: vec![mode(self.wave32, WaveSize::Wave32), mode(self.wave64, WaveSize::Wave64)],
            file,
            sections: self.sections.iter().map(section).collect(),
            command: command(&self.target),
        }
    }
}

fn section<'a>(section: &'a Section<'_>) -> shown::Section<'a> {
    let symbol = |&Symbol { ref name, address, size, kind, header_size, wave_size }: &'a Symbol<'_>| {
        let mode = wave_size.map(|size| usize::from(size == WaveSize::Wave64));
        shown::Symbol { name, address, size, kind, header_size, mode }
    };
    let symbols = section.symbols().iter().map(symbol).collect();
    shown::Section { name: section.name(), address: section.address(), bytes: section.bytes(), symbols }
}

/// The command that assembles for `target`.
fn command(target: &Target) -> String {
    let Some(processor) = target.processor() else { return "amdgpu-mc asm".into() };
    let change =
        |&feature: &Feature| match (processor.features().contains(feature), target.features().contains(feature)) {
            (false, true) => Some(format!("+{}", feature.flag())),
            (true, false) => Some(format!("-{}", feature.flag())),
            _ => None,
        };
    let changes: Vec<_> = Feature::ALL.iter().filter_map(change).collect();
    let option = if changes.is_empty() { "" } else { " --mattr=" };
    format!("amdgpu-mc asm --mcpu={}{option}{}", processor.name(), changes.join(","))
}

/// Prints `programs` to `out`, and goes on after bytes that are no instruction.
///
/// It returns a summary of such bytes, except for [`Format::Source`], where they are data like any other.
///
/// # Errors
/// If `out` fails.
pub fn disassemble(
    programs: &[Program<'_>],
    format: Format,
    out: &mut (dyn io::Write + Send),
) -> io::Result<Option<Undecoded>> {
    shown::disassemble(&programs.iter().map(Program::shown).collect::<Vec<_>>(), format, out)
}
