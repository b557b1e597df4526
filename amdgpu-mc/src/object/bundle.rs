//! Clang offload bundles.
//!
//! After the magic comes the number of entries, and for each its offset, its size, the length of its name and the
//! name. Numbers are 64 bits wide and little-endian.

use isa_asm::ByteOrder::Little;

use super::Error;

pub(super) const MAGIC: &[u8] = b"__CLANG_OFFLOAD_BUNDLE__";

/// Something in a container, built for the target that its name gives.
pub(super) struct Entry<'a> {
    pub(super) name: String,
    pub(super) bytes: &'a [u8],
}

/// The unread part of a header.
pub(super) struct Header<'a>(pub(super) &'a [u8]);

impl<'a> Header<'a> {
    pub(super) fn bytes(&mut self, count: u64) -> Result<&'a [u8], Error> {
        let taken = usize::try_from(count).ok().and_then(|count| self.0.split_off(..count));
        taken.ok_or_else(|| Error::DamagedBundle("its header is cut off".into()))
    }

    pub(super) fn number(&mut self, width: u64) -> Result<u64, Error> {
        self.bytes(width).map(|bytes| Little.read(bytes))
    }
}

/// The entries of the bundle that `bytes` start with, and the bundle's size.
pub(super) fn read(bytes: &[u8]) -> Result<(Vec<Entry<'_>>, usize), Error> {
    let damaged = |cause: &str| Error::DamagedBundle(cause.into());
    let mut header = Header(bytes.strip_prefix(MAGIC).ok_or_else(|| damaged("it does not start as a bundle does"))?);
    let (mut entries, mut end, mut total) = (Vec::new(), 0, 0);
    for _ in 0..header.number(8)? {
        let (offset, size, name_len) = (header.number(8)?, header.number(8)?, header.number(8)?);
        let name = String::from_utf8_lossy(header.bytes(name_len)?).into_owned();
        let Some(last) = offset.checked_add(size).filter(|&last| last <= bytes.len() as u64) else {
            let cause = damaged("it reaches past the end of the bundle");
            return Err(cause.in_entry(Some(&name)));
        };
        // Entries that share bytes would let a small file take any amount of memory.
        total += size;
        if total > bytes.len() as u64 {
            return Err(damaged("its entries overlap"));
        }
        end = end.max(last as usize);
        entries.push(Entry { name, bytes: &bytes[offset as usize..last as usize] });
    }
    Ok((entries, end.max(bytes.len() - header.0.len())))
}
