//! Compressed offload bundles.
//!
//! The header holds the magic, a version, a method, the packed size (from version 2 on), the unpacked size and a
//! hash. Sizes are 32 bits wide before version 3, and 64 bits since.

use std::io::{self, Read};

use md5::{Digest, Md5};
use ruzstd::decoding::StreamingDecoder;

use super::{Error, bundle::Header};

pub(super) const MAGIC: &[u8] = b"CCOB";

/// The largest size to which one compressed bundle may unpack.
pub const MAX_BUNDLE_SIZE: u64 = 8 << 30;

const ZLIB: u64 = 0;
const ZSTD: u64 = 1;

/// The contents of the compressed bundle that `bytes` start with, and its packed size.
pub(super) fn unpack(bytes: &[u8]) -> Result<(Vec<u8>, usize), Error> {
    let mut header = Header(&bytes[MAGIC.len()..]);
    let (version, method) = (header.number(2)?, header.number(2)?);
    let (packed_size, size) = match version {
        1 => (None, header.number(4)?),
        2 => (Some(header.number(4)?), header.number(4)?),
        3 => (Some(header.number(8)?), header.number(8)?),
        _ => return Err(Error::Unsupported(format!("version {version} of compressed bundles"))),
    };
    let hash = header.bytes(8)?;
    if size > MAX_BUNDLE_SIZE {
        return Err(Error::TooLarge(size));
    }
    let end = packed_size.map_or(Ok(bytes.len()), usize::try_from).unwrap_or(usize::MAX);
    let Some(mut stream) = bytes.get(bytes.len() - header.0.len()..end) else {
        return Err(Error::DamagedBundle(format!("its header gives {end} bytes, and there are {}", bytes.len())));
    };

    // The vector grows with what really comes out, since the header may lie. One more byte shows that it does.
    let mut unpacked = Vec::new();
    let read = match method {
        ZLIB => flate2::bufread::ZlibDecoder::new(&mut stream).take(size + 1).read_to_end(&mut unpacked),
        ZSTD => StreamingDecoder::new(&mut stream)
            .map_err(io::Error::other)
            .and_then(|decoder| decoder.take(size + 1).read_to_end(&mut unpacked)),
        _ => return Err(Error::Unsupported(format!("compression method {method}"))),
    };
    read.map_err(|cause| Error::DamagedBundle(format!("it does not unpack: {cause}")))?;
    if unpacked.len() as u64 != size {
        return Err(Error::DamagedBundle(format!("it does not unpack to the {size} bytes that its header gives")));
    }
    // zlib checks its own sum. Clang's zstd frames have none.
    if method == ZSTD && !Md5::digest(&unpacked).starts_with(hash) {
        return Err(Error::DamagedBundle("its contents do not match its hash".into()));
    }
    Ok((unpacked, if packed_size.is_some() { end } else { end - stream.len() }))
}
