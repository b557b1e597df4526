//! Why a file cannot be read.

use super::{Foreign, MAX_BUNDLE_SIZE};

/// Why a file holds no readable code. Names in it come from the file, and print escaped.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The file starts like none that holds code objects.
    #[error("not an ELF file, an offload bundle or a static library")]
    UnknownFormat,
    /// The file or the entry has a format that holds no machine code for us.
    #[error("{0}, not AMD GPU machine code")]
    Foreign(Foreign),
    /// An ELF file is not for an AMD GPU, and carries no code for one.
    #[error("an ELF file for another machine, with no .hip_fatbin or .llvm.offloading section")]
    NoGpuCode,
    /// A COFF or PE file carries no code for a GPU.
    #[error("a COFF or PE file for another machine, with no .hip_fatbin or .llvm.offloading section")]
    NoGpuCodeInCoff,
    /// The members of a thin archive cannot be found without [its folder](super::members_in).
    #[error("a thin archive, which only names its members; give it by its path")]
    ThinArchive,
    /// The file that a thin archive names cannot be read.
    #[error("cannot read it: {0}")]
    Unreadable(std::io::Error),
    /// A static library contradicts itself, or is cut off.
    #[error("damaged static library: {0}")]
    DamagedArchive(String),
    /// A COFF or PE file contradicts itself, or is cut off.
    #[error("damaged COFF or PE file: {0}")]
    DamagedCoff(String),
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
    /// The fault lies in a member of a static library.
    #[error("member {member:?}: {cause}")]
    InArchive {
        /// The member's name.
        member: String,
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
    pub(super) fn in_archive(self, member: Option<&str>) -> Self {
        match member {
            Some(member) => Self::InArchive { member: member.to_owned(), cause: Box::new(self) },
            None => self,
        }
    }

    pub(super) fn in_entry(self, entry: Option<&str>) -> Self {
        match entry {
            Some(entry) => Self::InEntry { entry: entry.to_owned(), cause: Box::new(self) },
            None => self,
        }
    }
}
