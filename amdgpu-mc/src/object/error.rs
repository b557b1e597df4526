//! Why a file cannot be read.

use super::MAX_BUNDLE_SIZE;

/// Why a file holds no readable code. Names in it come from the file, and print escaped.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The file starts like none that holds code objects.
    #[error("not an ELF file or an offload bundle")]
    UnknownFormat,
    /// The file is a static library.
    #[error("a static library; take its members out with `ar x`")]
    Archive,
    /// An ELF file is not for an AMD GPU.
    #[error("an ELF file for another machine, with no .hip_fatbin section")]
    NoGpuCode,
    /// A bundle's entry has not been compiled to machine code.
    #[error("LLVM bitcode, not machine code")]
    Bitcode,
    /// An ELF file contradicts itself, or is cut off.
    #[error("damaged ELF file: {0}")]
    DamagedElf(String),
    /// A bundle contradicts itself, or is cut off.
    #[error("damaged: {0}")]
    DamagedBundle(String),
    /// The file uses a variant of its format that is not read.
    #[error("{0} is not supported")]
    Unsupported(String),
    /// A compressed bundle is larger than [`MAX_BUNDLE_SIZE`].
    #[error("it unpacks to {0} bytes, and the limit is {MAX_BUNDLE_SIZE}")]
    TooLarge(u64),
    /// The fault lies in a bundle.
    #[error("the bundle at offset {offset:#x}: {cause}")]
    InBundle {
        /// Where the bundle starts in the file.
        offset: usize,
        /// The fault.
        cause: Box<Error>,
    },
    /// The fault lies in an entry of a bundle.
    #[error("entry {entry:?}: {cause}")]
    InEntry {
        /// The entry's name.
        entry: String,
        /// The fault.
        cause: Box<Error>,
    },
}

impl Error {
    pub(super) fn in_entry(self, entry: Option<&str>) -> Self {
        match entry {
            Some(entry) => Self::InEntry { entry: entry.to_owned(), cause: Box::new(self) },
            None => self,
        }
    }
}
