//! Prints code as a listing, as source or as JSON. [`isa_asm::disasm`] does so; this module chooses the targets.

use std::io;

use amdgpu_isa::{DecodeError, Feature, Processor, Target, TargetError};
pub use isa_asm::disasm::Format;
use isa_asm::disasm::{self as shown, File, Mode};

use crate::{
    details::Details,
    isa::Isa,
    object::{self, CodeObject, Section, Symbol, TargetId, WaveSize},
    vgpr_msb,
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
    details: Details,
}

impl<'a> Program<'a> {
    /// Raw code at address 0.
    pub fn raw(code: &'a [u8], target: Target) -> Self {
        Self {
            origin: None,
            sections: vec![Section::raw(code)],
            target,
            wave32: target,
            wave64: target,
            details: Details::default(),
        }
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
            details: Details::default(),
        })
    }

    /// Makes listings and JSON show the relocations, descriptors and metadata of `file`, which the code object comes from.
    /// With a `symbol`, they show only its own.
    ///
    /// # Errors
    /// If those are damaged.
    pub fn add_details(&mut self, file: &[u8], symbol: Option<&str>) -> Result<(), object::Error> {
        let details = self.target.processor().map(|processor| Details::read(file, processor, symbol, &self.sections));
        self.details = details.transpose()?.unwrap_or_default();
        Ok(())
    }

    /// The target for code whose own wave size is not known.
    pub fn target(&self) -> Target {
        self.target
    }

    fn shown(&self, format: Format) -> shown::Program<'_, Isa> {
        let mode = |target, size| Mode { isa: Isa::of(target), tag: ("wave_size", size as u64) };
        let file = self.origin.as_ref().map(|(name, id)| File { name, format: "elf64-amdgpu", target: id.to_string() });
        let texts = |code| if format == Format::Listing { vgpr_msb::texts(code, self.target) } else { Vec::new() };
        shown::Program {
            isa: Isa::of(self.target),
            modes: vec![mode(self.wave32, WaveSize::Wave32), mode(self.wave64, WaveSize::Wave64)],
            file,
            sections: self.sections.iter().map(|code| section(code, &self.details, texts(code))).collect(),
            command: command(&self.target),
            trailer: match format {
                Format::Listing => self.details.listing(&self.sections),
                Format::Json => self.details.json(),
                Format::Source => String::new(),
            },
        }
    }
}

fn section<'a>(section: &'a Section<'_>, details: &Details, texts: Vec<(u64, String)>) -> shown::Section<'a> {
    let symbol = |&Symbol { ref name, address, size, kind, header_size, wave_size }: &'a Symbol<'_>| {
        let mode = wave_size.map(|size| usize::from(size == WaveSize::Wave64));
        shown::Symbol { name, address, size, kind, header_size, mode, source: None }
    };
    let symbols = section.symbols().iter().map(symbol).collect();
    shown::Section {
        name: section.name(),
        address: section.address(),
        bytes: section.bytes(),
        symbols,
        remarks: details.remarks(section),
        texts,
    }
}

/// The command that assembles for `target`.
pub(crate) fn command(target: &Target) -> String {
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
    shown::disassemble(&programs.iter().map(|program| program.shown(format)).collect::<Vec<_>>(), format, out)
}
