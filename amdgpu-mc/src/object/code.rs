//! The code and the symbols of a code object.

use std::borrow::Cow;

use amdgpu_isa::{Processor, Target, TargetError};
pub use isa_asm::disasm::SymbolKind;

use super::TargetId;

/// The executable part of an ELF file for an AMD GPU.
#[derive(Clone, Debug)]
pub struct CodeObject<'a> {
    /// What it was compiled for.
    pub target: TargetId,
    /// The wave size of its kernels, if it has any and they agree.
    pub wave_size: Option<WaveSize>,
    /// Whether it has kernels of both sizes, so that other functions may have either.
    pub has_both_wave_sizes: bool,
    /// The sections that hold code.
    pub sections: Vec<Section<'a>>,
}

/// A run of code.
#[derive(Clone, Debug)]
pub struct Section<'a> {
    pub(super) name: Cow<'a, str>,
    pub(super) address: u64,
    pub(super) bytes: &'a [u8],
    pub(super) symbols: Vec<Symbol<'a>>,
}

/// A name for an address in a [`Section`].
#[derive(Clone, Debug)]
pub struct Symbol<'a> {
    /// The name, as the file spells it.
    pub name: Cow<'a, str>,
    /// The address.
    pub address: u64,
    /// The size in bytes, or 0 if the file gives none.
    pub size: u64,
    /// What stands there.
    pub kind: SymbolKind,
    /// How many bytes of header come before the code. Only kernels of code object version 2 have any.
    pub header_size: usize,
    /// The wave size of the code there, if the file tells.
    pub wave_size: Option<WaveSize>,
}

/// The number of lanes that run together. The same bytes name `vcc_lo` in one size and `vcc` in the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WaveSize {
    /// 32 lanes.
    Wave32 = 32,
    /// 64 lanes.
    Wave64 = 64,
}

impl WaveSize {
    /// The target for code of `wave_size` on `processor`. A wave size in `features`, which are changes in the syntax of
    /// `-mattr`, overrules it; so does a processor that has only one size.
    ///
    /// # Errors
    /// If `features` are unknown, or impossible on the processor.
    pub fn target(wave_size: Option<Self>, processor: Processor, features: &str) -> Result<Target, TargetError> {
        let usual = Target::parse(processor.name(), features)?;
        Ok(wave_size.filter(|_| !features.contains("wavefrontsize")).map_or(usual, |size| size.apply_to(&usual)))
    }

    /// `target` with this wave size, if its processor has it.
    pub(crate) fn apply_to(self, target: &Target) -> Target {
        let features = target.features().apply(&format!("+wavefrontsize{}", self as u8)).ok();
        target.processor().zip(features).and_then(|(processor, it)| Target::new(processor, it).ok()).unwrap_or(*target)
    }
}

impl<'a> Section<'a> {
    /// Code at address 0, with no name and no symbols.
    pub fn raw(bytes: &'a [u8]) -> Self {
        Self { name: "".into(), address: 0, bytes, symbols: Vec::new() }
    }

    /// The name, such as `.text`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The address of the first byte. That of the end does not overflow.
    pub fn address(&self) -> u64 {
        self.address
    }

    /// The code.
    pub fn bytes(&self) -> &'a [u8] {
        self.bytes
    }

    /// The symbols from its start to its end, by address and then by name.
    pub fn symbols(&self) -> &[Symbol<'a>] {
        &self.symbols
    }

    /// The symbols at exactly `address`.
    pub fn symbols_at(&self, address: u64) -> &[Symbol<'a>] {
        let from = &self.symbols[self.symbols.partition_point(|symbol| symbol.address < address)..];
        &from[..from.partition_point(|symbol| symbol.address == address)]
    }

    /// Where `address` lies in [`bytes`](Self::bytes), or their length for the address just after them.
    pub fn offset_of(&self, address: u64) -> Option<usize> {
        usize::try_from(address.checked_sub(self.address)?).ok().filter(|&offset| offset <= self.bytes.len())
    }

    /// The part that belongs to `symbol`: as much as its size says, or else all up to the next typed symbol.
    pub fn part(&self, symbol: &Symbol<'_>) -> Option<Self> {
        let start = self.offset_of(symbol.address)?;
        let later = &self.symbols[self.symbols.partition_point(|other| other.address < symbol.address)..];
        let is_next = |other: &&Symbol<'_>| other.address > symbol.address && other.kind != SymbolKind::Label;
        let end = match symbol.size {
            0 => later.iter().find(is_next).map_or(u64::MAX, |next| next.address),
            size => symbol.address.saturating_add(size),
        };
        Some(Self {
            name: self.name.clone(),
            address: symbol.address,
            bytes: &self.bytes[start..self.offset_of(end).unwrap_or(self.bytes.len())],
            symbols: later.iter().take_while(|other| other.address < end).cloned().collect(),
        })
    }
}
