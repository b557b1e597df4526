//! Reads instructions, apart from their encodings.

pub(super) mod asm_string;
pub(super) mod numbering;
pub(super) mod opcodes;
pub(super) mod operands;
pub(super) mod patterns;
pub(super) mod schedule;
