//! Hand-written Rust that is copied into generated code. It uses `core` alone.
//!
//! The modules that the compiler shares with its output are compiled here too.

pub(crate) mod bits;
pub(crate) mod flags;
pub(crate) mod float;
pub(crate) mod operator;
#[allow(dead_code, reason = "the compiler writes rows, and only its output reads them")]
pub(crate) mod rows;
#[allow(dead_code, reason = "the compiler writes rows, and only its output reads them")]
mod table;
#[allow(dead_code, reason = "the compiler writes rows, and only its output reads them")]
pub(crate) mod text_rows;

// These compile only among generated items. They are declared so that rustfmt finds them.
#[cfg(any())]
mod assemble;
#[cfg(any())]
mod bank;
#[cfg(any())]
mod cursor;
#[cfg(any())]
mod decode;
#[cfg(any())]
mod decode_error;
#[cfg(any())]
mod descriptor;
#[cfg(any())]
mod effects;
#[cfg(any())]
mod encode;
#[cfg(any())]
mod expression;
#[cfg(any())]
mod feature_set;
#[cfg(any())]
mod form;
#[cfg(any())]
mod instruction;
#[cfg(any())]
mod misfit;
#[cfg(any())]
mod named;
#[cfg(any())]
mod number;
#[cfg(any())]
mod operand;
#[cfg(any())]
mod operands;
#[cfg(any())]
mod packed;
#[cfg(any())]
mod parse;
#[cfg(any())]
mod parse_error;
#[cfg(any())]
mod parse_value;
#[cfg(any())]
mod print;
#[cfg(any())]
mod reg;
#[cfg(any())]
mod register_info;
#[cfg(any())]
mod register_text;
#[cfg(any())]
mod slot_read;
#[cfg(any())]
mod slot_write;
#[cfg(any())]
mod target;
#[cfg(any())]
mod text;
#[cfg(any())]
mod text_bank;
