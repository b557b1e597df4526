//! Numbers in byte buffers.

pub(crate) use isa_asm::buffer::*;

/// The number that at most eight `bytes` hold.
pub(crate) fn little_endian(bytes: &[u8]) -> u64 {
    isa_asm::ByteOrder::Little.read(bytes)
}
