//! Finds GPU code in files: ELF code objects, clang's offload bundles, LLVM's offload binaries, host programs that carry
//! either, and static libraries of all these.
//!
//! [`members`] lists the code objects in any of these, and [`Member::parse`] reads one.

mod bundle;
mod code;
mod compressed;
pub(crate) mod elf;
mod error;
mod foreign;
mod host;
mod members;
mod offload;
mod pal;
mod target_id;

use std::borrow::Cow;

pub use code::{CodeObject, Section, Symbol, SymbolKind, WaveSize};
pub use compressed::MAX_BUNDLE_SIZE;
pub use error::Error;
pub use foreign::Foreign;
pub use members::{Members, members, members_in};
pub use target_id::{TargetId, TargetIdError};

/// A kind of file that is not raw code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// One ELF code object: `.hsaco`, `.co` or `.o`.
    CodeObject,
    /// Clang's offload bundles, compressed or not, or LLVM's offload binaries.
    Bundle,
    /// An ELF, COFF or PE file for another machine, which may carry bundles.
    Host,
    /// A static library, thin or not.
    Archive,
    /// A format that holds no machine code for us.
    Foreign(Foreign),
}

impl FileKind {
    /// The kind that `file` announces.
    pub fn of(file: &[u8]) -> Option<Self> {
        let starts = |signatures: &[&[u8]]| signatures.iter().any(|signature| file.starts_with(signature));
        if starts(&[elf::MAGIC]) {
            Some(if elf::is_for_gpu(file) { Self::CodeObject } else { Self::Host })
        } else if starts(&[bundle::MAGIC, compressed::MAGIC, offload::MAGIC]) {
            Some(Self::Bundle)
        } else if starts(&[b"!<arch>\n", b"!<thin>\n", b"<bigaf>\n"]) {
            Some(Self::Archive)
        } else if host::is_for_windows(file) {
            Some(Self::Host)
        } else {
            Foreign::of(file).map(Self::Foreign)
        }
    }
}

/// A code object in a file, of which only the header has been read.
#[derive(Clone, Debug)]
pub struct Member<'a> {
    /// The member of the static library that holds it, if it comes from one.
    pub archive_member: Option<String>,
    /// The name of its entry, if it comes from a bundle, such as `hipv4-amdgcn-amd-amdhsa--gfx1030`.
    pub entry: Option<String>,
    /// Members with the same number are one program, built for different targets. They follow each other.
    pub group: usize,
    /// What it was compiled for.
    pub target: TargetId,
    /// The ELF file.
    pub bytes: Cow<'a, [u8]>,
}

impl Member<'_> {
    /// Reads its sections and symbols.
    ///
    /// # Errors
    /// If it is damaged.
    pub fn parse(&self) -> Result<CodeObject<'_>, Error> {
        CodeObject::parse(&self.bytes)
            .map_err(|cause| cause.in_entry(self.entry.as_deref()).in_archive(self.archive_member.as_deref()))
    }

    /// Its target as text. An unknown processor has the name that the entry or the notes give it, if they do.
    pub fn target_name(&self) -> String {
        let in_entry = || target_id::find_in(self.entry.as_ref()?.as_bytes());
        let given = self.target.processor().is_none().then(|| in_entry().or_else(|| elf::noted_target(&self.bytes)));
        given.flatten().map_or_else(|| self.target.to_string(), str::to_owned)
    }
}

/// An entry for an AMD GPU, or a member of a static library, that is not machine code.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Skipped {
    /// As [`Member::archive_member`].
    pub archive_member: Option<String>,
    /// As [`Member::entry`].
    pub entry: Option<String>,
    /// The target in the name of the entry, if that is a known one.
    pub target: Option<TargetId>,
    /// What it is instead.
    pub format: Foreign,
}

impl Skipped {
    /// Says where it lies and what it is.
    pub fn error(&self) -> Error {
        Error::Foreign(self.format).in_entry(self.entry.as_deref()).in_archive(self.archive_member.as_deref())
    }
}
