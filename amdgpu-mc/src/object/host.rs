//! Programs, libraries and objects for the host, which carry GPU code in sections.

use std::ops::Range;

use object::{File, Object, ObjectSection};

use super::{Error, bundle, elf};

/// What a section holds.
pub(super) enum Contents<'a> {
    /// Bundles or offload binaries, with zeros between them.
    Containers,
    /// The one entry of a bundle that the section is named after.
    Entry(&'a [u8]),
}

/// Whether `file` starts as a PE image or a COFF object does. Their signatures alone could be instructions.
pub(super) fn is_for_windows(file: &[u8]) -> bool {
    use object::FileKind::{Coff, CoffBig, Pe32, Pe64};
    match object::FileKind::parse(file) {
        Ok(Pe32 | Pe64 | CoffBig) => true,
        // An object has no optional header, so the name of its first section follows.
        Ok(Coff) => matches!(file.get(16..23), Some([0, 0, _, _, b'.' | b'/', b'0'..=b'z', 0 | b'$'..=b'z'])),
        _ => false,
    }
}

/// The sections that hold GPU code, and where they lie in the file.
pub(super) fn offload_sections(file: &[u8]) -> Result<Vec<(Contents<'_>, Range<usize>)>, Error> {
    let is_elf = file.starts_with(elf::MAGIC);
    let damaged = |cause: String| if is_elf { Error::DamagedElf(cause) } else { Error::DamagedCoff(cause) };
    let host = File::parse(file).map_err(|cause| damaged(elf::describe(cause)))?;
    if is_elf && host.sections().next().is_none() {
        return Err(Error::Unsupported("ELF without a section table".into()));
    }
    let mut found = Vec::new();
    for section in host.sections() {
        let name = section.name_bytes().map_err(|cause| damaged(elf::describe(cause)))?;
        let contents = match name {
            // A PE image keeps eight bytes of each name.
            b".hip_fatbin" | b".hip_fat" | b".llvm.of" => Contents::Containers,
            _ if name.starts_with(b".llvm.offloading") => Contents::Containers,
            _ => match name.strip_prefix(bundle::MAGIC) {
                Some(entry) => Contents::Entry(entry),
                None => continue,
            },
        };
        let cut_off =
            |_| damaged(format!("section {:?} reaches past the end of the file", String::from_utf8_lossy(name)));
        let size = section.data().map_err(cut_off)?.len();
        let start = section.file_range().filter(|_| size != 0).map_or(0, |(start, _)| start as usize);
        found.push((contents, start..start + size));
    }
    Ok(found)
}
