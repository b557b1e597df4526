//! An assembler for any instruction set: labels, symbols, data, sections, relaxation, and the macros, conditions and
//! includes of GNU `as`. `docs/assembly.md` is the manual of the source language.
//!
//! An instruction set comes in through [`InstructionSet`], which [`instruction_set!`] implements for any crate that
//! `isagen` generated:
//!
//! ```
//! use isa_asm::Assembler;
//!
//! isa_asm::instruction_set!(struct Gpu for amdgpu_isa);
//!
//! let isa = Gpu::new(amdgpu_isa::Target::parse("gfx900", "")?);
//!
//! let source = "
//!     1:  s_branch 1b
//!         .p2align 3
//!         .irp n, 1, 2
//!         .short \\n
//!         .endr
//! ";
//! let code = Assembler::new(&isa).assemble(source).result?.into_image();
//! assert_eq!(code, [0xff, 0xff, 0x82, 0xbf, 0, 0, 0x80, 0xbf, 1, 0, 2, 0]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A source is read once, in order. Statements that need no symbol and no address become bytes at once, and the others
//! become fix-ups. Passes over the fix-ups then repeat until no size changes.
//!
//! [`disasm`] prints code as a listing, as source or as JSON, and [`lines`] converts one instruction a line.
//! [`block`] moves and edits machine code, and mends its branches.

mod assembler;
pub mod block;
mod buffer;
#[cfg(feature = "cli")]
pub mod cli;
mod dialect;
pub mod disasm;
mod error;
mod extension;
mod generated;
mod isa;
mod limits;
pub mod lines;
mod memo;
mod object;
mod parallel;
mod program;
mod read;
#[cfg(feature = "render")]
mod render;
mod source;

pub use assembler::{Assembler, Assembly, Options};
pub use dialect::{Align, ByteOrder, Dialect, Org};
pub use error::{Call, CallKind, Error, ErrorKind, Errors, Excerpt, Fault};
pub use extension::{Culprit, Extension, Finish, Mark};
pub use isa::{InstructionSet, Lookup, Rejection, Site, Value};
pub use limits::*;
pub use object::*;
pub use read::Directive;
