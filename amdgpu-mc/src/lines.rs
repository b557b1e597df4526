//! Converts one instruction a line, between text and hexadecimal bytes.
//!
//! Each line of input gets exactly one line of output: the result, or `error: ` and the cause. A blank line stays blank.

use std::io;

use amdgpu_isa::Target;
pub use isa_asm::lines::{Blocks, Tally, Warning};

use crate::isa::Isa;

/// Answers each instruction with its bytes, such as `910389be`.
///
/// # Errors
/// If `out` fails.
pub fn assemble(target: &Target, input: &[u8], out: &mut (dyn io::Write + Send)) -> io::Result<Tally> {
    assemble_with_warnings(target, input, out, &mut drop)
}

/// Like [`assemble`], and passes each warning to `warn`, in the order of the lines.
///
/// # Errors
/// If `out` fails.
pub fn assemble_with_warnings(
    target: &Target,
    input: &[u8],
    out: &mut (dyn io::Write + Send),
    warn: &mut (dyn FnMut(Warning) + Send),
) -> io::Result<Tally> {
    isa_asm::lines::assemble(&Isa::of(*target), input, out, warn)
}

/// Answers the bytes of each instruction, written as `910389be` or `[0x91,0x03,0x89,0xbe]`, with its text.
///
/// # Errors
/// If `out` fails.
pub fn disassemble(target: &Target, input: &[u8], out: &mut (dyn io::Write + Send)) -> io::Result<Tally> {
    isa_asm::lines::disassemble(&Isa::of(*target), input, out)
}
