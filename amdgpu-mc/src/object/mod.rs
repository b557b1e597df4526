//! Finds GPU code in files: ELF code objects, clang offload bundles, and host programs that carry bundles.
//!
//! [`members`] lists the code objects in any of these, and [`Member::parse`] reads one.

mod bundle;
mod code;
mod compressed;
mod elf;
mod error;
mod target_id;

use std::{borrow::Cow, collections::VecDeque, ops::Range};

pub use code::{CodeObject, Section, Symbol, SymbolKind, WaveSize};
pub use compressed::MAX_BUNDLE_SIZE;
pub use error::Error;
pub use target_id::{TargetId, TargetIdError};

/// A kind of file that holds code objects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// One ELF code object: `.hsaco`, `.co` or `.o`.
    CodeObject,
    /// Clang offload bundles, compressed or not.
    Bundle,
    /// An ELF file for another machine, which may carry bundles.
    Host,
    /// A static library. It is recognised only so that it is not taken for raw code.
    Archive,
}

impl FileKind {
    /// The kind that the first bytes of `file` announce.
    pub fn of(file: &[u8]) -> Option<Self> {
        if file.starts_with(elf::MAGIC) {
            Some(if elf::is_for_gpu(file) { Self::CodeObject } else { Self::Host })
        } else if file.starts_with(bundle::MAGIC) || file.starts_with(compressed::MAGIC) {
            Some(Self::Bundle)
        } else {
            file.starts_with(b"!<arch>\n").then_some(Self::Archive)
        }
    }
}

/// A code object in a file, of which only the header has been read.
#[derive(Clone, Debug)]
pub struct Member<'a> {
    /// The name of its entry, if it comes from a bundle, such as `hipv4-amdgcn-amd-amdhsa--gfx1030`.
    pub entry: Option<String>,
    /// What it was compiled for.
    pub target: TargetId,
    /// The ELF file.
    pub bytes: Cow<'a, [u8]>,
}

impl<'a> Member<'a> {
    fn new(entry: Option<&str>, bytes: Cow<'a, [u8]>) -> Result<Self, Error> {
        let target = elf::target_id(&bytes).map_err(|cause| cause.in_entry(entry))?;
        Ok(Self { entry: entry.map(str::to_owned), target, bytes })
    }

    /// Reads its sections and symbols.
    ///
    /// # Errors
    /// If it is damaged.
    pub fn parse(&self) -> Result<CodeObject<'_>, Error> {
        CodeObject::parse(&self.bytes).map_err(|cause| cause.in_entry(self.entry.as_deref()))
    }
}

/// The code objects for AMD GPUs in `file`, in the order in which they are stored.
///
/// A compressed bundle is unpacked when the iterator reaches it, so the members that are dropped take no memory.
///
/// # Errors
/// If `file` is of no [known kind](FileKind), is damaged, or is a host file without GPU code.
pub fn members(file: &[u8]) -> Result<Members<'_>, Error> {
    let mut members = Members { file, bundles: VecDeque::new(), found: VecDeque::new() };
    match FileKind::of(file).ok_or(Error::UnknownFormat)? {
        FileKind::CodeObject => members.found.push_back(Member::new(None, file.into())?),
        FileKind::Bundle => members.bundles.push_back(0..file.len()),
        FileKind::Archive => return Err(Error::Archive),
        FileKind::Host => {
            for (name, range) in elf::offload_sections(file)? {
                match name.strip_prefix(bundle::MAGIC) {
                    Some(entry) => members.found.extend(bundle::member(entry, &file[range], Cow::from)?),
                    None => members.bundles.push_back(range),
                }
            }
        }
    }
    Ok(members)
}

/// The iterator that [`members`] returns. It ends after an error.
#[derive(Debug)]
pub struct Members<'a> {
    file: &'a [u8],
    /// The parts of the file that hold unread bundles, with zeros between them.
    bundles: VecDeque<Range<usize>>,
    found: VecDeque<Member<'a>>,
}

impl<'a> Members<'a> {
    /// Reads the bundle that `bytes` start with, and returns its size.
    fn read_bundle(&mut self, bytes: &'a [u8]) -> Result<usize, Error> {
        if bytes.starts_with(compressed::MAGIC) {
            let (unpacked, size) = compressed::unpack(bytes)?;
            self.found.extend(bundle::read(&unpacked, |member| member.to_vec().into())?.0);
            Ok(size)
        } else {
            let (members, size) = bundle::read(bytes, Cow::from)?;
            self.found.extend(members);
            Ok(size)
        }
    }
}

impl<'a> Iterator for Members<'a> {
    type Item = Result<Member<'a>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.found.is_empty() {
            let range = self.bundles.pop_front()?;
            let Some(padding) = self.file[range.clone()].iter().position(|&byte| byte != 0) else { continue };
            let offset = range.start + padding;
            match self.read_bundle(&self.file[offset..range.end]) {
                Ok(size) => self.bundles.push_front(offset + size..range.end),
                Err(cause) => {
                    self.bundles.clear();
                    return Some(Err(Error::InBundle { offset, cause: Box::new(cause) }));
                }
            }
        }
        self.found.pop_front().map(Ok)
    }
}
