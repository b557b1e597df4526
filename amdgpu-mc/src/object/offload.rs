//! LLVM's offload binaries, which fill `.llvm.offloading` sections.
//!
//! Each holds one image. Its header leads to a record with the place of the image and of a table of keys and values.
//! Offsets count from the start of the binary, and strings end with a zero.

use super::{
    Error,
    bundle::{Entry, Header},
};

pub(super) const MAGIC: &[u8] = b"\x10\xff\x10\xad";

const HEADER_SIZE: u64 = 32;
/// Longer strings are no keys, triples or processors.
const LONGEST_STRING: usize = 256;

/// The image in the binary that `bytes` start with, named `TRIPLE--PROCESSOR`, and the binary's size.
pub(super) fn read(bytes: &[u8]) -> Result<(Entry<'_>, usize), Error> {
    let mut header = Header(&bytes[MAGIC.len()..]);
    let (version, size, record) = (header.number(4)?, header.number(8)?, header.number(8)?);
    if version != 1 {
        return Err(Error::Unsupported(format!("version {version} of offload binaries")));
    } else if !(HEADER_SIZE..=bytes.len() as u64).contains(&size) {
        return Err(Error::DamagedBundle(format!("its header gives {size} bytes, and there are {}", bytes.len())));
    }
    let from = |offset: u64| Header(&bytes[offset.min(size) as usize..size as usize]);
    let string = |offset| from(offset).0.iter().take(LONGEST_STRING).take_while(|&&byte| byte != 0).copied().collect();

    // The record starts with kinds and flags, which the image's own first bytes make needless.
    let mut record = from(record.saturating_add(8));
    let (mut table, count) = (from(record.number(8)?), record.number(8)?);
    let (mut image, image_size) = (from(record.number(8)?), record.number(8)?);
    let (mut triple, mut processor) = (Vec::new(), Vec::new());
    for _ in 0..count {
        let (key, value): (Vec<u8>, _) = (string(table.number(8)?), table.number(8)?);
        match &key[..] {
            b"triple" => triple = string(value),
            b"arch" => processor = string(value),
            _ => {}
        }
    }
    let name = String::from_utf8_lossy(&[triple, processor].join(&b"--"[..])).into_owned();
    let image = image.bytes(image_size).map_err(|_| Error::DamagedBundle("its image reaches past its end".into()))?;
    Ok((Entry { name, bytes: image }, size as usize))
}
