//! Assembles and disassembles programs for AMD's GPUs.
//!
//! All that is known about instructions comes from [`amdgpu_isa`]. This crate adds what lies around them:
//!
//! - [`object`] finds the code in ELF code objects, offload bundles and host libraries;
//! - [`disasm`] prints code as a listing, as source or as JSON;
//! - [`asm`] assembles source with labels, symbols, data, macros and kernel descriptors;
//! - [`module`] reads, edits, links and writes whole code objects, with their [`kernel`]s and [`metadata`];
//! - [`lines`] converts single instructions, one to a line.
//!
//! ```
//! use amdgpu_isa::Target;
//! use amdgpu_mc::disasm::{Format, Program, disassemble};
//!
//! let target = Target::parse("gfx1100", "")?;
//! let code = amdgpu_mc::asm::assemble(&target, "spin: s_branch spin")?;
//! assert_eq!(code, [0xff, 0xff, 0xa0, 0xbf]);
//!
//! let mut source = Vec::new();
//! disassemble(&[Program::raw(&code, target)], Format::Source, &mut source)?;
//! assert!(source.ends_with(b".L0_0:\n\ts_branch .L0_0\n"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod asm;
mod chip;
mod details;
pub mod disasm;
mod isa;
pub mod kernel;
pub mod lines;
pub mod metadata;
pub mod module;
pub mod object;
mod vgpr_msb;
