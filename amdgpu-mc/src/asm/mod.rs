//! Assembles source text to raw code.
//!
//! Most lines name no symbol. A scan on every core assembles those once, and sets the rest aside: labels, assignments,
//! padding, and whatever needs a symbol. Passes over that remainder then repeat until no label moves.
//!
//! Since the scan knows no symbols, a label called `off` or `abs` cannot change a line that is complete without it.

mod arguments;
mod code;
mod directive;
mod error;
mod layout;
mod scan;
mod symbols;

use amdgpu_isa::Target;

pub use code::MAX_CODE_SIZE;
pub use error::{Error, ErrorKind, Errors, MAX_ERRORS};
pub use layout::MAX_PASSES;

use crate::text;

/// Assembles `source`, which may start with a byte-order mark, to code that lies at address 0.
///
/// # Errors
/// The first [`MAX_ERRORS`] faults, in the order of the source.
pub fn assemble(target: &Target, source: &str) -> Result<Vec<u8>, Errors> {
    let body = source.strip_prefix(text::BYTE_ORDER_MARK).unwrap_or(source);
    let locate = |offset, kind| Error::new(source, source.len() - body.len() + offset, kind);
    let plain = text::blank_comments(body).map_err(|offset| Errors(vec![locate(offset, ErrorKind::OpenComment)]))?;
    layout::settle(target, scan::scan(target, &plain)).map_err(|faults| {
        Errors(faults.into_iter().map(|fault| locate(text::offset_in(&plain, fault.at), fault.kind)).collect())
    })
}

/// Like [`assemble`], for the bytes of a file.
///
/// # Errors
/// Also if they are not UTF-8.
pub fn assemble_bytes(target: &Target, source: &[u8]) -> Result<Vec<u8>, Errors> {
    let not_text = || {
        let valid = source.utf8_chunks().next().map_or("", |chunk| chunk.valid());
        Errors(vec![Error::new(valid, valid.len(), ErrorKind::NotUtf8)])
    };
    assemble(target, str::from_utf8(source).map_err(|_| not_text())?)
}
